// The interface of the SIMD kernels. kernels/ is compiled once per vector width, where the types of
// the dynamics differ in size, so values cross this interface as doubles. The kernels handle
// event-free steps, lift-off, release and landing, and leave other events to the scalar code.
#pragma once

#include "engine/load_kind.h"

#include <stdbool.h>
#include <stdint.h>

enum {
    TREB_KERNEL_BATCH_SIZE = 64, ///< The maximum number of flights in one call.
    TREB_KERNEL_LAUNCH_VALUE_COUNT = 20,
    TREB_KERNEL_DYNAMICS_COUNT = 3,     ///< TREB_DYNAMICS_COUNT
    TREB_KERNEL_FLIGHT_VALUE_COUNT = 6, ///< Position and velocity.
};

typedef enum treb_kernel_phase {
    TREB_KERNEL_TROUGH, ///< Or the seat. The sling is taut in TROUGH and SLING.
    TREB_KERNEL_SLING,
    TREB_KERNEL_SLACK, ///< Only for a fixed axle, and without `tracks_peak_loads`.
    TREB_KERNEL_UNLOADED,
    TREB_KERNEL_PHASE_COUNT,
} treb_kernel_phase;

/// Applies to all launches of one call.
typedef struct treb_kernel_options {
    treb_kernel_phase phase;
    bool is_lossless;        ///< No launch has friction or damping.
    bool tracks_peak_loads;  ///< Updates the loads in `statistics`.
    bool estimates_best_pin; ///< Updates the angles and range in `statistics`.
} treb_kernel_options;

/// The values that control a launch's steps. `number` is double or treb_lane.
#define TREB_STEP_CONTROL(number)                                                     \
    struct {                                                                          \
        number time;            /* Since the trigger [s]. */                          \
        number step, last_step; /* Steps completed, and their limit. */               \
        number steps_per_second;                                                      \
        number stride, max_stride; /* Steps in the next stride, and their limit. */   \
        number pin_angle;          /* [rad] */                                        \
        number ground_height;      /* The stone is grounded below this height [m]. */ \
        number is_supported;       /* 1 while a slack stone is in its trough. */      \
        number tipping_ratio;      /* As for treb_sample_loads(). */                  \
        number min_energy;         /* The swing energy at which UNLOADED ends [J]. */ \
    }

/// The values that `tracks_peak_loads` and `estimates_best_pin` accumulate.
#define TREB_LAUNCH_STATISTICS(number)                                                        \
    struct {                                                                                  \
        number loads[TREB_LOAD_KIND_COUNT]; /* The peaks. */                                  \
        number min_tension;                 /* Valid until release [N]. */                    \
        number max_angle;                   /* Maximum ψ − θ since lift-off [rad]. */         \
        number best_range;                  /* Best vacuum range at a new `max_angle` [m]. */ \
        number best_angle;                  /* ψ − θ at `best_range` [rad]. */                \
    }

typedef struct treb_kernel_launch {
    const void *mechanism, *sling, *stone;        ///< The members of a scalar treb_model.
    double state[TREB_KERNEL_LAUNCH_VALUE_COUNT]; ///< The losses are not integrated.
    TREB_STEP_CONTROL(double) control;
    TREB_LAUNCH_STATISTICS(double) statistics;

    // The pending step, before which the kernel stopped.
    double duration;
    double event_value;        ///< The lift-off or release function at the step's end.
    bool has_only_phase_event; ///< That event, or `min_energy`, was the reason to stop.
    bool is_contact_opening;   ///< The event is instead the opening of the mechanism's contact.
} treb_kernel_launch;

/// The state of a launch at its lift-off or release.
typedef struct treb_kernel_event {
    double state[TREB_KERNEL_LAUNCH_VALUE_COUNT];
    double time_offset; ///< From the start of the pending step [s].
    bool is_taut;       ///< Tension is positive before and after lift-off.
} treb_kernel_event;

/// The values of a flight that are copied to and from lanes.
#define TREB_FLIGHT_CONTROL(number)                                                          \
    struct {                                                                                 \
        number state[TREB_KERNEL_FLIGHT_VALUE_COUNT];                                        \
        number time;             /* Since the trigger [s]. */                                \
        number step, stride_end; /* Last step ended by `time`; last step of the stride. */   \
        number steps_per_second;                                                             \
        number stride; /* [steps] */                                                         \
        /* The last start of a stride at which the stone was rising, or else its release. */ \
        number rising_state[TREB_KERNEL_FLIGHT_VALUE_COUNT], rising_time;                    \
        number ground_height; /* [m] */                                                      \
    }

/// Neither flag is set for a stone that starts below `ground_height`.
typedef struct treb_kernel_flight {
    TREB_FLIGHT_CONTROL(double);
    const void *stone; ///< A scalar treb_stone.
    bool is_airborne, has_landed;
} treb_kernel_flight;

/// The kernels for one treb_dynamics.
typedef struct treb_launch_kernels {
    /// Advances each launch until its next step may contain an event, or until `last_step`. Returns
    /// the total number of steps.
    int64_t (*integrate_launches)(treb_kernel_options options, treb_kernel_launch *const *launches,
                                  int count);
    /// Locates lift-off or release in each pending step. A `duration` of 0 gives the current state.
    void (*locate_events)(treb_kernel_options options, treb_kernel_launch *const *launches,
                          treb_kernel_event *events, int count);
} treb_launch_kernels;

typedef struct treb_kernels {
    int lane_count;
    const treb_launch_kernels *launch[TREB_KERNEL_DYNAMICS_COUNT]; ///< Indexed by treb_dynamics.
    /// Advances each flight to `ground_height`, or by `max_strides`. Returns the total strides.
    int64_t (*integrate_flights)(treb_kernel_flight *const *flights, int count, int max_strides);
} treb_kernels;

extern const treb_kernels treb_baseline_kernels, treb_avx2_kernels, treb_avx512_kernels;

/// Returns the kernels that this processor supports, widest at `rank` 0; NULL after the last.
const treb_kernels *treb_get_supported_kernels(int rank);
