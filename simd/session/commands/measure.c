#include "session/commands/measure.h"

#include "ui/measure/input.h"
#include "ui/measure/names.h"
#include "ui/measure/probe.h"
#include "ui/measure/readouts.h"
#include "ui/measure/shot_labels.h"

#include <stdlib.h>

// In drawing units.
static const treb_box2 size_limits = {{200.0, 120.0}, {2400.0, 1600.0}};
static const double max_coordinate = 1e5;

static const double max_step_count = 1000.0;
static const treb_param time_param = {.key = "time", .unit = "s", .limits = {-3600.0, 3600.0}};

/// One command in progress. It changes only `scene` and `state`, which are copies.
typedef struct measure_edit {
    treb_command_context *context;
    treb_measure_scene scene;
    treb_measure_state state;
} measure_edit;

static bool has_field(const treb_command_context *context, const char *field) {
    return treb_json_get_member(context->json, field) != NULL;
}

/// Reads the required `field`, a list of two numbers of magnitude `max` or less.
static bool read_pair(treb_command_context *context, const char *field, double max,
                      treb_point2 *pair) {
    const cJSON *list = treb_json_get_member(context->json, field);
    *pair = (treb_point2){cJSON_GetNumberValue(cJSON_GetArrayItem(list, 0)),
                          cJSON_GetNumberValue(cJSON_GetArrayItem(list, 1))};
    return (cJSON_IsArray(list) && cJSON_GetArraySize(list) == 2 && fabs(pair->x) <= max &&
            fabs(pair->y) <= max) ||
           TREB_FAIL(&context->problem, TREB_ERR_VALUE,
                     "{1} must be a list of two numbers from -{2} to {2}.", TREB_TEXT(field),
                     TREB_INTEGER(max));
}

/// Returns the index in `names` of the required `field`, or fails and returns −1.
static int read_name(treb_command_context *context, const char *field, const char *const *names,
                     int count) {
    treb_message list = TREB_LIST(", ", ", ");
    for (int i = 0; i < count; i++) {
        if (treb_json_member_equals(context->json, field, names[i])) return i;
        treb_message_append(&list, TREB_TEXT(names[i]));
    }
    TREB_FAIL(&context->problem, TREB_ERR_VALUE, "{1} must be one of these: {2}.", TREB_TEXT(field),
              TREB_NESTED(list));
    return -1;
}

static bool check_probe(measure_edit *edit) {
    return edit->scene.probed ||
           TREB_FAIL(&edit->context->problem, TREB_ERR_VALUE, "There is no shot to measure yet.");
}

static bool apply_option(measure_edit *edit, const char *field) {
    const int option =
        read_name(edit->context, field, treb_measure_option_names, TREB_MEASURE_OPTION_COUNT);
    if (option < 0) return false;
    treb_set_measure_option(&edit->scene, (treb_measure_option)option, field[0] == 's');
    return true;
}

static bool apply_interval(measure_edit *edit, const char *field) {
    return treb_command_read_number(edit->context, field, 100.0,
                                    &edit->scene.settings.dot_interval);
}

/// Zooming to the machine brings the probe along, to the release.
static bool apply_zoom(measure_edit *edit, const char *field) {
    treb_measure_scene *scene = &edit->scene;
    const int zoom = read_name(edit->context, field, treb_zoom_names, TREB_COUNT(treb_zoom_names));
    if (zoom < 0) return false;
    scene->settings.zoom = (treb_zoom_mode)zoom;
    treb_lay_out_scene(scene);
    if (scene->probed && !scene->probed->is_live &&
        !treb_box_contains(scene->frame, treb_get_handle_position(scene, TREB_HANDLE_PROBE)))
        treb_move_probe_to_landmark(scene, TREB_ANCHOR_RELEASE);
    return true;
}

static bool apply_magnify(measure_edit *edit, const char *field) {
    treb_measure_scene *scene = &edit->scene;
    treb_point2 position = scene->probed ? treb_get_reachable_position(scene, TREB_HANDLE_PROBE)
                                         : treb_clamp_to_box(scene->frame, scene->origin);
    double factor = 1.0;
    if (!treb_command_read_number(edit->context, field, 1000.0, &factor) ||
        (has_field(edit->context, "about") &&
         !read_pair(edit->context, "about", max_coordinate, &position)))
        return false;
    treb_zoom_scene(scene, factor, position);
    return true;
}

static bool apply_shot(measure_edit *edit, const char *field) {
    for (int i = 0; i < edit->scene.shot_count; i++) {
        const treb_measured_shot *shot = &edit->scene.shots[i];
        if (!treb_json_member_equals(edit->context->json, field, treb_get_shot_key(shot->id)))
            continue;
        treb_select_shot(&edit->scene, shot);
        return true;
    }
    return TREB_FAIL(&edit->context->problem, TREB_ERR_VALUE, "The view has no shot {1}.",
                     TREB_QUOTED(treb_json_get_string(edit->context->json, field)));
}

static bool apply_landmark(measure_edit *edit, const char *field) {
    const int anchor = read_name(edit->context, field, treb_landmark_names, TREB_ANCHOR_TIME);
    if (anchor < 0 || !check_probe(edit)) return false;
    if (isnan(treb_get_landmark_time(&edit->scene.probed->trajectory, (treb_probe_anchor)anchor))) {
        return TREB_FAIL(&edit->context->problem, TREB_ERR_VALUE,
                         anchor == TREB_ANCHOR_APEX
                             ? TREB_ID("This stone has not passed an apex in flight.")
                             : TREB_ID("This stone has not been released."));
    }
    treb_move_probe_to_landmark(&edit->scene, (treb_probe_anchor)anchor);
    treb_scroll_to_handle(&edit->scene, TREB_HANDLE_PROBE);
    return true;
}

static bool apply_time(measure_edit *edit, const char *field) {
    (void)field;
    double time = 0.0;
    if (!treb_command_read_quantity(edit->context, &time_param, &time) || !check_probe(edit))
        return false;
    treb_move_probe_to_time(&edit->scene, time);
    treb_scroll_to_handle(&edit->scene, TREB_HANDLE_PROBE);
    return true;
}

/// Moves the probe with a viewer's replay of the last shot, which the plot covers.
static bool apply_replay(measure_edit *edit, const char *field) {
    treb_measure_scene *scene = &edit->scene;
    double time = 0.0;
    if (!treb_command_read_number(edit->context, field, time_param.limits.max, &time)) return false;
    const treb_measured_shot *shot = treb_find_default_shot(scene);
    if (!shot || shot->id == TREB_PREDICTION_ID) return true;
    treb_select_shot(scene, shot);
    const double resolution = pow(10.0, -treb_get_time_decimals(scene));
    treb_move_probe_to_time(
        scene, resolution * round((time - treb_get_time_origin(&shot->trajectory)) / resolution));
    return true;
}

static bool apply_step(measure_edit *edit, const char *field) {
    const double count = treb_json_get_number(edit->context->json, field);
    if (!(fabs(count) <= max_step_count && count == floor(count))) {
        return TREB_FAIL(&edit->context->problem, TREB_ERR_VALUE,
                         "step must be a whole number from -{1} to {1}.",
                         TREB_INTEGER(max_step_count));
    }
    if (!check_probe(edit)) return false;
    treb_nudge_handle(&edit->scene, TREB_HANDLE_PROBE, (treb_point2){count, 0.0});
    return true;
}

static bool apply_pointer(measure_edit *edit, const char *field) {
    treb_point2 position;
    if (!read_pair(edit->context, field, max_coordinate, &position)) return false;
    (field[0] == 'p' ? treb_press_scene : treb_drag_scene)(&edit->scene, &edit->state, position);
    return true;
}

/// A handle that is no longer shown is ignored, since its key may have been in flight.
static bool apply_handle(measure_edit *edit, const char *field) {
    treb_command_context *context = edit->context;
    const int index = read_name(context, field, treb_handle_names, TREB_COUNT(treb_handle_names));
    const bool is_nudge = has_field(context, "nudge");
    treb_point2 steps = {0};
    if (index < 0 || (is_nudge && !read_pair(context, "nudge", max_step_count, &steps)))
        return false;
    const treb_handle handle = (treb_handle)(TREB_HANDLE_PROBE + index);
    if (!treb_is_handle_shown(&edit->scene, handle)) return true;
    if (is_nudge) {
        treb_nudge_handle(&edit->scene, handle, (treb_point2){round(steps.x), round(steps.y)});
    } else {
        treb_move_handle_to_probe(&edit->scene, handle);
    }
    return true;
}

/// Applies the fields that change the viewer's settings, in the order of this table.
static bool apply_fields(measure_edit *edit) {
    static const struct {
        const char *field;
        bool (*apply)(measure_edit *edit, const char *field);
    } steps[] = {
        {"shot", apply_shot},     {"interval", apply_interval}, {"zoom", apply_zoom},
        {"show", apply_option},   {"hide", apply_option},       {"probe", apply_landmark},
        {"time", apply_time},     {"step", apply_step},         {"magnify", apply_magnify},
        {"press", apply_pointer}, {"drag", apply_pointer},      {"handle", apply_handle},
        {"replay", apply_replay},
    };
    treb_complete_scene(&edit->scene);
    for (int i = 0; i < TREB_COUNT(steps); i++) {
        if (!has_field(edit->context, steps[i].field)) continue;
        treb_lay_out_scene(&edit->scene);
        if (!steps[i].apply(edit, steps[i].field)) return false;
    }
    return true;
}

/// Removes from `list` the shots that the field `remove` names, if the command has it.
static bool read_removal(treb_command_context *context, treb_kept_list *list) {
    if (!has_field(context, "remove")) return true;
    if (!(context->requester->principal.role & TREB_ROLES_CONTROLLING))
        return TREB_FAIL(&context->problem, TREB_ERR_FORBIDDEN, "Someone else has the controls.");
    if (treb_json_member_equals(context->json, "remove", "all")) {
        list->count = 0;
        return true;
    }
    for (int id = 0; id < TREB_MAX_KEPT_SHOTS; id++) {
        if (treb_json_member_equals(context->json, "remove", treb_get_shot_key(id)) &&
            treb_kept_list_remove(list, id))
            return true;
    }
    return TREB_FAIL(&context->problem, TREB_ERR_VALUE, "The view has no shot {1}.",
                     TREB_QUOTED(treb_json_get_string(context->json, "remove")));
}

static bool edit_view(measure_edit *edit) {
    treb_command_context *context = edit->context;
    treb_room *room = context->room;
    treb_viewer *viewer = &context->requester->session->viewer;
    treb_kept_list list = room->kept.list;
    edit->state = viewer->measure;
    treb_gather_scene(&edit->scene, viewer);
    if (has_field(context, "size")) {
        if (!read_pair(context, "size", max_coordinate, &edit->state.size)) return false;
        edit->state.size = edit->scene.size = treb_clamp_to_box(size_limits, edit->state.size);
    }
    if (!apply_fields(edit) || !read_removal(context, &list)) return false;

    // The projector draws the teacher's settings in place of its own.
    viewer->measure = edit->state;
    viewer->measure.settings = edit->scene.settings;
    viewer->measure.version++;
    if (viewer->principal->role == TREB_ROLE_TEACHER) {
        room->kept.presented = edit->scene.settings;
        room->kept.presented_version++;
    }
    if (list.count != room->kept.list.count) {
        room->kept.list = list;
        treb_room_mark_changed(room, TREB_CHANGED_PAGES | TREB_CHANGED_DOCUMENT);
    }
    return true;
}

bool treb_handle_measure(treb_command_context *context) {
    measure_edit *edit = calloc(1, sizeof *edit); // Too large for the stack of WebAssembly.
    if (!edit) return treb_fail_memory(&context->problem);
    edit->context = context;
    const bool is_applied = edit_view(edit);
    free(edit);
    return is_applied;
}
