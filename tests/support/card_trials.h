// Range cards of seeded machines, and single shots at their printed settings.
#pragma once

#include "analysis/build/clearance.h"
#include "format/quantity.h"
#include "report/range_card/rounding.h"
#include "support/machines.h"

enum {
    CARD_TRIAL_KIND_COUNT = 10,
    CARD_TRIAL_ROW_COUNT = 6,
};

/// The last kind is a list of weights.
static const char *const card_trial_keys[CARD_TRIAL_KIND_COUNT] = {
    "pin_angle",    "counterweight_mass", "sling_length", "projectile_mass", "link_length",
    "cocked_angle", "short_arm",          "long_arm",     "wind_speed",      "pin_angle"};

typedef struct card_trial {
    treb_config config;
    treb_range_card_plan plan;
    treb_unit unit; ///< Of the printed settings.
} card_trial;

/// Returns a machine whose box clears the ground and whose pin is within 15° of its best, which has
/// the range `*best_range`. A third have wind, and half a raised or lowered target.
static inline treb_config sample_card_machine(treb_random *random, double *best_range) {
    for (;;) {
        treb_config config = sample_buildable_config(random);
        const double height = config.long_arm * treb_random_uniform(random, -3.0, 3.0);
        if (treb_random_uniform(random, 0.0, 1.0) < 0.5) config.target_height = height;
        const treb_machine machine = treb_machine_assemble(&config);
        treb_dial_shot best;
        treb_problem problem;
        if (treb_get_box_clearance(&machine) < 0.0 || !treb_find_best_pin(&config, &best, &problem))
            continue;
        config.pin_angle = best.pin_angle + treb_random_uniform(random, -15.0, 15.0);
        *best_range = best.range;
        if (best.range > 1.0 && fabs(config.pin_angle) < 360.0) return config;
    }
}

/// The distances run from about 0.3 to 1.1 times the machine's longest throw.
static inline card_trial sample_card_trial(treb_random *random, int kind) {
    double best_range = 0.0;
    card_trial trial = {sample_card_machine(random, &best_range),
                        {.key = card_trial_keys[kind], .distance_count = CARD_TRIAL_ROW_COUNT},
                        {0}};
    for (int i = 0; i < CARD_TRIAL_ROW_COUNT; i++) {
        trial.plan.distances[i] =
            best_range * (0.25 + 0.15 * (i + treb_random_uniform(random, 0.0, 1.0)));
    }
    if (kind == CARD_TRIAL_KIND_COUNT - 1) {
        const double mass = trial.config.counterweight_mass;
        trial.plan.box_mass = 0.3 * mass;
        trial.plan.weights[0] = (treb_weight_kind){0.27 * mass, 2};
        trial.plan.weights[1] = (treb_weight_kind){0.15 * mass, 1};
    }
    const treb_unit_system units =
        (treb_unit_system)treb_random_uniform(random, 0.0, TREB_UNIT_SYSTEM_COUNT);
    trial.unit = treb_get_param_unit(units, treb_param_find(trial.plan.key));
    return trial;
}

/// Returns the design for the reached row at `index`, with its setting parsed from the printed
/// text. The setting is NaN if the text cannot be parsed.
static inline treb_config read_printed_row(const card_trial *trial, const treb_range_card *card,
                                           int index) {
    const treb_param *param = treb_param_find(trial->plan.key);
    const int decimals = treb_choose_card_decimals(card, trial->unit);
    const treb_short_string text =
        treb_round_card_setting(&card->rows[index], trial->unit, decimals).text;
    treb_config config = trial->config;
    treb_problem problem;
    double setting = NAN;
    if (!treb_parse_quantity(param, text.text, trial->unit, &setting, &problem)) setting = NAN;
    config.counterweight_mass = card->rows[index].counterweight_mass;
    treb_param_set(param, &config, setting);
    return config;
}

/// Returns the error of a single shot of `config`, relative to `distance`; infinite unless the shot
/// is clean and its box clears the ground.
static inline double measure_miss(const treb_config *config, double distance) {
    treb_result result;
    treb_problem problem;
    if (!treb_fire(config, &result, &problem) || result.outcome != TREB_OUTCOME_OK) return INFINITY;
    const treb_machine machine = treb_machine_assemble(config);
    return treb_get_box_clearance(&machine) < 0.0 ? INFINITY : fabs(result.range / distance - 1.0);
}
