#include "document/template.h"

#include <stdio.h>
#include <string.h>

treb_string treb_format_placeholder(const treb_table *table, int column, treb_unit_system units) {
    const char *unit = table->columns[column].unit;
    const double value = treb_table_get_cell(table, 0, column).number;
    const double magnitude = fabs(treb_convert_to_unit(treb_get_display_unit(units, unit), value));
    // "48.4 m", "201.1 m". Angles always get four digits, to serve as input values.
    const int max_digits = magnitude < 100.0 && strcmp(unit, "°") != 0 ? 3 : 4;
    const bool is_rounded = table->columns[column].digits > max_digits && !isnan(value) &&
                            strcmp(unit, TREB_FRACTION) != 0;
    const treb_short_string string = is_rounded
                                         ? treb_format_measure_in(units, value, max_digits, unit)
                                         : treb_table_format_cell(table, 0, column, units);
    const char *space = strchr(string.text, ' ');
    if (!space) return treb_format_string("%s", string.text);
    return treb_format_string("%.*s" TREB_NO_BREAK_SPACE "%s", (int)(space - string.text),
                              string.text, space + 1);
}

bool treb_page_expand_template(treb_page *page, const char *kind, const char *template_text,
                               treb_table_lookup_fn *find_table, const void *context) {
    treb_buffer text = {0};
    bool is_complete = true;
    for (;;) {
        const char *open = strchr(template_text, '{');
        const char *close = open ? strchr(open, '}') : NULL;
        if (!close) break;

        char placeholder[96];
        snprintf(placeholder, sizeof placeholder, "%.*s", (int)(close - open - 1), open + 1);
        char *dot = strchr(placeholder, '.');
        if (dot) *dot = '\0';
        const treb_table *table = find_table(context, dot ? placeholder : "");
        const int column = table ? treb_table_find_column(table, dot ? dot + 1 : placeholder) : -1;
        treb_buffer_printf(&text, "%.*s%s", (int)(open - template_text), template_text,
                           column < 0 ? "?"
                                      : treb_format_placeholder(table, column, page->units).text);
        is_complete = is_complete && column >= 0;
        template_text = close + 1;
    }
    treb_buffer_printf(&text, "%s", template_text);
    treb_page_add_text(page, kind, treb_buffer_get_text(&text));
    treb_buffer_free(&text);
    return is_complete;
}

static const treb_table *get_only_table(const void *table, const char *name) {
    (void)name;
    return table;
}

void treb_page_add_template(treb_page *page, const char *kind, const char *template_text,
                            const treb_table *table) {
    treb_page_expand_template(page, kind, template_text, get_only_table, table);
}
