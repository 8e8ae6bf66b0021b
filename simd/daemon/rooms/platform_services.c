#include "daemon/rooms/platform_services.h"

#include "classroom/nickname.h"
#include "daemon/config/settings.h"
#include "daemon/os/process.h"
#include "proto/embedded.h"

#include <openssl/sha.h>
#include <qrencode.h>
#include <stdio.h>
#include <string.h>

static bool generate_secret(char secret[TREB_SECRET_SIZE]) {
    return treb_os_generate_random_string(secret, TREB_SECRET_SIZE, TREB_NAME_ALPHABET);
}

/// A secret has 160 random bits, so it needs no salt and no slow hash.
static void compute_digest(const char *secret, char text[TREB_DIGEST_SIZE]) {
    unsigned char hash[SHA256_DIGEST_LENGTH];
    SHA256((const unsigned char *)secret, strlen(secret), hash);
    for (size_t i = 0; i < sizeof hash; i++) {
        snprintf(&text[2 * i], 3, "%02x", hash[i]);
    }
}

static void encode_qr(const char *text, treb_qr *qr) {
    QRcode *code = QRcode_encodeString8bit(text, 0, QR_ECLEVEL_M);
    qr->width = code && code->width <= TREB_MAX_QR_WIDTH ? code->width : 0;
    for (int i = 0; i < qr->width * qr->width; i++) {
        qr->is_dark[i / qr->width][i % qr->width] = code->data[i] & 1U;
    }
    QRcode_free(code);
}

treb_platform treb_make_daemon_platform(const treb_world *world) {
    return (treb_platform){
        .world = world,
        .get_date = treb_os_get_date,
        .get_time = treb_os_get_time,
        .has_offline_page = treb_find_embedded_file("offline.html") != NULL,
        .generate_secret = generate_secret,
        .compute_digest = compute_digest,
        .encode_qr = encode_qr,
        .read_nickname = treb_nickname_read,
        .hash_nickname = treb_nickname_hash,
    };
}
