// What the native viewer takes from the user's environment: the proxy and the keyboard layout.
#include "net/proxy.h"
#include "support/suite.h"
#include "ui/keys.h"

#include <uchar.h>

#define PROXY "http://user:secret@proxy.example:3128/"

static const struct {
    const char *url, *no_proxy;
    bool is_proxied;
} proxy_cases[] = {
    {"127.0.0.1:8080", "", false},
    {"127.9.8.7", "", false},
    {"127.1", "", false},
    {"0.0.0.0:8080", "", false},
    {"[::1]:8080", "", false},
    {"[::ffff:127.0.0.1]", "", false},
    {"LocalHost.", "", false},
    {"app.localhost", "", false},
    {"notlocalhost", "", true},
    {"127.0.0.1.example.org", "", true},
    {"128.0.0.1", "", true},
    {"example.org", "*", false},
    {"example.org", "a.test, EXAMPLE.org", false},
    {"www.example.org", ",example.org,", false},
    {"www.example.org", ".example.org", false},
    {"www.example.org", "*.example.org", false},
    {"badexample.org", "example.org,.,:", true},
    {"https://example.org", "example.org:443", false},
    {"example.org:8080", "example.org:80", true},
    {"192.0.2.7", "192.0.2.7", false},
    {"192.0.2.7", "0.2.7,192.0.2.70", true},
    {"192.0.2.127", "192.0.2.0/25", false},
    {"192.0.2.128", "192.0.2.0/25", true},
    {"192.0.2.7", "192.0.2.0/,192.0.2.0/33,192.0.2.0/-1", true},
    {"[2001:db8::7]", "2001:db8:0::7", false},
    {"[2001:db8::7]:81", "[2001:db8::7]:81", false},
    {"[2001:db8::7]", "2001:db8::/32", false},
    {"[2001:db9::7]", "2001:db8::/32", true},
};

START_TEST(the_proxy_is_skipped_for_loopback_and_for_no_proxy_entries) {
    setenv("http_proxy", PROXY, 1);
    unsetenv("no_proxy");
    unsetenv("NO_PROXY");
    for (int i = 0; i < VIEW_COUNT(proxy_cases); i++) {
        view_url url;
        ck_assert_ptr_null(view_url_parse(proxy_cases[i].url, &url));
        setenv(_i == 0 ? "no_proxy" : "NO_PROXY", proxy_cases[i].no_proxy, 1);
        EXPECT(strcmp(view_select_proxy(&url), proxy_cases[i].is_proxied ? PROXY : "") == 0,
               "%s with \"%s\"", proxy_cases[i].url, proxy_cases[i].no_proxy);
    }
}
END_TEST

START_TEST(a_message_names_the_proxy_without_its_password) {
    const view_string name = view_format_proxy(PROXY);
    ck_assert_str_eq(name.text, "proxy.example:3128");
}
END_TEST

/// The unshifted characters of the three letter rows, at the positions that `layouts[0]` gives.
static const struct {
    const char32_t *characters;
    bool is_latin;
} layouts[] = {
    {U"qwertyuiopasdfghjkl;zxcvbnm,./", true},  // QWERTY
    {U"azertyuiopqsdfghjklmwxcvbn,;:!", true},  // AZERTY
    {U"',.pyfgcrlaoeuidhtns;qjkxbmwvz", true},  // Dvorak
    {U"йцукенгшщзфывапролджячсмитьбю.", false}, // Russian
    {U";ςερτυθιοπασδφγηξκλ´ζχψωβνμ,./", false}, // Greek
};
static const char32_t *active_layout;

static SDL_Scancode get_scancode(int position) {
    return SDL_GetScancodeFromName((char[]){(char)layouts[0].characters[position], '\0'});
}

static SDL_Scancode find_scancode(SDL_Keycode key) {
    for (int position = 0; active_layout[position]; position++) {
        if ((SDL_Keycode)active_layout[position] == key) return get_scancode(position);
    }
    return SDL_SCANCODE_UNKNOWN;
}

START_TEST(a_shortcut_is_the_letter_on_a_latin_layout_and_the_position_on_others) {
    active_layout = layouts[_i].characters;
    for (int position = 0; active_layout[position]; position++) {
        const SDL_Keysym keysym = {.scancode = get_scancode(position),
                                   .sym = (SDL_Keycode)active_layout[position]};
        const SDL_Keycode qwerty_key = (SDL_Keycode)layouts[0].characters[position];
        const bool uses_position = !layouts[_i].is_latin && qwerty_key >= 'a';
        ck_assert_int_eq(view_get_shortcut_key(&keysym, find_scancode),
                         uses_position ? qwerty_key : keysym.sym);
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, the_proxy_is_skipped_for_loopback_and_for_no_proxy_entries, 0, 2);
    tcase_add_test(tests, a_message_names_the_proxy_without_its_password);
    tcase_add_loop_test(tests,
                        a_shortcut_is_the_letter_on_a_latin_layout_and_the_position_on_others, 0,
                        VIEW_COUNT(layouts));
}
