#include "ui/measure/overlay.h"

#include "ui/measure/machine_sketch.h"
#include "ui/measure/paths.h"
#include "ui/measure/readouts.h"
#include "ui/measure/vectors.h"

static const uint32_t tool_stroke_colour = 0x7a5600;
static const uint32_t tool_fill_colour = 0xf0c45a;
static const uint32_t guide_colour = 0xa9b4cf;
static const double handle_radius = 7.0; // [drawing units]

static void draw_handle(treb_label_placer *placer, treb_point2 centre, uint32_t stroke_colour,
                        uint32_t fill_colour) {
    treb_draw_dot(placer->drawing, centre, handle_radius, stroke_colour);
    treb_draw_dot(placer->drawing, centre, handle_radius - 1.6, fill_colour);
    treb_draw_dot(placer->drawing, centre, 1.6, stroke_colour);
}

/// Draws `text` on a box, which keeps it legible over paths.
static void draw_reading(treb_label_placer *placer, treb_point2 centre, const char *text) {
    const treb_point2 half = {treb_estimate_text_width(text) / 2.0 + 4.0, 8.0};
    const treb_box2 bounds = placer->bounds;
    centre = treb_clamp_to_box((treb_box2){{bounds.min.x + half.x, bounds.min.y + half.y},
                                           {bounds.max.x - half.x, bounds.max.y - half.y}},
                               centre);
    const treb_box2 box = {{centre.x - half.x, centre.y - half.y},
                           {centre.x + half.x, centre.y + half.y}};
    treb_draw_box(placer->drawing, box.min, box.max, tool_fill_colour);
    treb_draw_text(placer->drawing, centre, TREB_ALIGN_CENTRE, TREB_PLOT_TEXT_COLOUR, text);
    treb_reserve_label_box(placer, box);
}

static void draw_tape(treb_label_placer *placer, const treb_measure_scene *scene) {
    treb_point2 ends[] = {treb_get_handle_position(scene, TREB_HANDLE_TAPE_START),
                          treb_get_handle_position(scene, TREB_HANDLE_TAPE_END)};
    if (treb_clip_segment(scene->frame, &ends[0], &ends[1])) {
        treb_draw_line(placer->drawing, ends, 2, tool_stroke_colour, 4.0);
        treb_draw_line(placer->drawing, ends, 2, tool_fill_colour, 2.4);
    }
    // The reading of a short tape would cover its ends.
    const double label_offset = treb_get_distance(ends[0], ends[1]) < 90.0 ? 20.0 : 0.0;
    draw_reading(
        placer,
        (treb_point2){(ends[0].x + ends[1].x) / 2.0, (ends[0].y + ends[1].y) / 2.0 - label_offset},
        treb_format_tape_reading(scene).text);
}

static treb_point2 make_polar(treb_point2 centre, double radius, double angle) {
    const treb_sincos direction = treb_sincos_degrees(angle);
    return (treb_point2){centre.x + radius * direction.cos, centre.y - radius * direction.sin};
}

/// The scale starts at the base arm, and runs for 180° toward the other, with a tick every 10°.
static void draw_protractor(treb_label_placer *placer, const treb_measure_scene *scene) {
    enum {
        STEP_COUNT = 36,
        MAX_POINTS = 2 * STEP_COUNT + 3
    };
    const treb_point2 vertex = treb_get_handle_position(scene, TREB_HANDLE_VERTEX);
    const double radius = treb_get_protractor_radius(scene);
    const double base_angle = scene->settings.protractor_angles[0];
    const double angle = treb_get_protractor_angle(&scene->settings);
    treb_point2 points[MAX_POINTS];
    int count = 0;
    for (int step = 0; step <= STEP_COUNT; step++) {
        const double direction = base_angle + copysign(5.0 * step, angle);
        const treb_point2 edge = make_polar(vertex, 0.8 * radius, direction);
        points[count++] = edge;
        if (step % 2 != 0) continue;
        points[count++] = make_polar(vertex, (step % 6 == 0 ? 0.67 : 0.74) * radius, direction);
        points[count++] = edge;
    }
    const treb_point2 arms[] = {treb_get_handle_position(scene, TREB_HANDLE_BASE_ARM), vertex,
                                treb_get_handle_position(scene, TREB_HANDLE_ARM)};
    treb_draw_clipped_polyline(placer->drawing, scene->frame, points, count,
                               (treb_stroke){tool_stroke_colour, 1.0, 0.0});
    treb_draw_clipped_polyline(placer->drawing, scene->frame, arms, 3,
                               (treb_stroke){tool_stroke_colour, 1.5, 0.0});
    const double distance = fabs(angle) < 30.0 ? radius + 32.0 : radius + 8.0;
    draw_reading(placer, make_polar(vertex, distance, base_angle + angle / 2.0),
                 treb_format_protractor_reading(scene).text);
}

/// The readout is above the frame, where no finger covers it.
static void draw_readout(treb_drawing *drawing, const treb_measure_scene *scene,
                         const treb_stone_sample *sample) {
    const uint32_t colour = treb_get_shot_colour(scene->probed);
    const bool is_narrow = treb_is_narrow_scene(scene);
    const treb_point2 position = is_narrow ? (treb_point2){6.0, 10.0 + TREB_PLOT_LINE_HEIGHT}
                                           : (treb_point2){scene->frame.max.x, 10.0};
    treb_draw_text(drawing, (treb_point2){6.0, 10.0}, TREB_ALIGN_LEFT, colour,
                   treb_format_probe_title(scene, sample).text);
    treb_draw_text(drawing, position, is_narrow ? TREB_ALIGN_LEFT : TREB_ALIGN_RIGHT, colour,
                   treb_format_probe_line(scene, sample).text);
}

static void draw_probe(treb_label_placer *placer, const treb_measure_scene *scene,
                       const treb_stone_sample *sample) {
    const treb_point2 centre = treb_get_handle_position(scene, TREB_HANDLE_PROBE);
    draw_readout(placer->drawing, scene, sample);
    if (!treb_box_contains(scene->frame, centre)) return;
    // The horizontal guide is short, since a whole one would cross the legend.
    treb_draw_segment(placer->drawing, centre, (treb_point2){centre.x, scene->frame.max.y + 4.0},
                      guide_colour);
    treb_draw_segment(placer->drawing, (treb_point2){scene->frame.min.x - 4.0, centre.y},
                      (treb_point2){scene->frame.min.x + 5.0, centre.y}, TREB_PLOT_TEXT_COLOUR);
    treb_reserve_label_box(placer,
                           (treb_box2){{centre.x - handle_radius, centre.y - handle_radius},
                                       {centre.x + handle_radius, centre.y + handle_radius}});
    treb_draw_vectors(placer, scene, sample);
    draw_handle(placer, centre, treb_get_shot_colour(scene->probed), 0xffffff);
}

void treb_draw_overlay(treb_drawing *drawing, const treb_measure_scene *scene,
                       const treb_stone_sample *sample) {
    treb_label_placer placer = {
        .drawing = drawing,
        .has_backgrounds = true,
        .bounds = {{2.0, scene->frame.min.y - 4.0}, {scene->size.x - 2.0, scene->size.y - 2.0}}};
    treb_draw_machine_sketch(drawing, scene, sample);
    for (int i = 0; i < scene->shot_count; i++) {
        if (scene->shots[i].is_live) treb_draw_shot_path(drawing, scene, &scene->shots[i]);
    }
    if (treb_is_option_shown(&scene->settings, TREB_SHOW_TAPE)) draw_tape(&placer, scene);
    if (treb_is_option_shown(&scene->settings, TREB_SHOW_PROTRACTOR))
        draw_protractor(&placer, scene);
    if (sample) {
        draw_probe(&placer, scene, sample);
    } else {
        treb_draw_text(drawing, (treb_point2){6.0, 10.0}, TREB_ALIGN_LEFT, TREB_PLOT_TEXT_COLOUR,
                       _("Each shot is drawn here as it flies."));
    }
    for (treb_handle handle = TREB_HANDLE_TAPE_START; handle < TREB_HANDLE_VIEW; handle++) {
        if (treb_is_handle_shown(scene, handle))
            draw_handle(&placer, treb_get_reachable_position(scene, handle), tool_stroke_colour,
                        tool_fill_colour);
    }
}
