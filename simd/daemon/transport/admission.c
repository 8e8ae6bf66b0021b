#include "daemon/transport/admission.h"

#include <stdlib.h>

static const int grace_count = 32; // Connections accepted beyond a limit, to be sent an error.

/// Only admitted connections count against a limit. If every open one did, every connection of
/// a burst over the limit would be rejected.
typedef struct connection_record {
    treb_client *client;
    bool is_admitted;
} connection_record;

treb_client *treb_get_client(struct lws *wsi) {
    const connection_record *record = lws_get_opaque_user_data(wsi);
    return record ? record->client : NULL;
}

static bool is_proxy(const treb_transport *transport, treb_address address) {
    const treb_settings *settings = transport->settings;
    return settings->has_proxy && treb_subnet_contains(settings->proxy, address);
}

bool treb_filter_connection(treb_transport *transport, int descriptor) {
    const treb_address peer = treb_os_get_peer_address(descriptor);
    const treb_client *client = treb_client_table_get(&transport->clients, peer);
    const bool is_accepted =
        client && !transport->is_stopping &&
        transport->connection_count < transport->max_connections + 2 * grace_count &&
        (client->connection_count < transport->settings->max_per_address + grace_count ||
         is_proxy(transport, peer));
    transport->rejection_count += !is_accepted;
    return is_accepted;
}

static bool assign_client(treb_transport *transport, connection_record *record,
                          treb_address address) {
    treb_client *client = treb_client_table_get(&transport->clients, address);
    if (!client) return false;
    if (record->client) record->client->connection_count--;
    record->client = client;
    client->connection_count++;
    return true;
}

bool treb_register_connection(treb_transport *transport, struct lws *wsi) {
    const int descriptor = lws_get_socket_fd(wsi);
    treb_os_limit_send_buffer(descriptor);
    connection_record *record = calloc(1, sizeof *record);
    if (!record || !assign_client(transport, record, treb_os_get_peer_address(descriptor))) {
        free(record);
        return false;
    }
    lws_set_opaque_user_data(wsi, record);
    transport->connection_count++;
    return true;
}

void treb_release_admission(treb_transport *transport, struct lws *wsi) {
    connection_record *record = lws_get_opaque_user_data(wsi);
    if (!record || !record->is_admitted) return;
    record->is_admitted = false;
    record->client->admitted_count--;
    transport->admitted_count--;
}

void treb_unregister_connection(treb_transport *transport, struct lws *wsi) {
    connection_record *record = lws_get_opaque_user_data(wsi);
    if (!record) return;
    treb_release_admission(transport, wsi);
    lws_set_opaque_user_data(wsi, NULL);
    record->client->connection_count--;
    transport->connection_count--;
    free(record);
}

/// The proxy appends the last address; the client can forge any earlier one.
static bool read_forwarded_address(struct lws *wsi, treb_address *address) {
    char header[1024];
    if (lws_hdr_copy(wsi, header, sizeof header, WSI_TOKEN_X_FORWARDED_FOR) <= 0) return false;
    const char *last_address = &header[strlen(header)];
    while (last_address > header && !strchr(", ", last_address[-1])) {
        last_address--;
    }
    return treb_parse_address(last_address, address);
}

bool treb_admit_connection(treb_transport *transport, struct lws *wsi, treb_problem *problem) {
    const int max_per_address = transport->settings->max_per_address;
    connection_record *record = lws_get_opaque_user_data(wsi);
    if (!record) return treb_fail_memory(problem);
    treb_address forwarded_address;
    treb_release_admission(transport, wsi);
    if (is_proxy(transport, treb_os_get_peer_address(lws_get_socket_fd(wsi))) &&
        read_forwarded_address(wsi, &forwarded_address))
        assign_client(transport, record, forwarded_address);

    treb_client *client = record->client;
    if (client->admitted_count < max_per_address &&
        transport->admitted_count < transport->max_connections) {
        record->is_admitted = true;
        client->admitted_count++;
        transport->admitted_count++;
        return true;
    }
    transport->rejection_count++;
    if (client->admitted_count >= max_per_address) {
        return TREB_FAIL(problem, TREB_ERR_TOO_MANY,
                         "Your network has {1} connections open, which is the limit.",
                         TREB_INTEGER(max_per_address));
    }
    return TREB_FAIL(problem, TREB_ERR_FULL,
                     "The server has as many visitors as it can take. Try again later.");
}
