#include "ui/widgets/rows.h"

#include <math.h>

void view_split_row(view_rect row, float gap, const float *widths, int count, view_rect *cells) {
    float total = 0;
    for (int i = 0; i < count; i++) {
        total += widths[i];
    }
    const float surplus = row.width - gap * (float)(count - 1) - total;
    for (int i = 0; i < count; i++) {
        const float fraction = surplus >= 0 ? 1 / (float)count : widths[i] / total;
        cells[i] = view_cut_left(&row, widths[i] + fraction * surplus);
        view_cut_left(&row, gap);
    }
}

/// Returns the index after the last of `widths` that fits in a row of `limit` that starts at
/// `first`.
static int find_row_end(const float *widths, int count, int first, float gap, float limit) {
    int end = first + 1;
    for (float width = widths[first]; end < count && width + gap + widths[end] <= limit; end++) {
        width += gap + widths[end];
    }
    return end;
}

static int count_rows(const float *widths, int count, float gap, float limit) {
    int row_count = 0;
    for (int first = 0; first < count; first = find_row_end(widths, count, first, gap, limit)) {
        row_count++;
    }
    return row_count;
}

void view_cut_rows(view_rect *list, float height, float gap, const float *widths, int count,
                   view_rect *cells) {
    // The narrowest limit that needs no further row gives the most even rows.
    const float step = 8.0F;
    const int row_count = count_rows(widths, count, gap, list->width);
    float limit = list->width;
    while (row_count > 1 && limit > step &&
           count_rows(widths, count, gap, limit - step) == row_count) {
        limit -= step;
    }
    for (int first = 0, end = 0; first < count; first = end) {
        end = find_row_end(widths, count, first, gap, limit);
        if (first > 0) view_cut_top(list, gap);
        view_split_row(view_cut_top(list, height), gap, &widths[first], end - first, &cells[first]);
    }
}

void view_limit_widths(float *widths, int count, float total) {
    // Each pass shares what the widths below `limit` leave among the others, which raises `limit`.
    float limit = 0;
    for (int pass = 0; pass < count; pass++) {
        float remainder = total;
        int limited_count = 0;
        for (int i = 0; i < count; i++) {
            if (widths[i] <= limit) remainder -= widths[i];
            limited_count += widths[i] > limit;
        }
        if (limited_count == 0) return;
        limit = remainder / (float)limited_count;
    }
    for (int i = 0; i < count; i++) {
        widths[i] = fminf(widths[i], limit);
    }
}
