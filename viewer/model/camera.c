#include "model/camera.h"

static view_camera_mode get_default_mode(const view_camera *camera) {
    return camera->reduced_motion || camera->is_overview ? VIEW_MODE_WIDE : VIEW_MODE_TREBUCHET;
}

view_camera view_camera_create(bool reduced_motion) {
    view_camera camera = {.reduced_motion = reduced_motion, .zoom = 1.0F, .blend_progress = 1.0F};
    camera.mode = get_default_mode(&camera);
    return camera;
}

const char *view_camera_get_label(const view_camera *camera, const cJSON *tuning) {
    static const char *const keys[VIEW_MODE_COUNT] = {"chase", "wide", "trebuchet"};
    return treb_json_get_string(treb_json_get_member(tuning, "view_names"), keys[camera->mode]);
}

void view_camera_set_overview(view_camera *camera, bool is_overview) {
    if (is_overview == camera->is_overview) return;
    camera->is_overview = is_overview;
    camera->mode = get_default_mode(camera);
}

void view_camera_cycle_mode(view_camera *camera) {
    camera->mode = (camera->mode + 1) % VIEW_MODE_COUNT;
    camera->is_mode_manual = true;
    camera->zoom = 1.0F;
}

void view_camera_follow_stone(view_camera *camera) {
    camera->mode = camera->reduced_motion ? VIEW_MODE_WIDE : VIEW_MODE_CHASE;
    camera->zoom = 1.0F;
}

void view_camera_orbit(view_camera *camera, const cJSON *tuning, float delta_x, float delta_y) {
    if (!camera->has_pose || camera->mode != VIEW_MODE_TREBUCHET) return;
    camera->was_dragged = true;
    const float angle_per_pixel = view_get_tuning_value(tuning, "turn_per_pixel");
    const float max_pitch = view_get_tuning_value(tuning, "steepest_orbit");
    camera->yaw += angle_per_pixel * delta_x;
    camera->pitch = glm_clamp(camera->pitch + angle_per_pixel * delta_y, 0.0F, max_pitch);
}

void view_camera_zoom(view_camera *camera, const cJSON *tuning, float notches) {
    view_camera_scale_zoom(camera, tuning,
                           expf(view_get_tuning_value(tuning, "zoom_per_notch") * notches));
}

void view_camera_scale_zoom(view_camera *camera, const cJSON *tuning, float factor) {
    if (!camera->has_pose) return;
    camera->zoom = glm_clamp(camera->zoom * factor, view_get_tuning_value(tuning, "least_zoom"),
                             view_get_tuning_value(tuning, "most_zoom"));
}

static view_pose make_pose(const treb_camera_pose *source) {
    return (view_pose){view_make_vec3(source->eye), view_make_vec3(source->target),
                       source->half_width, source->half_height};
}

static view_pose interpolate_pose(view_pose from, view_pose to, float fraction) {
    return (view_pose){
        .eye = glms_vec3_lerp(from.eye, to.eye, fraction),
        .target = glms_vec3_lerp(from.target, to.target, fraction),
        .half_width = glm_lerp(from.half_width, to.half_width, fraction),
        .half_height = glm_lerp(from.half_height, to.half_height, fraction),
    };
}

/// Returns `pose`, translated by the displacement from `from` to `to`.
static view_pose translate_pose(view_pose pose, view_pose from, view_pose to) {
    pose.eye = glms_vec3_add(pose.eye, glms_vec3_sub(to.eye, from.eye));
    pose.target = glms_vec3_add(pose.target, glms_vec3_sub(to.target, from.target));
    return pose;
}

/// Interpolates from `from` to `to` on a raised arc, which clears obstacles between them.
static view_pose interpolate_arc(view_pose from, view_pose to, float progress, float arc_height) {
    view_pose pose = interpolate_pose(from, to, glm_smooth(progress));
    const float excess_distance =
        glms_vec3_distance(from.eye, to.eye) - glms_vec3_distance(to.eye, to.target);
    const float height = arc_height * fmaxf(excess_distance, 0.0F) * sinf(GLM_PIf * progress);
    pose.eye.y += height;
    pose.target.y += height;
    return pose;
}

/// Rotates `pose.eye` about the target. Pitch is never negative, so the eye clears the camp.
static view_pose apply_orbit(const view_camera *camera, const cJSON *tuning, view_pose pose) {
    const vec3s offset = glms_vec3_sub(pose.eye, pose.target);
    const double drift_phase = view_get_tuning_value(tuning, "drift_rate") * camera->drift_time;
    const float drift =
        view_get_tuning_value(tuning, "drift_angle") * (float)(1.0 - cos(drift_phase));
    const float yaw = atan2f(offset.z, offset.x) + camera->yaw + drift;
    const float pitch = atan2f(offset.y, hypotf(offset.x, offset.z)) + camera->pitch;
    const vec3s direction = {{cosf(pitch) * cosf(yaw), sinf(pitch), cosf(pitch) * sinf(yaw)}};
    pose.eye = glms_vec3_muladds(direction, glms_vec3_norm(offset), pose.target);
    return pose;
}

static view_pose get_goal_pose(const view_camera *camera, const cJSON *tuning,
                               const view_render_state *state, bool is_close_up) {
    view_pose goal = make_pose(&state->constants.machine_view);
    if (is_close_up) {
        goal = make_pose(&state->constants.release_view);
    } else if (camera->mode == VIEW_MODE_WIDE) {
        goal = make_pose(&state->constants.wide_view);
    } else if (camera->mode == VIEW_MODE_TREBUCHET) {
        goal = apply_orbit(camera, tuning, goal);
    } else {
        // Impact shake displaces `chase_target`, but not `stone`.
        const bool suppresses_shake =
            camera->reduced_motion && state->is_released && state->time_since_end > 0.0;
        goal.eye = view_make_vec3(state->frame.chase_eye);
        goal.target =
            view_make_vec3(suppresses_shake ? state->frame.stone : state->frame.chase_target);
    }
    goal.half_width /= camera->zoom;
    goal.half_height /= camera->zoom;
    return goal;
}

static void update_mode(view_camera *camera, const view_render_state *state) {
    if (camera->was_fired && !state->is_fired) {
        if (camera->mode != VIEW_MODE_WIDE) camera->mode = get_default_mode(camera);
        camera->is_mode_manual = false;
    }
    camera->was_fired = state->is_fired;
    if (state->is_released && !camera->is_mode_manual && camera->mode == VIEW_MODE_TREBUCHET)
        view_camera_follow_stone(camera);
}

/// Stores the subject of `state` in `camera->subject`, and returns whether the subject changed.
static bool update_subject(view_camera *camera, const view_render_state *state, bool is_close_up) {
    const view_camera_subject previous = camera->subject;
    const float end_time = state->is_fired ? state->constants.end_time : 0.0F;
    view_camera_subject *subject = &camera->subject;
    *subject = (view_camera_subject){(int)camera->mode, state->constants.shot, end_time};
    if (is_close_up) *subject = (view_camera_subject){.mode = -1};
    return subject->mode != previous.mode || subject->shot != previous.shot ||
           subject->end_time != previous.end_time;
}

view_pose view_camera_advance(view_camera *camera, const cJSON *tuning,
                              const view_render_state *state, bool is_close_up, double seconds) {
    const bool was_showing_launch = camera->was_fired && camera->mode == VIEW_MODE_TREBUCHET;
    update_mode(camera, state);
    const bool starts_chase = was_showing_launch && camera->mode == VIEW_MODE_CHASE;
    if (!camera->was_dragged && !camera->reduced_motion && !state->is_fired)
        camera->drift_time += seconds;

    const view_pose goal = get_goal_pose(camera, tuning, state, is_close_up);
    if (update_subject(camera, state, is_close_up) && camera->has_pose) {
        camera->blend_from = camera->pose;
        camera->last_goal = starts_chase ? camera->last_chase_pose : goal;
        camera->blend_progress = 0.0F;
    }
    camera->last_chase_pose.eye = view_make_vec3(state->frame.chase_eye);
    camera->last_chase_pose.target = view_make_vec3(state->frame.chase_target);
    const char *duration_key = camera->reduced_motion ? "gentle_blend_seconds" : "blend_seconds";
    camera->blend_progress += (float)seconds / view_get_tuning_value(tuning, duration_key);

    if (camera->blend_progress < 1.0F) {
        camera->blend_from = translate_pose(camera->blend_from, camera->last_goal, goal);
        camera->last_goal = goal;
        const float arc_height = view_get_tuning_value(tuning, "hop");
        camera->pose =
            interpolate_arc(camera->blend_from, goal, camera->blend_progress, arc_height);
    } else if (camera->has_pose && (!state->is_fired || camera->reduced_motion)) {
        // Smooths the steps that edits cause in a loaded machine's poses, and all reduced motion.
        const double decay = exp(-seconds / view_get_tuning_value(tuning, "settle_seconds"));
        camera->pose = interpolate_pose(camera->pose, goal, (float)(1.0 - decay));
    } else {
        camera->pose = goal;
    }
    camera->has_pose = true;
    return camera->pose;
}
