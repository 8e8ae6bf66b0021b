// UTF-8 validation at the boundaries that RFC 3629 defines.
#include "proto/utf8.h"
#include "support/suite.h"

#include <string.h>

static const struct {
    char input[16], sanitized[16];
} cases[] = {
    {"é€\xf4\x8f\xbf\xbf", "é€\xf4\x8f\xbf\xbf"},
    {"\xc0\xaf", "??"},           // Overlong.
    {"\xed\xa0\x80", "???"},      // A surrogate.
    {"\xf4\x90\x80\x80", "????"}, // Above U+10FFFF.
    {"é\xe2\x82", "é??"},         // Truncated.
};

START_TEST(each_invalid_byte_is_detected_and_replaced) {
    char text[sizeof cases->input];
    memcpy(text, cases[_i].input, sizeof text);
    ck_assert(treb_is_utf8_text(text, strlen(text)) == (_i == 0));
    ck_assert(!treb_is_utf8_text(text, strlen(text) + 1)); // This length includes a NUL.
    treb_utf8_sanitize(text);
    ck_assert_str_eq(text, cases[_i].sanitized);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, each_invalid_byte_is_detected_and_replaced, 0, TREB_COUNT(cases));
}
