#include "ui/measure/scene.h"

#include "engine/config/scatter.h"
#include "format/design_diff.h"
#include "room/recording_cache.h"

#include <limits.h>
#include <stdlib.h>

static const treb_point2 default_size = {TREB_PLOT_WIDTH, 260.0};

static bool has_same_inputs(const treb_kept_shot *a, const treb_kept_shot *b) {
    return a->breaches == b->breaches && treb_config_equals(&a->config, &b->config);
}

/// Returns the room's cached trace of `shot`; NULL if `shot` cannot be simulated.
static const treb_traced_shot *load_trace(treb_room *room, const treb_kept_shot *shot) {
    treb_traced_shot **slot = &room->kept.traces[shot->id];
    if (*slot && has_same_inputs(&(*slot)->inputs, shot)) return *slot;
    free(*slot);
    treb_recording *recording =
        treb_room_record_shot(room, &shot->config, shot->breaches, INT_MAX, &(treb_problem){0});
    treb_traced_shot *trace = *slot = recording ? calloc(1, sizeof *trace) : NULL;
    if (trace) {
        trace->inputs = *shot;
        trace->outcome = recording->result.outcome;
        trace->trajectory.machine = recording->machine;
        trace->trajectory.end_time = recording->result.end_time;
        treb_trace_trajectory(&trace->trajectory);
    }
    treb_recording_release(recording);
    return trace;
}

static void add_traced_shot(treb_measure_scene *scene, const treb_traced_shot *trace) {
    if (!trace) return;
    scene->shots[scene->shot_count++] = (treb_measured_shot){
        trace->inputs.id, false, trace->outcome, trace->inputs.config, trace->trajectory};
}

/// Copies nothing from the recording of the shot in the air but its machine.
static void add_live_shot(treb_measure_scene *scene, const treb_room *room, int id) {
    treb_measured_shot *shot = &scene->shots[scene->shot_count++];
    shot->id = id;
    shot->is_live = true;
    shot->config = room->shot.config;
    shot->trajectory.machine = room->shot.recording->machine;
    shot->trajectory.end_time = (double)treb_room_get_tick(room) / TREB_TICK_RATE;
}

static void add_prediction(treb_measure_scene *scene, treb_room *room, const treb_kept_list *list) {
    const treb_kept_shot inputs = {TREB_PREDICTION_ID, treb_remove_scatter(&room->config),
                                   room->prediction_breaches};
    const treb_traced_shot *trace = load_trace(room, &inputs);
    if (trace) scene->predicted_bounds = treb_get_trajectory_bounds(&trace->trajectory, false);
    for (int i = 0; i < list->count; i++) {
        if (has_same_inputs(&list->shots[i], &inputs)) return;
    }
    add_traced_shot(scene, trace);
}

/// Returns whether pupils are guessing where a shot of `room` will land.
static bool is_guessing(const treb_room *room) {
    const treb_classroom *classroom = treb_get_classroom(room->group);
    return classroom && !room->owner &&
           (classroom->guessing_phase == TREB_GUESSING_OPEN ||
            classroom->guessing_phase == TREB_GUESSING_CLOSED);
}

static double get_target_distance(const treb_room *room, const treb_rules *rules) {
    const treb_target *target = treb_room_get_target(room, &room->config);
    if (target) return hypot(target->centre.x, target->centre.z);
    return treb_room_get_level(room) ? treb_lesson_get_goal_distance(room->lesson) : rules->goal;
}

void treb_gather_scene(treb_measure_scene *scene, const treb_viewer *viewer) {
    treb_room *room = viewer->principal->room;
    const treb_rules rules = treb_room_get_rules(room);
    const bool is_projector = viewer->principal->role == TREB_ROLE_PROJECTOR;
    scene->settings = is_projector ? room->kept.presented : viewer->measure.settings;
    scene->units = viewer->view.units;
    scene->size = viewer->measure.size.x > 0.0 ? viewer->measure.size : default_size;
    scene->machine = room->prediction->machine;
    scene->world = room->world;
    scene->breaches = treb_room_get_breaches(room);
    scene->target_distance = get_target_distance(room, &rules);
    scene->hides_prediction = rules.hides_prediction || room->shot.is_redacted;
    scene->withholds_kept_shots = is_guessing(room);
    scene->selection_version = room->shot.id + 1;
    scene->predicted_bounds = TREB_EMPTY_BOX;

    // The live shot takes the id that it will be kept under.
    const bool is_in_flight = treb_room_is_in_flight(room);
    treb_kept_list list = room->kept.list;
    if (is_in_flight) treb_kept_list_add(&list, &room->shot.config, room->shot.breaches);
    for (int i = 0; i < list.count - is_in_flight && !scene->withholds_kept_shots; i++) {
        add_traced_shot(scene, load_trace(room, &list.shots[i]));
    }
    if (is_in_flight) add_live_shot(scene, room, list.shots[list.count - 1].id);
    if (!scene->hides_prediction && treb_is_option_shown(&scene->settings, TREB_SHOW_PREDICTION))
        add_prediction(scene, room, &list);
    treb_room_mark_used(room);
}

/// Returns NULL if `scene` has no shot with `id`.
static const treb_measured_shot *find_measured_shot(const treb_measure_scene *scene, int id) {
    for (int i = 0; i < scene->shot_count; i++) {
        if (scene->shots[i].id == id) return &scene->shots[i];
    }
    return NULL;
}

double treb_get_landmark_time(const treb_trajectory *trajectory, treb_probe_anchor anchor) {
    if (anchor == TREB_ANCHOR_APEX) return trajectory->apex_time;
    if (anchor == TREB_ANCHOR_RELEASE) return trajectory->release_time;
    return anchor == TREB_ANCHOR_END ? trajectory->end_time : 0.0;
}

const treb_measured_shot *treb_find_default_shot(const treb_measure_scene *scene) {
    for (int i = scene->shot_count - 1; i >= 0; i--) {
        if (scene->shots[i].id < TREB_PREDICTION_ID) return &scene->shots[i];
    }
    return find_measured_shot(scene, TREB_PREDICTION_ID);
}

/// A live shot has no parabola, which would show about where it lands.
static const treb_measured_shot *add_vacuum_shot(treb_measure_scene *scene) {
    const treb_measured_shot *selected = scene->selected;
    if (!treb_is_option_shown(&scene->settings, TREB_SHOW_VACUUM) || selected->is_live ||
        isnan(selected->trajectory.release_time))
        return NULL;
    treb_measured_shot *vacuum = &scene->shots[scene->shot_count++];
    *vacuum = *selected;
    vacuum->id = TREB_VACUUM_ID;
    treb_remove_trajectory_drag(&vacuum->trajectory);
    return vacuum;
}

void treb_update_selection(treb_measure_scene *scene) {
    const treb_measure_settings *settings = &scene->settings;
    if (find_measured_shot(scene, TREB_VACUUM_ID)) scene->shot_count--;
    const bool is_current = settings->selection_version == scene->selection_version;
    const treb_measured_shot *chosen =
        is_current ? find_measured_shot(scene, settings->selected_id) : NULL;
    scene->selected = scene->probed = chosen ? chosen : treb_find_default_shot(scene);
    if (!scene->selected) return;
    const treb_measured_shot *vacuum = add_vacuum_shot(scene);
    if (chosen && vacuum && settings->is_on_vacuum) scene->probed = vacuum;

    // The probe follows a live shot until it is moved.
    const treb_trajectory *trajectory = &scene->probed->trajectory;
    double time = settings->anchor == TREB_ANCHOR_TIME
                      ? treb_get_time_origin(trajectory) + settings->probe_time
                      : treb_get_landmark_time(trajectory, settings->anchor);
    if (isnan(time) || (scene->probed->is_live && !chosen)) time = trajectory->end_time;
    scene->probe_time = treb_clamp(time, 0.0, trajectory->end_time);
}

void treb_complete_scene(treb_measure_scene *scene) {
    for (int i = 0; i < scene->shot_count; i++) {
        if (scene->shots[i].is_live) treb_trace_trajectory(&scene->shots[i].trajectory);
    }
    treb_update_selection(scene);
}

treb_box2 treb_get_trajectory_bounds(const treb_trajectory *trajectory, bool is_launch_only) {
    treb_box2 bounds = TREB_EMPTY_BOX;
    for (int i = 0; i < (is_launch_only ? TREB_LAUNCH_NODE_COUNT : trajectory->node_count); i++) {
        const treb_trajectory_node *node = &trajectory->nodes[i];
        bounds = treb_extend_box(bounds, (treb_point2){node->x, node->y});
    }
    return bounds;
}
