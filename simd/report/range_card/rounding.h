// Rounds the settings of a range card to as few digits as still land on their distances.
#pragma once

#include "format/units.h"

typedef struct treb_rounded_setting {
    double value; ///< In the base unit; between the row's `min_setting` and `max_setting`.
    int decimals; ///< Of `value` in the unit that it was rounded in.
    treb_short_string text; ///< With the unit: "−41.3°", "6 ft 9 1/4 in".
} treb_rounded_setting;

/// Returns the number of decimals in `unit` that the rows of `card` share: the most that any needs,
/// but at most two more than the fewest.
int treb_choose_card_decimals(const treb_range_card *card, treb_unit unit);

/// Rounds the setting of the reached `row` in `unit`, to `card_decimals` or as many more as it
/// needs.
treb_rounded_setting treb_round_card_setting(const treb_range_card_row *row, treb_unit unit,
                                             int card_decimals);

/// Returns the setting of the reached `row`, with about two more digits than a card prints.
double treb_round_setting_finely(const treb_range_card_row *row);
