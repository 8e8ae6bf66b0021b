// One shot of a batch: its state, and the events that move it from phase to phase.
#pragma once

#include "engine/batch/flight_batch.h"
#include "engine/launch.h"

typedef enum treb_batch_mode {
    TREB_BATCH_THROW,
    TREB_BATCH_TRACK_LOADS,  ///< Also tracks the peak loads after release.
    TREB_BATCH_ESTIMATE_PIN, ///< Never releases; estimates the best pin angle.
    TREB_BATCH_RELEASE_ONLY, ///< Stops at release.
} treb_batch_mode;

typedef enum treb_batch_phase {
    TREB_BATCH_PHASE_TROUGH = TREB_KERNEL_TROUGH,
    TREB_BATCH_PHASE_SLING = TREB_KERNEL_SLING,
    TREB_BATCH_PHASE_SLACK = TREB_KERNEL_SLACK,
    TREB_BATCH_PHASE_UNLOADED = TREB_KERNEL_UNLOADED,
    TREB_BATCH_PHASE_FLIGHT = TREB_KERNEL_PHASE_COUNT,
    TREB_BATCH_PHASE_FINISHED,
} treb_batch_phase;

typedef struct treb_batch_shot {
    treb_throw result;
    treb_kernel_launch launch; ///< `statistics` holds the peak loads and the pin estimate.
    treb_batch_flight flight;
    treb_machine machine; ///< See treb_machine_assemble_dynamics().

    treb_batch_phase phase;
    double liftoff_time; ///< [s]
    bool stops_at_slack; ///< If the sling goes slack, finish with NaN in `result`.
    double slack_time;   ///< Time of the first slack event, or NaN [s].
    double whip_angle;   ///< In TREB_BATCH_PHASE_SLACK, within π of the unwrapped ψ − θ [rad].
    // At release.
    double release_distance, release_height; ///< [m]
    double min_tension; ///< Before release, and only with TREB_BATCH_TRACK_LOADS [N].
    /// ESTIMATE_PIN's `best_range` and `best_angle` at `slack_time`, when the estimate restarts.
    double clean_range, clean_angle;
    int last_load_step; ///< The end of TREB_BATCH_PHASE_UNLOADED, once the flight has ended.
    treb_kernel_launch liftoff_state; ///< Saved only by ESTIMATE_PIN.
    /// The start of the step in which the lowest pin since `liftoff_state` released. Any higher pin
    /// shares the launch up to there. Saved only if `is_restarted`.
    treb_kernel_launch checkpoint;
    bool is_restarted; ///< treb_batch_shot_restart() has been called.
} treb_batch_shot;

/// Adds to the step count each step that has ended by `control.time`.
void treb_count_completed_steps(treb_kernel_launch *launch);

void treb_batch_shot_record_liftoff(treb_batch_mode mode, treb_batch_shot *shot, double time,
                                    double whip_angle);

void treb_batch_shot_record_release(treb_batch_mode mode, treb_batch_shot *shot,
                                    const treb_evaluated_state *current);

/// Returns when an ESTIMATE_PIN shot with a slack sling ends [s]; NaN for any other shot.
double treb_batch_shot_get_estimate_deadline(treb_batch_mode mode, const treb_batch_shot *shot);

/// Call after each scalar step, once the sling has gone slack at `slack_time`.
void treb_batch_shot_record_slack(treb_batch_mode mode, treb_batch_shot *shot, double slack_time);

double treb_batch_shot_get_launch_pin(treb_batch_mode mode, const treb_batch_shot *shot);

/// Applies a lift-off, a release or a contact's opening to `shot`, or returns false if another
/// event is earlier.
bool treb_batch_shot_apply_event(treb_batch_mode mode, treb_batch_shot *shot,
                                 const treb_kernel_event *event);

void treb_batch_shot_record_landing(treb_batch_mode mode, treb_batch_shot *shot);

/// Returns the result of the finished `shot`, whose status is TREB_OK, with no `hash`. The loads
/// need TREB_BATCH_TRACK_LOADS, and are otherwise NaN. So is `apex`, unless `finds_apex` is set.
treb_result treb_batch_shot_get_result(treb_batch_mode mode, const treb_batch_shot *shot,
                                       bool finds_apex);

/// Turns the newly added `shot` into a dry fire, which swings for `duration` [s] with no stone.
/// Requires TREB_BATCH_TRACK_LOADS.
void treb_batch_shot_remove_stone(treb_batch_shot *shot, double duration);

/// Restores `shot` to `checkpoint` or `liftoff_state` with `pin_angle` [°], and sets
/// `stops_at_slack`. Requires an ESTIMATE_PIN pass that lifted off before any slack, and the
/// batch's mode now TREB_BATCH_THROW.
void treb_batch_shot_restart(treb_batch_shot *shot, double pin_angle);

/// Returns a throw with outcome NO_RELEASE and NaN in each measured field.
static inline treb_throw treb_make_empty_throw(treb_status status, double pin_angle) {
    static_assert(offsetof(treb_throw, range) + 6 * sizeof(double) == sizeof(treb_throw), "6 NaNs");
    return (treb_throw){status, TREB_OUTCOME_NO_RELEASE, pin_angle, NAN, NAN, NAN, NAN, NAN, NAN};
}
