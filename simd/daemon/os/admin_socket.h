// The admin socket: a Unix datagram socket in the data directory, so that only the directory's
// owner can send requests to a running daemon.
#pragma once

#include <stdbool.h>
#include <sys/socket.h>
#include <sys/un.h>

typedef struct treb_admin_peer {
    struct sockaddr_un address;
    socklen_t size;
} treb_admin_peer;

/// Returns a non-blocking descriptor that is bound in `directory`, or −1.
int treb_admin_socket_open(const char *directory);

/// Reads one datagram into `text`, with a NUL. Returns false if none has arrived.
bool treb_admin_socket_receive(int descriptor, char *text, size_t capacity, treb_admin_peer *peer);
void treb_admin_socket_send(int descriptor, const char *text, const treb_admin_peer *peer);

/// Sends `request` to the daemon that uses `directory`, and waits up to 5 s for `response`.
bool treb_admin_socket_call(const char *directory, const char *request, char *response,
                            size_t capacity);
