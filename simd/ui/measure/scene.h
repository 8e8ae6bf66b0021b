// The shots that one viewer may measure now, with that viewer's settings. This is the only module
// of the measuring view that reads the room, so it alone keeps a hidden prediction out.
#pragma once

#include "document/plot/clip.h"
#include "ui/viewer.h"

enum {
    TREB_VACUUM_ID = TREB_PREDICTION_ID + 1
};

typedef struct treb_measured_shot {
    int id;       ///< Of a kept shot; or TREB_PREDICTION_ID or TREB_VACUUM_ID.
    bool is_live; ///< In the air: `trajectory` ends at the present tick, and `outcome` is unset.
    treb_outcome outcome;
    treb_config config;
    treb_trajectory trajectory;
} treb_measured_shot;

/// Holds no pointer to the room, so a worker may use it.
typedef struct treb_measure_scene {
    treb_measure_settings settings;
    treb_unit_system units;
    treb_point2 size;     ///< Of the plot, in drawing units.
    treb_machine machine; ///< The room's present machine.
    const treb_world *world;
    treb_breaches breaches;
    double target_distance; ///< 0 for none [m].
    bool hides_prediction, withholds_kept_shots;
    uint32_t selection_version; ///< The value that makes a selection in `settings` current.
    treb_box2 predicted_bounds; ///< Empty unless the prediction may be shown [m].
    /// Kept shots from the oldest, any live shot, and then any prediction and vacuum parabola.
    treb_measured_shot shots[TREB_VACUUM_ID + 1];
    int shot_count;
    const treb_measured_shot *selected; ///< Never the vacuum parabola; NULL if there is no shot.
    const treb_measured_shot *probed;   ///< `selected`, or its vacuum parabola.
    double probe_time;                  ///< From the trigger [s].

    // Set by treb_lay_out_scene().
    treb_box2 frame;         ///< The area between the axes, in drawing units.
    treb_point2 origin;      ///< The position of x = y = 0, in drawing units.
    double scale;            ///< On both axes [drawing units/m].
    double grid_step;        ///< [m]
    double dot_interval;     ///< [s]
    double min_dot_interval; ///< Below this, dots would overlap [s].
} treb_measure_scene;

/// On the main thread: fills a zeroed `*scene` from the room of `viewer`.
void treb_gather_scene(treb_measure_scene *scene, const treb_viewer *viewer);

/// On any thread, once: traces the live shot, and calls treb_update_selection().
void treb_complete_scene(treb_measure_scene *scene);

/// Sets `selected`, `probed`, `probe_time` and the vacuum parabola from `scene->settings`.
void treb_update_selection(treb_measure_scene *scene);

/// Returns the newest fired shot, or else the prediction, or else NULL.
const treb_measured_shot *treb_find_default_shot(const treb_measure_scene *scene);

/// Returns the time of the landmark `anchor` from the trigger; NaN if `trajectory` has none [s].
double treb_get_landmark_time(const treb_trajectory *trajectory, treb_probe_anchor anchor);

/// Returns the time from the trigger at which the displayed t is 0: the release, if any [s].
static inline double treb_get_time_origin(const treb_trajectory *trajectory) {
    return isnan(trajectory->release_time) ? 0.0 : trajectory->release_time;
}

/// Returns the bounds of the nodes of `trajectory`, or of only those of its launch [m].
treb_box2 treb_get_trajectory_bounds(const treb_trajectory *trajectory, bool is_launch_only);

/// Returns the machine to draw: that of the selected shot, or else the room's.
static inline const treb_machine *treb_get_drawn_machine(const treb_measure_scene *scene) {
    return scene->selected ? &scene->selected->trajectory.machine : &scene->machine;
}
