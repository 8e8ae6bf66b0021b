#include "ui/measure/input.h"

#include "format/round_step.h"
#include "ui/measure/probe.h"

// In drawing units, each of which is at least a pixel.
static const double grab_distance = 22.0;
static const double selection_bias = 6.0; // In favour of the probed shot, where several meet.
static const double landmark_snap_distance = 12.0;
static const double snap_distance = 6.0;

static const double snap_angle = 3.0; // [°]
static const double max_span = 1e5;   // [m]

static treb_point2 get_frame_centre(const treb_measure_scene *scene) {
    return (treb_point2){(scene->frame.min.x + scene->frame.max.x) / 2.0,
                         (scene->frame.min.y + scene->frame.max.y) / 2.0};
}

static double get_direction_angle(double x, double y) {
    return treb_atan2(y, x) / TREB_RADIANS_PER_DEGREE;
}

/// Shows the point at `position` in the centre of the frame, at `factor` times the scale.
static void set_custom_zoom(treb_measure_scene *scene, treb_point2 position, double factor) {
    const treb_box2 limits = {{-max_span, -max_span}, {max_span, max_span}};
    const double scale = factor * scene->scale;
    scene->settings.zoom = TREB_ZOOM_CUSTOM;
    scene->settings.zoom_centre =
        treb_clamp_to_box(limits, treb_unproject_position(scene, position));
    scene->settings.zoom_span = (treb_point2){(scene->frame.max.x - scene->frame.min.x) / scale,
                                              (scene->frame.max.y - scene->frame.min.y) / scale};
    treb_lay_out_scene(scene);
}

void treb_zoom_scene(treb_measure_scene *scene, double factor, treb_point2 position) {
    const double span = (scene->frame.max.x - scene->frame.min.x) / scene->scale;
    const double min_span = 0.25 * treb_get_drawn_machine(scene)->config.long_arm;
    const treb_point2 centre = get_frame_centre(scene);
    factor = span / treb_clamp(span / factor, min_span, max_span);
    set_custom_zoom(scene,
                    (treb_point2){position.x + (centre.x - position.x) / factor,
                                  position.y + (centre.y - position.y) / factor},
                    factor);
}

void treb_scroll_to_handle(treb_measure_scene *scene, treb_handle handle) {
    const treb_point2 position = treb_get_handle_position(scene, handle);
    if (treb_box_contains(scene->frame, position)) return;
    if (scene->settings.zoom == TREB_ZOOM_MACHINE) {
        scene->settings.zoom = TREB_ZOOM_FLIGHT;
        treb_lay_out_scene(scene);
    } else {
        set_custom_zoom(scene, position, 1.0);
    }
}

/// A point that a tool can rest on.
typedef struct snap_point {
    treb_point2 point;
    double tangent_angle; ///< Of the path at `point`; 0 if there is none [°].
} snap_point;

static snap_point make_path_point(const treb_measured_shot *shot, double time) {
    const treb_stone_sample sample = treb_sample_trajectory(&shot->trajectory, time);
    return (snap_point){{sample.position.x, sample.position.y},
                        get_direction_angle(sample.velocity.x, sample.velocity.y)};
}

/// The best candidate so far of a search around `position`.
typedef struct path_search {
    treb_point2 position;
    double score; ///< The distance, as a fraction of the candidate's snap distance.
    const treb_measured_shot *shot;
    double time;
} path_search;

static void update_nearest_point(const treb_measure_scene *scene, path_search *search,
                                 const treb_measured_shot *shot, double time, double max_distance) {
    if (isnan(time)) return;
    const treb_point2 position = treb_get_stone_drawn_position(scene, shot, time);
    const double score = treb_get_distance(position, search->position) / max_distance;
    if (score < search->score) *search = (path_search){search->position, score, shot, time};
}

/// Finds the probe, landmark or dot that `position` snaps to. `shot` is NULL if there is none.
static path_search find_path_point(const treb_measure_scene *scene, treb_point2 position) {
    path_search search = {position, 1.0, NULL, 0.0};
    if (scene->probed)
        update_nearest_point(scene, &search, scene->probed, scene->probe_time,
                             landmark_snap_distance);
    for (int i = 0; i < scene->shot_count; i++) {
        const treb_measured_shot *shot = &scene->shots[i];
        for (treb_probe_anchor anchor = 0; anchor < TREB_ANCHOR_TIME; anchor++) {
            update_nearest_point(scene, &search, shot,
                                 treb_get_landmark_time(&shot->trajectory, anchor),
                                 landmark_snap_distance);
        }
    }
    const bool has_landmark = search.shot != NULL;
    for (int i = 0; i < scene->shot_count && !has_landmark; i++) {
        double times[TREB_MAX_DOTS];
        const int dot_count = treb_list_dots(scene, &scene->shots[i], times);
        for (int dot = 0; dot < dot_count; dot++) {
            update_nearest_point(scene, &search, &scene->shots[i], times[dot], snap_distance);
        }
    }
    return search;
}

/// Returns a round length of at least `drawn_length` drawing units [m].
static double get_round_length(const treb_measure_scene *scene, double drawn_length) {
    const treb_unit unit = treb_get_display_unit(scene->units, "m");
    return treb_convert_from_unit(
        unit, treb_round_step_up(treb_convert_to_unit(unit, drawn_length / scene->scale)));
}

/// Snaps `value` to 0, to `other` or to a round length [m].
static double snap_coordinate(const treb_measure_scene *scene, double value, double other) {
    const double step = get_round_length(scene, 1.0);
    if (fabs(value - other) * scene->scale < snap_distance) return other;
    return fabs(value) * scene->scale < snap_distance ? 0.0 : step * round(value / step);
}

/// Away from a path, the result may be level with `other`, or straight above or below it.
static snap_point snap_position(const treb_measure_scene *scene, treb_point2 position,
                                treb_point2 other) {
    position = treb_clamp_to_box(scene->frame, position);
    const path_search search = find_path_point(scene, position);
    const double origin_score = treb_get_distance(position, scene->origin) / landmark_snap_distance;
    if (origin_score < search.score) return (snap_point){0};
    if (search.shot) return make_path_point(search.shot, search.time);
    const treb_point2 point = treb_unproject_position(scene, position);
    return (snap_point){
        {snap_coordinate(scene, point.x, other.x), snap_coordinate(scene, point.y, other.y)}, 0.0};
}

/// Snaps to the tangent at the vertex, an axis, or the direction of a landmark; else to a degree.
static double snap_arm(const treb_measure_scene *scene, treb_point2 position) {
    const treb_point2 vertex = scene->settings.protractor_vertex;
    const treb_point2 point = treb_unproject_position(scene, position);
    const double angle = get_direction_angle(point.x - vertex.x, point.y - vertex.y);
    const double axis_offset = remainder(angle, 90.0);
    const double tangent_offset = remainder(angle - scene->settings.tangent_angle, 180.0);
    if (fabs(tangent_offset) < fmin(snap_angle, fabs(axis_offset))) return angle - tangent_offset;
    if (fabs(axis_offset) < snap_angle) return angle - axis_offset;

    const path_search search = find_path_point(scene, position);
    if (!search.shot) return round(angle);
    const treb_point2 end = make_path_point(search.shot, search.time).point;
    return get_direction_angle(end.x - vertex.x, end.y - vertex.y);
}

/// `handle` is an end of the tape, or the vertex.
static void set_handle_point(treb_measure_settings *settings, treb_handle handle, snap_point snap) {
    if (handle != TREB_HANDLE_VERTEX) {
        settings->tape_ends[handle - TREB_HANDLE_TAPE_START] = snap.point;
        return;
    }
    settings->protractor_vertex = snap.point;
    settings->tangent_angle = snap.tangent_angle;
}

void treb_drag_scene(treb_measure_scene *scene, treb_measure_state *state, treb_point2 position) {
    treb_measure_settings *settings = &scene->settings;
    const treb_handle handle = state->grabbed;
    if (handle == TREB_HANDLE_VIEW) {
        const treb_point2 centre = get_frame_centre(scene);
        set_custom_zoom(scene,
                        (treb_point2){centre.x + state->grab.x - position.x,
                                      centre.y + state->grab.y - position.y},
                        1.0);
        state->grab = position;
        return;
    }
    if (!treb_is_handle_shown(scene, handle)) return;
    position = (treb_point2){position.x + state->grab.x, position.y + state->grab.y};
    if (handle == TREB_HANDLE_PROBE) {
        treb_drag_probe(scene, treb_clamp_to_box(scene->frame, position));
    } else if (handle >= TREB_HANDLE_BASE_ARM) {
        settings->protractor_angles[handle - TREB_HANDLE_BASE_ARM] = snap_arm(scene, position);
    } else {
        const treb_point2 other = handle == TREB_HANDLE_VERTEX
                                      ? (treb_point2){0}
                                      : settings->tape_ends[TREB_HANDLE_TAPE_END - handle];
        set_handle_point(settings, handle, snap_position(scene, position, other));
    }
}

/// Returns TREB_HANDLE_NONE if no handle is within reach. A tool that rests on the probe wins.
static treb_handle find_handle(const treb_measure_scene *scene, treb_point2 position) {
    treb_handle nearest = TREB_HANDLE_NONE;
    double min_distance = grab_distance;
    for (treb_handle handle = TREB_HANDLE_PROBE; handle < TREB_HANDLE_VIEW; handle++) {
        if (!treb_is_handle_shown(scene, handle)) continue;
        const double distance =
            treb_get_distance(position, treb_get_reachable_position(scene, handle));
        if (distance > min_distance + 0.5) continue;
        min_distance = distance;
        nearest = handle;
    }
    return nearest;
}

/// Returns the shot that passes closest to `position`, within `max_distance`; or NULL.
static const treb_measured_shot *find_shot(const treb_measure_scene *scene, treb_point2 position,
                                           double max_distance) {
    const treb_measured_shot *nearest = NULL;
    for (int i = 0; i < scene->shot_count; i++) {
        const treb_measured_shot *shot = &scene->shots[i];
        const double time = treb_find_nearest_time(scene, shot, position);
        const double distance =
            treb_get_distance(position, treb_get_stone_drawn_position(scene, shot, time)) -
            (shot == scene->probed ? selection_bias : 0.0);
        if (distance >= max_distance) continue;
        max_distance = distance;
        nearest = shot;
    }
    return nearest;
}

void treb_press_scene(treb_measure_scene *scene, treb_measure_state *state, treb_point2 position) {
    state->grabbed = find_handle(scene, position);
    // The whole flight is in view already, so there a press never pans.
    const bool can_pan = scene->settings.zoom != TREB_ZOOM_FLIGHT;
    const treb_measured_shot *shot = find_shot(scene, position, can_pan ? grab_distance : INFINITY);
    const bool is_other_shot = state->grabbed == TREB_HANDLE_PROBE && shot && shot != scene->probed;
    if (state->grabbed != TREB_HANDLE_NONE && !is_other_shot) {
        const treb_point2 handle = treb_get_reachable_position(scene, state->grabbed);
        state->grab = (treb_point2){handle.x - position.x, handle.y - position.y};
    } else if (shot) {
        // Selecting can change the layout, which `position` refers to.
        const treb_point2 point = treb_unproject_position(scene, position);
        state->grabbed = TREB_HANDLE_PROBE;
        state->grab = (treb_point2){0};
        treb_select_shot(scene, shot);
        treb_drag_probe(scene, treb_project_point(scene, point));
    } else if (can_pan) {
        state->grabbed = TREB_HANDLE_VIEW;
        state->grab = position;
    }
}

/// Moves `value` by `count` of `step`, to a multiple of `step`.
static double step_value(double value, double count, double step) {
    return count == 0.0 ? value : step * (round(value / step) + count);
}

void treb_nudge_handle(treb_measure_scene *scene, treb_handle handle, treb_point2 steps) {
    treb_measure_settings *settings = &scene->settings;
    if (handle == TREB_HANDLE_PROBE) {
        const double fine_interval = fmax(scene->dot_interval / 10.0, 0.001);
        if (steps.x != 0.0) treb_step_probe(scene, (int)steps.x, scene->dot_interval);
        if (steps.y != 0.0) treb_step_probe(scene, (int)-steps.y, fine_interval);
    } else if (handle >= TREB_HANDLE_BASE_ARM) {
        double *angle = &settings->protractor_angles[handle - TREB_HANDLE_BASE_ARM];
        *angle = remainder(step_value(*angle, -steps.x - steps.y, 1.0), 360.0);
        return;
    } else {
        const double step = get_round_length(scene, 3.0);
        const treb_point2 from = handle == TREB_HANDLE_VERTEX
                                     ? settings->protractor_vertex
                                     : settings->tape_ends[handle - TREB_HANDLE_TAPE_START];
        const treb_point2 to = {step_value(from.x, steps.x, step),
                                step_value(from.y, -steps.y, step)};
        set_handle_point(settings, handle, (snap_point){to, 0.0});
    }
    treb_scroll_to_handle(scene, handle);
}

void treb_move_handle_to_probe(treb_measure_scene *scene, treb_handle handle) {
    treb_measure_settings *settings = &scene->settings;
    if (!scene->probed || handle == TREB_HANDLE_PROBE) return;
    const snap_point probe = make_path_point(scene->probed, scene->probe_time);
    if (handle < TREB_HANDLE_BASE_ARM) {
        set_handle_point(settings, handle, probe);
        return;
    }
    const treb_point2 vertex = settings->protractor_vertex;
    settings->protractor_angles[handle - TREB_HANDLE_BASE_ARM] =
        treb_get_distance(vertex, probe.point) * scene->scale < 1.0
            ? probe.tangent_angle
            : get_direction_angle(probe.point.x - vertex.x, probe.point.y - vertex.y);
}

/// Returns the landmark `anchor` of the probed shot if it is in view. Otherwise returns a point
/// that is `fraction` of the way across the frame.
static snap_point choose_initial_point(const treb_measure_scene *scene, treb_probe_anchor anchor,
                                       double fraction) {
    const treb_measured_shot *shot = scene->probed;
    const double time = shot ? treb_get_landmark_time(&shot->trajectory, anchor) : NAN;
    if (!isnan(time) &&
        treb_box_contains(scene->frame, treb_get_stone_drawn_position(scene, shot, time)))
        return make_path_point(shot, time);
    const treb_box2 frame = scene->frame;
    const treb_point2 position = {frame.min.x + fraction * (frame.max.x - frame.min.x),
                                  get_frame_centre(scene).y};
    return snap_position(scene, position, (treb_point2){0});
}

void treb_set_measure_option(treb_measure_scene *scene, treb_measure_option option, bool is_shown) {
    treb_measure_settings *settings = &scene->settings;
    if (is_shown == treb_is_option_shown(settings, option)) return;
    settings->toggled_options ^= 1U << option;
    if (is_shown && option == TREB_SHOW_TAPE) {
        settings->tape_ends[0] = treb_box_contains(scene->frame, scene->origin)
                                     ? (treb_point2){0}
                                     : choose_initial_point(scene, TREB_ANCHOR_RELEASE, 0.3).point;
        settings->tape_ends[1] = choose_initial_point(scene, TREB_ANCHOR_END, 0.8).point;
    } else if (is_shown && option == TREB_SHOW_PROTRACTOR) {
        const snap_point vertex = choose_initial_point(scene, TREB_ANCHOR_RELEASE, 0.4);
        set_handle_point(settings, TREB_HANDLE_VERTEX, vertex);
        settings->protractor_angles[0] = 0.0;
        settings->protractor_angles[1] = vertex.tangent_angle != 0.0 ? vertex.tangent_angle : 45.0;
    }
}
