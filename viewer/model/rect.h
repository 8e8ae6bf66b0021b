// Rectangles, and the operations that lay out rows and columns.
#pragma once

#include <stdbool.h>

/// In window units, with y downward.
typedef struct view_rect {
    float x, y, width, height;
} view_rect;

static inline bool view_rect_contains(view_rect rect, float x, float y) {
    return x >= rect.x && x < rect.x + rect.width && y >= rect.y && y < rect.y + rect.height;
}

static inline view_rect view_inset_rect(view_rect rect, float x, float y) {
    return (view_rect){rect.x + x, rect.y + y, rect.width - 2 * x, rect.height - 2 * y};
}

// Each view_cut_*() removes a slice from one side of `*rect`, and returns the slice.

static inline view_rect view_cut_top(view_rect *rect, float height) {
    const view_rect slice = {rect->x, rect->y, rect->width, height};
    rect->y += height;
    rect->height -= height;
    return slice;
}

static inline view_rect view_cut_left(view_rect *rect, float width) {
    const view_rect slice = {rect->x, rect->y, width, rect->height};
    rect->x += width;
    rect->width -= width;
    return slice;
}

static inline view_rect view_cut_right(view_rect *rect, float width) {
    rect->width -= width;
    return (view_rect){rect->x + rect->width, rect->y, width, rect->height};
}
