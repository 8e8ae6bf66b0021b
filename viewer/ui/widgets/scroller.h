// A vertically scrolling viewport on a list of rows.
#pragma once

#include "ui/widgets/input.h"

/// Initialise with {0}.
typedef struct view_scroller {
    float offset;
    float pending_offset; ///< Added to `offset` at the end of this layout.
    float content_height; ///< Height of the list in the last layout.
    view_rect viewport;
    int first_widget;
} view_scroller;

/// Returns the rectangle to cut rows from. Clips drawing to `viewport` until view_scroller_end().
view_rect view_scroller_begin(view_ui *ui, view_scroller *scroller, view_rect viewport);

/// Call during layout. Scrolls the minimum distance that shows `rect`, giving its top priority.
void view_scroller_reveal(view_scroller *scroller, view_rect rect);

/// `list` is the remainder after the last row. Handles the wheel, touch, scrollbar and focus.
void view_scroller_end(view_ui *ui, view_scroller *scroller, const char *name, view_rect list);
