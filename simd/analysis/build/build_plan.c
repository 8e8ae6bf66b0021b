#include "analysis/build/build_plan.h"

#include "engine/config/scatter.h"
#include "world/world.h"

static const double tuned_range_fraction = 0.9;

static double get_stone_position(const treb_recording *shot, int tick) {
    // A trough on a wheeled frame moves with it.
    const double travel = shot->machine.config.wheeled * shot->ticks[tick].travel;
    return treb_rotate_y_inverse(shot->ticks[tick].position, shot->machine.aim).x - travel;
}

/// Returns how far the stone of `shot` moves backward along its trough before lift-off [m].
static double measure_slide(const treb_recording *shot) {
    const double start_x = get_stone_position(shot, 0);
    double min_x = start_x;
    for (int i = 1; i < shot->tick_count && i <= shot->phase_tick_counts[TREB_PHASE_FALLING]; i++) {
        min_x = treb_min(min_x, get_stone_position(shot, i));
    }
    return start_x - min_x;
}

treb_recording *treb_build_job_start(treb_build_job *job, const treb_config *config,
                                     treb_problem *problem) {
    if (!treb_config_check(config, problem)) return NULL;
    treb_config nominal = treb_remove_scatter(config);
    nominal.field = TREB_FIELD_FLAT;
    if (!treb_check_job_start(&job->checks, config, problem)) return NULL;
    treb_recording *shot = treb_world_simulate_shot(NULL, &nominal, problem);
    if (!shot) return NULL;
    job->machine = shot->machine;
    job->gust_speed = config->gust_speed;
    job->slide_length = measure_slide(shot);
    job->clean_range = shot->result.outcome == TREB_OUTCOME_OK ? shot->result.range : 0.0;
    job->stage = TREB_BUILD_STAGE_CHECKS;
    return shot;
}

bool treb_build_job_advance(treb_build_job *job, treb_work_units *budget) {
    treb_best_pin_search *pins = &job->zone.pins;
    if (job->stage == TREB_BUILD_STAGE_CHECKS && treb_check_job_advance(&job->checks, budget)) {
        treb_config config = job->machine.config;
        config.gust_speed = job->gust_speed;
        treb_zone_search_start(&job->zone, &config,
                               job->checks.results.loads[TREB_LOAD_TRAVEL].load);
        job->stage = TREB_BUILD_STAGE_ZONE;
    }
    if (job->stage == TREB_BUILD_STAGE_ZONE && treb_zone_search_advance(&job->zone, budget)) {
        const treb_config *own = &job->machine.config;
        const bool has_own_scan = own->wind_speed + job->gust_speed == 0.0 &&
                                  own->traverse == 0.0 && own->target_height <= 0.0;
        if (!has_own_scan) treb_best_pin_start(pins, &job->machine);
        job->stage = has_own_scan ? TREB_BUILD_STAGE_FINISHED : TREB_BUILD_STAGE_BEST_PIN;
    }
    if (job->stage == TREB_BUILD_STAGE_BEST_PIN && treb_pin_scan_advance(&pins->scan, budget))
        job->stage = TREB_BUILD_STAGE_FINISHED;
    return job->stage == TREB_BUILD_STAGE_FINISHED;
}

/// Returns the moment of the cocked parts' weights about the axle, over the long arm [N].
static double compute_trigger_force(const treb_machine_layout *layout) {
    const treb_config *config = &layout->config;
    const double seated_mass = layout->has_seat ? config->projectile_mass : 0.0;
    const double moment = config->counterweight_mass * (layout->box_centre.x - layout->axle.x) +
                          seated_mass * (layout->stone.x - layout->axle.x) -
                          config->arm_mass * config->arm_centre * layout->cocked.sin;
    return treb_max(moment, 0.0) * config->gravity / config->long_arm;
}

/// Returns the longest clean throw, or NULL if there is none or the design's own is nearly as long.
static const treb_dial_shot *find_better_shot(const treb_build_job *job) {
    const treb_dial_shot *best =
        treb_find_longest_shot(job->zone.pins.shots, TREB_ALL_PINS_COUNT, TREB_OUTCOME_OK);
    return best && job->clean_range < tuned_range_fraction * best->range ? best : NULL;
}

bool treb_build_job_get_plan(const treb_build_job *job, treb_build_plan *plan,
                             treb_problem *problem) {
    if (job->zone.has_timed_out) {
        return TREB_FAIL(problem, TREB_ERR_TOO_LONG,
                         "With some pins the stone stays in the air for over two minutes, so the "
                         "safety zone cannot be found. Try a heavier stone.");
    }
    const treb_check_results *checks = &job->checks.results;
    const treb_config *config = &checks->sized_config;
    const treb_layout_options options = {.slide_length = job->slide_length,
                                         .prop_moment = checks->loads[TREB_LOAD_PROP_MOMENT].load,
                                         .hinge_force = checks->loads[TREB_LOAD_HINGE_FORCE].load,
                                         .track_force = checks->loads[TREB_LOAD_TRACK_FORCE].load,
                                         .min_hinge_overhang = checks->hinge_overhang};
    const treb_dial_shot *better = find_better_shot(job);
    *plan = (treb_build_plan){
        .checks = *checks,
        .repaired_config = job->checks.repaired_config,
        .is_repaired = job->checks.is_repaired,
        .layout = treb_lay_out_machine(config, options),
        .prong = treb_plan_prong(config, checks->loads[TREB_LOAD_TENSION].load),
        .zone = job->zone.zone,
        .travel = checks->loads[TREB_LOAD_TRAVEL].load,
        .best_pin_angle = better ? better->pin_angle : NAN,
        .best_range = better ? better->range : NAN,
    };
    plan->trigger_force = compute_trigger_force(&plan->layout);
    plan->cut_list = treb_make_cut_list(&plan->layout, &plan->prong, plan->zone.side);
    return true;
}
