// The strength, clearance and stability checks of a machine under given loads. Pure arithmetic:
// check_job.h finds the loads and the fixes, and check_text.h describes the results.
#pragma once

#include "analysis/build/clearance.h"
#include "analysis/loads/load_trace.h"

typedef enum treb_check_kind {
    TREB_CHECK_ARM,             ///< Bending stress in the net section at the axle hole [Pa].
    TREB_CHECK_HINGE_HOLE,      ///< Direct stress in the arm at the hinge hole [Pa].
    TREB_CHECK_AXLE,            ///< Bending stress at midspan [Pa].
    TREB_CHECK_HINGE_PIN,       ///< Bending stress at midspan [Pa].
    TREB_CHECK_SLING,           ///< Tension in one cord [N].
    TREB_CHECK_BOX_CLEARANCE,   ///< From the box's corner to y = 0, for any swing [m].
    TREB_CHECK_FRAME_CLEARANCE, ///< From each side of the box to a post [m].
    TREB_CHECK_ARM_CLEARANCE,   ///< From a hinged box to the arm [m].
    TREB_CHECK_TIP_CLEARANCE,   ///< From the descending tip to y = 0 [m].
    TREB_CHECK_TIPPING,         ///< The frame weight that keeps both ends of the base down [N].
    TREB_CHECK_COUNT,
} treb_check_kind;

enum {
    TREB_MAX_CHECK_INPUTS = 8,
    TREB_MAX_FIX_CHANGES = 10,
};

/// One quantity in a check's formula.
typedef struct treb_check_input {
    const char *symbol; ///< As it appears in `formula`.
    const char *key;    ///< A stable name: the parameter's key, if the input is a parameter.
    const char *unit;   ///< The base unit of `value`.
    double value;
    bool is_assumed; ///< The design leaves the input as auto or unknown.
} treb_check_input;

typedef struct treb_param_change {
    const char *key; ///< A parameter's key.
    double value;    ///< May be TREB_AUTO.
} treb_param_change;

/// The changes to a design that make a failed check pass. `change_count` is 0 if none was found.
typedef struct treb_check_fix {
    treb_param_change changes[TREB_MAX_FIX_CHANGES];
    int change_count;
    const char *stock_label; ///< The catalogue's label for the new size, or NULL if it has none.
    bool needs_other_fixes;  ///< It passes together with the other checks' fixes, but maybe not
                             ///< alone.
} treb_check_fix;

typedef struct treb_check {
    const char *name;    ///< Stable, such as "hinge_pin".
    const char *unit;    ///< The base unit of `value` and `limit`: "Pa", "N" or "m".
    const char *formula; ///< Symbols only, such as "σ = F L / (4 Z)".
    bool is_applicable;  ///< False if the machine lacks the part. The check has then passed.
    bool is_minimum;     ///< `value` must be at least `limit`; otherwise at most.
    double value, limit; ///< A stress is infinite if a hole leaves no section.
    double margin; ///< limit / value − 1, or for a minimum value / limit − 1. May be infinite.
    bool passed;
    bool is_assumed; ///< Some input, or the material behind `limit`, is assumed.
    bool is_sized;   ///< The part is auto, and has been sized to pass.
    bool has_load;   ///< False for a purely geometric check.
    treb_peak load;  ///< The governing load, with its pin angle or `is_dry_fire`.
    treb_check_input inputs[TREB_MAX_CHECK_INPUTS];
    int input_count;
    /// Set by treb_check_job. A check that passes has a fix only if another fix makes it fail.
    treb_check_fix fix;
} treb_check;

typedef struct treb_check_results {
    treb_check checks[TREB_CHECK_COUNT];   ///< Indexed by treb_check_kind.
    treb_peak loads[TREB_LOAD_KIND_COUNT]; ///< The worst of any pin and a dry fire.
    /// The design with each auto resolved, an auto shaft of a stock size, and an auto
    /// `cord_strength` and `frame_ballast` sized for `loads`. Draw and cut from this.
    treb_config sized_config;
    /// The arm's length beyond the hinge hole's centre, against tear-out [m].
    double hinge_overhang;
    int failed_count;
} treb_check_results;

/// Returns the change of `fix` to the parameter `key`, or NULL.
const treb_param_change *treb_fix_find_change(const treb_check_fix *fix, const char *key);

void treb_apply_fix(const treb_check_fix *fix, treb_config *config);

/// Returns the `tipping_ratio` of treb_sample_loads() for the frame of `machine`.
double treb_get_tipping_ratio(const treb_machine *machine);

/// Checks `machine`, which is assembled from `config`, under the TREB_LOAD_KIND_COUNT `loads`.
void treb_evaluate_checks(const treb_config *config, const treb_machine *machine,
                          const treb_peak *loads, treb_check_results *results);
