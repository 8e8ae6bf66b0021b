#include "app/token_store.h"

#include "proto/join_code.h"

#include "app/preferences.h"
#include <fcntl.h>
#include <strings.h>
#include <unistd.h>

/// Returns an empty string if `url->room` is not a join code.
static view_string get_token_path(const view_url *url) {
    treb_join_code code;
    const bool is_class =
        treb_parse_join_code(url->room, &code) && strcasecmp(url->room, code.text) == 0;
    if (!is_class) return (view_string){""};
    return view_get_preference_path(view_sprintf("%s@%s", code.text, url->authority).text);
}

view_string view_load_token(const view_url *url) {
    view_string token = {""};
    const int file = open(get_token_path(url).text, O_RDONLY | O_CLOEXEC);
    if (file < 0) return token;
    if (read(file, token.text, 64) < 0) token.text[0] = '\0';
    close(file);
    return token;
}

void view_save_token(const view_url *url, const char *token) {
    const view_string path = get_token_path(url);
    unlink(path.text);
    const int file = token[0] ? open(path.text, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600) : -1;
    if (file < 0) return;
    if (write(file, token, strlen(token)) < 0) unlink(path.text);
    close(file);
}
