// Selects one of the daemon's camera poses, and adds orbit, zoom and blending between poses.
// Each `tuning` argument is `hello.feel`.
#pragma once

#include "model/player.h"
#include "model/projection.h"

typedef enum view_camera_mode {
    VIEW_MODE_CHASE,
    VIEW_MODE_WIDE,
    VIEW_MODE_TREBUCHET,
    VIEW_MODE_COUNT
} view_camera_mode;

/// Identifies what the camera shows. A change in any field starts a blend.
typedef struct view_camera_subject {
    int mode;       ///< A view_camera_mode, or −1 for the release close-up.
    float shot;     ///< The shot's number.
    float end_time; ///< Changes when a redacted shot's end is revealed [s].
} view_camera_subject;

typedef struct view_camera {
    view_camera_mode mode;
    bool reduced_motion;
    bool is_overview;
    bool is_mode_manual; ///< The user has selected `mode` since the last reload.
    float yaw, pitch, zoom;
    bool was_dragged;
    double drift_time; ///< Duration of the idle orbit, which the first drag stops [s].
    bool was_fired;

    bool has_pose;
    view_pose pose; ///< The last result of view_camera_advance().
    view_camera_subject subject;
    view_pose blend_from; ///< Start pose of the blend; translated as the goal moves.
    view_pose last_goal;
    view_pose last_chase_pose; ///< Lets a blend include the motion in the frame of release.
    float blend_progress;      ///< 0…1
} view_camera;

view_camera view_camera_create(bool reduced_motion);

/// Returns the label of `camera->mode` in `tuning`.
const char *view_camera_get_label(const view_camera *camera, const cJSON *tuning);

/// If `is_overview`, the default mode is the wide view, in which guesses are placed.
void view_camera_set_overview(view_camera *camera, bool is_overview);

void view_camera_cycle_mode(view_camera *camera);
void view_camera_follow_stone(view_camera *camera);

/// Applies a drag [window units]. Has an effect only in VIEW_MODE_TREBUCHET.
void view_camera_orbit(view_camera *camera, const cJSON *tuning, float delta_x, float delta_y);

/// `notches` is the wheel's rotation; positive zooms in.
void view_camera_zoom(view_camera *camera, const cJSON *tuning, float notches);

/// As view_camera_zoom(), by a `factor` that is above 1 to zoom in.
void view_camera_scale_zoom(view_camera *camera, const cJSON *tuning, float factor);

/// Advances by `seconds` and returns the pose. `is_close_up` selects the release view.
view_pose view_camera_advance(view_camera *camera, const cJSON *tuning,
                              const view_render_state *state, bool is_close_up, double seconds);
