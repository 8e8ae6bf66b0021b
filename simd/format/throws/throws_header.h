// Interprets the heading of a column in a table of measured throws.
#pragma once

#include "engine/config/catalogue.h"
#include "format/throws/throw_values.h"

typedef enum treb_heading_kind {
    TREB_HEADING_UNKNOWN,
    TREB_HEADING_REMARK,    ///< Notes, a date or a row number.
    TREB_HEADING_OUTPUT,    ///< A result that this program writes, or a parameter that it fits.
    TREB_HEADING_AMBIGUOUS, ///< Could be `param` or `other_param`.
    TREB_HEADING_HASH,      ///< The shot log's `hash`.
    TREB_HEADING_HIT,       ///< The shot log's `hit`.
    TREB_HEADING_CATALOGUE, ///< The name of a projectile or a stock size.
    TREB_HEADING_QUANTITY,
} treb_heading_kind;

typedef struct treb_heading {
    treb_heading_kind kind;
    const treb_param *param;
    const treb_param *other_param;
    const treb_catalogue *catalogue;
    int priority;               ///< Of two columns for one `param`, the higher is used.
    const treb_unit *unit;      ///< NULL if the heading names none.
    treb_short_string bad_unit; ///< What the heading has in place of a valid unit, or "".
} treb_heading;

/// Accepts a key, a label or a common synonym in any case, then perhaps a unit: "Range (ft)".
treb_heading treb_parse_heading(const char *text);

/// Returns the unit of `param` that `text` spells, with or without brackets; or NULL.
const treb_unit *treb_find_heading_unit(const char *text, const treb_param *param);

/// Returns the quantity whose name the heading `text` misspells or extends, or NULL.
const treb_param *treb_find_similar_heading(const char *text);

/// Returns false if `text` cannot be a heading of the range. Much faster than parsing it.
bool treb_can_be_range_heading(const char *text);
