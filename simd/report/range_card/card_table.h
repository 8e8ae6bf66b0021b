// Lays out the tables of a range card for a reader: its rows, and the settings that they assume.
#pragma once

#include "document/page.h"
#include "report/range_card/card_result.h"

/// Marks that follow a row's distance, and that the card's notes explain.
#define TREB_OTHER_BRANCH_MARK "*"
#define TREB_MISFIRE_RISK_MARK "†"

/// Returns the unit in which the card shows its settings.
treb_unit treb_card_get_setting_unit(const treb_card_result *result, treb_unit_system units);

/// Formats `value` in `unit`, to at most `digits` significant digits, with a no-break space.
treb_string treb_format_card_quantity(treb_unit unit, double value, int digits);

/// Returns whether the row at `index` is reached, on another branch than most rows.
bool treb_card_row_is_on_other_branch(const treb_card_result *result, int index);

/// Adds a row for each distance. Returns the block, as treb_page_add_text_table() does. The side
/// panel gets fewer columns, and paper gets an empty one for measured throws.
cJSON *treb_page_add_card_table(treb_page *page, const treb_card_result *result);

/// Adds the machine's main settings that the card does not adjust.
void treb_page_add_card_conditions(treb_page *page, const treb_card_result *result);

/// Returns the `values` of a `config` command that applies the reached `row` at its rounded
/// `setting`.
cJSON *treb_make_card_row_values(const treb_card_result *result, const treb_range_card_row *row,
                                 double setting);
