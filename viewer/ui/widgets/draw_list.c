#include "ui/widgets/draw_list.h"

#include <ctype.h>

static const float width_tolerance = 0.5F; // For a width that was itself measured.
static const float small_line_height = 10.5F;

void view_draw_list_begin(view_draw_list *list, float scale) {
    view_font_prepare(&list->font, scale);
    treb_buffer_clear(&list->quads);
    list->clip_top = -INFINITY;
    list->clip_bottom = INFINITY;
}

void view_draw_list_free(view_draw_list *list) {
    view_font_free(&list->font);
    treb_buffer_free(&list->quads);
}

static float round_to_pixels(const view_draw_list *list, float units) {
    return roundf(units * list->font.scale);
}

static void append_quad(view_draw_list *list, view_quad quad, uint32_t colour) {
    for (unsigned channel = 0; channel < 3; channel++) {
        const unsigned shift = 16 - 8 * channel;
        const unsigned foreground = (colour >> shift) & 0xffU;
        const unsigned background = ((unsigned)VIEW_BEIGE >> shift) & 0xffU;
        quad.colour[channel] =
            (uint8_t)(list->is_dimmed ? (9 * foreground + 11 * background) / 20 : foreground);
    }
    quad.colour[3] = UINT8_MAX;
    treb_buffer_append(&list->quads, &quad, sizeof quad);
}

static void append_clipped_quad(view_draw_list *list, view_quad quad, uint32_t colour) {
    const float top = fmaxf(quad.top, round_to_pixels(list, list->clip_top));
    quad.source_y += top - quad.top;
    quad.top = top;
    quad.bottom = fminf(quad.bottom, round_to_pixels(list, list->clip_bottom));
    if (quad.bottom > quad.top && quad.right > quad.left) append_quad(list, quad, colour);
}

/// Moves `end` toward `other` until it is between `clip_top` and `clip_bottom`.
static vec2s clip_endpoint(const view_draw_list *list, vec2s end, vec2s other) {
    const float y = fminf(fmaxf(end.y, list->clip_top), list->clip_bottom);
    return y == end.y ? end : glms_vec2_lerp(end, other, (y - end.y) / (other.y - end.y));
}

void view_draw_line(view_draw_list *list, vec2s from, vec2s to, float width, uint32_t colour) {
    if (fmaxf(from.y, to.y) < list->clip_top || fminf(from.y, to.y) > list->clip_bottom) return;
    const float scale = list->font.scale;
    vec2s start = glms_vec2_scale(clip_endpoint(list, from, to), scale);
    vec2s end = glms_vec2_scale(clip_endpoint(list, to, from), scale);
    // Axis-aligned lines are snapped to pixel centres, to avoid blur.
    if (from.x == to.x) start.x = end.x = floorf(start.x) + 0.5F;
    if (from.y == to.y && width <= 1.0F) start.y = end.y = floorf(start.y) + 0.5F;
    append_quad(
        list, (view_quad){start.x, start.y, end.x, end.y, VIEW_SOURCE_LINE, width * scale / 2, {0}},
        colour);
}

static view_quad make_quad(const view_draw_list *list, view_rect rect) {
    return (view_quad){
        .left = round_to_pixels(list, rect.x),
        .top = round_to_pixels(list, rect.y),
        .right = round_to_pixels(list, rect.x + rect.width),
        .bottom = round_to_pixels(list, rect.y + rect.height),
        .source_x = VIEW_SOURCE_FILL,
    };
}

void view_fill_rect(view_draw_list *list, view_rect rect, uint32_t colour) {
    append_clipped_quad(list, make_quad(list, rect), colour);
}

void view_outline_rect(view_draw_list *list, view_rect rect, float thickness, uint32_t colour) {
    const float width = fmaxf(round_to_pixels(list, thickness), 1.0F);
    const view_quad bounds = make_quad(list, rect);
    view_quad sides[] = {bounds, bounds, bounds, bounds};
    sides[0].bottom = bounds.top + width;
    sides[1].top = bounds.bottom - width;
    sides[2].right = bounds.left + width;
    sides[3].left = bounds.right - width;
    for (int i = 0; i < VIEW_COUNT(sides); i++) {
        append_clipped_quad(list, sides[i], colour);
    }
}

void view_draw_box(view_draw_list *list, view_rect rect, uint32_t fill, float thickness,
                   uint32_t border) {
    view_fill_rect(list, rect, fill);
    view_outline_rect(list, rect, thickness, border);
}

void view_draw_disc(view_draw_list *list, float x, float y, float radius, uint32_t colour) {
    const float pixel_radius = round_to_pixels(list, radius);
    const float left = round_to_pixels(list, x) - pixel_radius;
    const float top = round_to_pixels(list, y) - pixel_radius;
    const float size = 2 * pixel_radius;
    const view_quad quad = {left, top, left + size, top + size, .source_x = VIEW_SOURCE_DISC};
    append_clipped_quad(list, quad, colour);
}

float view_measure_text(view_draw_list *list, view_face face, const char *text) {
    return view_font_measure(&list->font, face, text, strlen(text));
}

/// Draws the bytes from `text` to `end`. Those before `accent_end` have the colour `accent`.
static void draw_text_run(view_draw_list *list, view_rect rect, view_text_style style,
                          const char *text, const char *end, const char *accent_end,
                          uint32_t accent) {
    const float free_width =
        rect.width - view_font_measure(&list->font, style.face, text, (size_t)(end - text));
    const float limit = round_to_pixels(list, rect.x + rect.width) + 1.0F;
    const float middle = round_to_pixels(list, rect.y + rect.height / 2);
    float x = round_to_pixels(list, rect.x + fmaxf(free_width, 0.0F) * (float)style.align / 2);
    if (list->observe_text && text < end && rect.y + rect.height > list->clip_top &&
        rect.y < list->clip_bottom) {
        const float height = view_font_get_size(style.face);
        const view_rect bounds = {x / list->font.scale, rect.y + (rect.height - height) / 2,
                                  rect.width - fmaxf(free_width, 0.0F), height};
        list->observe_text(bounds, text, (size_t)(end - text), free_width < -width_tolerance);
    }
    while (text < end) {
        const uint32_t colour = text < accent_end ? accent : style.colour;
        const view_glyph glyph = view_font_read_glyph(&list->font, style.face, &text);
        if (x + (float)glyph.advance > limit) return;
        view_quad quad = {.left = x + (float)glyph.left,
                          .top = middle + (float)glyph.top,
                          .source_x = (float)glyph.atlas_x,
                          .source_y = (float)glyph.atlas_y};
        quad.right = quad.left + (float)glyph.width;
        quad.bottom = quad.top + (float)glyph.height;
        append_clipped_quad(list, quad, colour);
        x += (float)glyph.advance;
    }
}

void view_draw_truncated_text(view_draw_list *list, view_rect rect, view_text_style style,
                              const char *text) {
    draw_text_run(list, rect, style, text, text + strlen(text), text, 0);
}

/// Returns the end of the characters of `text` that fit in `width`, or of its first character.
static const char *find_fitting_end(view_draw_list *list, view_face face, const char *text,
                                    float width) {
    const char *end = text;
    for (const char *next = text; *next; end = next) {
        width -= (float)view_font_read_glyph(&list->font, face, &next).advance / list->font.scale;
        if (width < -width_tolerance && end > text) break;
    }
    return end;
}

/// Returns whether `space` separates a number from its unit, or from any other short word.
static bool is_before_unit(const char *space) {
    const size_t max_unit_size = 5;
    return isdigit((unsigned char)space[-1]) && strcspn(space + 1, " ") <= max_unit_size;
}

/// Returns the end of the last word of `text` that fits in `width`. A wider word is broken.
static const char *find_line_end(view_draw_list *list, view_face face, const char *text,
                                 float width) {
    const char *limit = find_fitting_end(list, face, text, width);
    const char *end_before_unit = NULL; // Used only if the line has no other break.
    for (const char *end = limit; end > text; end--) {
        if (*end == '\0' || (end[-1] == '-' && end - text > 2 && end[-2] != ' ')) return end;
        if (*end == ' ' && !is_before_unit(end)) return end;
        if (*end == ' ' && !end_before_unit) end_before_unit = end;
    }
    return end_before_unit ? end_before_unit : limit;
}

static void draw_elided_text(view_draw_list *list, view_rect rect, view_text_style style,
                             const char *text) {
    if (*find_fitting_end(list, style.face, text, rect.width)) {
        const view_rect ellipsis = view_cut_right(&rect, view_measure_text(list, style.face, "…"));
        view_draw_truncated_text(list, ellipsis, style, "…");
    }
    view_draw_truncated_text(list, rect, style, text);
}

void view_draw_text(view_draw_list *list, view_rect rect, view_text_style style, const char *text) {
    static const view_face smaller_faces[VIEW_FACE_COUNT] = {
        [VIEW_FACE_LARGE] = VIEW_FACE_HEADING, [VIEW_FACE_HEADING] = VIEW_FACE_BOLD,
        [VIEW_FACE_SERIF] = VIEW_FACE_BODY,    [VIEW_FACE_BOLD] = VIEW_FACE_BODY,
        [VIEW_FACE_BODY] = VIEW_FACE_NOTE,     [VIEW_FACE_NOTE] = VIEW_FACE_SMALL,
        [VIEW_FACE_SMALL] = VIEW_FACE_SMALL,
    };
    while (style.face != VIEW_FACE_SMALL && *find_fitting_end(list, style.face, text, rect.width)) {
        style.face = smaller_faces[style.face];
    }
    const char *end = find_line_end(list, style.face, text, rect.width);
    if (*end && rect.height >= 2 * small_line_height) {
        rect = view_inset_rect(rect, 0, rect.height / 2 - small_line_height);
        draw_text_run(list, view_cut_top(&rect, small_line_height), style, text, end, text, 0);
        text = *end == ' ' ? end + 1 : end;
    }
    draw_elided_text(list, rect, style, text);
}

float view_draw_paragraph(view_draw_list *list, view_rect line, view_text_style style,
                          const char *text, bool is_visible, size_t accent_length,
                          uint32_t accent) {
    const char *accent_end = text + accent_length;
    int line_count = 0;
    for (; *text; line_count++) {
        const char *end = find_line_end(list, style.face, text, line.width);
        if (is_visible) draw_text_run(list, line, style, text, end, accent_end, accent);
        text = *end == ' ' ? end + 1 : end;
        line.y += line.height;
    }
    return line.height * (float)line_count;
}

uint32_t view_parse_colour(const char *hex) {
    return (uint32_t)strtoul(hex[0] ? &hex[1] : hex, NULL, 16);
}
