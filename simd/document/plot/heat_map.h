// Draws one result column over two parameters as a grid of coloured cells, with a legend.
#pragma once

#include "document/page.h"

typedef struct treb_heat_map {
    /// Columns 0 and 1 hold evenly spaced x and y values, with y varying fastest. A row whose
    /// "outcome" is not TREB_OUTCOME_OK is drawn as an empty cell.
    const treb_table *table;
    int column_count, row_count; ///< Of the grid; each at least 2.
    const char *key, *label;     ///< Of the result column.
    treb_point2 current, best;   ///< Designs to mark, in base units; NaN for none.
    bool is_clickable;           ///< A click sets both parameters, and any column "pin_angle".
} treb_heat_map;

void treb_page_add_heat_map(treb_page *page, const treb_heat_map *map);
