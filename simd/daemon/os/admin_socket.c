#include "daemon/os/admin_socket.h"

#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

/// Binds `descriptor` if `is_daemon` is true, or else connects it. The path goes through /proc,
/// since a socket's path is limited to 107 bytes.
static bool attach_socket(int descriptor, const char *directory, bool is_daemon) {
    const int directory_descriptor = open(directory, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (directory_descriptor < 0) return false;
    struct sockaddr_un path = {.sun_family = AF_UNIX};
    snprintf(path.sun_path, sizeof path.sun_path, "/proc/self/fd/%d/operator.sock",
             directory_descriptor);
    if (is_daemon) unlink(path.sun_path);
    const struct sockaddr *address = (const struct sockaddr *)&path;
    const bool is_attached = (is_daemon ? bind(descriptor, address, sizeof path)
                                        : connect(descriptor, address, sizeof path)) == 0;
    close(directory_descriptor);
    return is_attached;
}

int treb_admin_socket_open(const char *directory) {
    const int descriptor = socket(AF_UNIX, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (descriptor < 0 || attach_socket(descriptor, directory, true)) return descriptor;
    close(descriptor);
    return -1;
}

bool treb_admin_socket_receive(int descriptor, char *text, size_t capacity, treb_admin_peer *peer) {
    peer->size = sizeof peer->address;
    const ssize_t length =
        recvfrom(descriptor, text, capacity - 1, 0, (struct sockaddr *)&peer->address, &peer->size);
    text[length > 0 ? length : 0] = '\0';
    return length > 0;
}

void treb_admin_socket_send(int descriptor, const char *text, const treb_admin_peer *peer) {
    sendto(descriptor, text, strlen(text), 0, (const struct sockaddr *)&peer->address, peer->size);
}

bool treb_admin_socket_call(const char *directory, const char *request, char *response,
                            size_t capacity) {
    const int descriptor = socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0);
    if (descriptor < 0) return false;
    const struct sockaddr unnamed = {.sa_family = AF_UNIX}; // Autobind, to get a return address.
    setsockopt(descriptor, SOL_SOCKET, SO_RCVTIMEO, &(struct timeval){.tv_sec = 5},
               sizeof(struct timeval));
    const bool has_response =
        bind(descriptor, &unnamed, sizeof unnamed.sa_family) == 0 &&
        attach_socket(descriptor, directory, false) &&
        send(descriptor, request, strlen(request), 0) > 0 &&
        treb_admin_socket_receive(descriptor, response, capacity, &(treb_admin_peer){0});
    close(descriptor);
    return has_response;
}
