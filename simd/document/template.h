// Text templates, whose placeholders "{key}" and "{name.key}" refer to row 0 of a table.
#pragma once

#include "document/page.h"

/// Returns the table called `name`, which is "" for "{key}", or NULL if there is none.
typedef const treb_table *treb_table_lookup_fn(const void *context, const char *name);

/// Formats `column` of row 0 for use in a sentence: to at most four significant digits, and with a
/// no-break space before the unit.
treb_string treb_format_placeholder(const treb_table *table, int column, treb_unit_system units);

/// Adds a text block. Writes "?" for each unresolved placeholder, and then returns false.
bool treb_page_expand_template(treb_page *page, const char *kind, const char *template_text,
                               treb_table_lookup_fn *find_table, const void *context);

/// As treb_page_expand_template(), with every placeholder referring to `table`.
void treb_page_add_template(treb_page *page, const char *kind, const char *template_text,
                            const treb_table *table);
