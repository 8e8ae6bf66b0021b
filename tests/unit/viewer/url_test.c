// The native viewer's parsing of room URLs.
#include "net/url.h"
#include "support/suite.h"

START_TEST(a_url_that_a_browser_accepts_is_parsed) {
    static const char *const cases[][2] = {
        {" HTTPS://example.org/r/Ab-9_/?quality=low#x\n", "https://example.org/r/Ab-9_"},
        {"localhost:8080/r/home", "http://localhost:8080/r/home"},
        {"http://[::1]:99/r/a", "http://[::1]:99/r/a"},
        {"http://example.org/", "http://example.org/r/"},
        {"my_host.:080?x", "http://my_host.:080/r/"},
        {"192.0.2.7/r/a?é=%zz|[#{\"a\":1}#", "http://192.0.2.7/r/a"},
        {"[192.0.2.7]:+80/r/a", "http://[192.0.2.7]:+80/r/a"},
        {"a/join/kq7–m3x", "http://a/r/KQ7-M3X"}, // Phones substitute an en dash.
    };
    view_url url;
    for (int i = 0; i < VIEW_COUNT(cases); i++) {
        EXPECT(!view_url_parse(cases[i][0], &url), "%s", cases[i][0]);
        const view_string formatted = view_url_format(&url);
        ck_assert_str_eq(formatted.text, cases[i][1]);
    }
    view_url_parse("https://[::1]/r/a", &url);
    ck_assert(url.port == 443 && strcmp(url.host, "::1") == 0);
}
END_TEST

START_TEST(an_error_names_the_invalid_part) {
    static const char *const cases[][2] = {
        {"", "host"},
        {"me@a/r/b", "host"},
        {"[::1/r/b", "host"},
        {"é/r/b", "host"},
        {"a!b", "host"},
        {"::1", "host"},
        {"[v1.a]", "host"},
        {"a:0/r/b", "port"},
        {"a:x/r/b", "port"},
        {"a:/r/b", "port"},
        {"[::1]:x", "port"},
        {"a:65536", "port"},
        {"ftp://a/r/b", "starts with"},
        {"bad room!", "spaces"},
        {"a/b", "ends with"},
        {"a/r/b/c", "ends with"},
        {"a/join/KQ7", "code"},
        {"a/r/b/board", "browser"},
    };
    for (int i = 0; i < VIEW_COUNT(cases); i++) {
        const char *error = view_url_parse(cases[i][0], &(view_url){0});
        EXPECT(error && strstr(error, cases[i][1]), "%s: %s", cases[i][0],
               error ? error : "accepted");
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_url_that_a_browser_accepts_is_parsed);
    tcase_add_test(tests, an_error_names_the_invalid_part);
}
