#include "analysis/explore/scatter_job.h"

#include "engine/config/scatter.h"
#include "engine/shot.h"

static const double seed_count = 4294967296.0;
static const double min_level_normal_y = 0.5; // The y of a unit normal at a slope of 60°.

bool treb_check_scatter_count(int count, treb_problem *problem) {
    return (count >= 2 && count <= TREB_MAX_SCATTER_SHOTS) ||
           TREB_FAIL(problem, TREB_ERR_RANGE, "Scatter takes from 2 to {1} shots.",
                     TREB_INTEGER(TREB_MAX_SCATTER_SHOTS));
}

void treb_scatter_job_start(treb_scatter_job *job, const treb_world *world,
                            const treb_config *config, treb_landing *landings, int count) {
    job->config = *config;
    job->query = treb_make_collision_query(world, (treb_field)config->field);
    job->landings = landings;
    job->count = count;
    job->finished_count = job->batch_index = job->batch.count = 0;
}

static void load_batch(treb_scatter_job *job, treb_work_units *budget) {
    const bool is_flat = job->config.field == TREB_FIELD_FLAT;
    const int end = (int)treb_min(job->finished_count + TREB_SHOT_BATCH_SIZE, job->count);
    treb_shot_batch_reset(&job->batch, is_flat ? TREB_BATCH_THROW : TREB_BATCH_RELEASE_ONLY);
    job->batch_index = 0;
    for (int i = job->finished_count; i < end; i++) {
        treb_config seeded = job->config;
        seeded.seed += seeded.seed + i < seed_count ? i : i - seed_count;
        job->landings[i] = (treb_landing){.seed = seeded.seed, .point = {NAN, NAN, NAN}};
        const treb_config sampled = treb_sample_scatter(&seeded);
        treb_shot_batch_add(&job->batch, &sampled, budget);
    }
}

/// If `flight` is at the start of a stride that passes nothing, moves it to the end of that stride
/// with one step, to the state that it would reach tick by tick. Returns whether it did.
static bool skip_clear_stride(treb_flight *flight, treb_collision_query *query) {
    const treb_machine *machine = flight->machine;
    const int stride = machine->flight_stride;
    if (stride == 1 || machine->flight_steps_per_tick > 1 ||
        flight->time != flight->stride_start_time)
        return false;

    treb_level bottomless = {-INFINITY, -INFINITY};
    const treb_ground no_ground = treb_make_level_ground(&bottomless);
    const int tick = treb_get_next_step(flight->time, 1);
    treb_flight skipped = *flight;
    skipped.ground = &no_ground;
    treb_flight_advance(&skipped, tick + stride - 1 - (tick - 1) % stride);
    skipped.ground = flight->ground;

    // Eight times as far as the acceleration at the start bends the path from its chord.
    const double duration = skipped.time - flight->time;
    const treb_vec3 acceleration =
        treb_rotate_to_world(machine, flight->stride_start_rates.velocity);
    const double margin =
        machine->config.projectile_diameter + treb_length(acceleration) * duration * duration;
    if (!treb_is_segment_clear(query, treb_rotate_to_world(machine, flight->state.position),
                               treb_rotate_to_world(machine, skipped.state.position), margin))
        return false;
    *flight = skipped;
    return true;
}

/// As treb_flight_finish(), and several times as fast through the scenery of `query`.
static void finish_flight(treb_flight *flight, treb_collision_query *query, double release_time,
                          treb_work_units *budget) {
    while (!treb_flight_has_landed(flight) &&
           flight->time - release_time <= TREB_MAX_FLIGHT_SECONDS) {
        if (!skip_clear_stride(flight, query))
            treb_flight_advance(flight, treb_get_next_step(flight->time, 1));
        *budget -=
            (treb_work_units)flight->machine->flight_steps_per_tick * TREB_LAUNCH_STEP_WORK / 4;
    }
}

static void record_landing(treb_scatter_job *job, const treb_batch_shot *shot,
                           treb_landing *landing, treb_work_units *budget) {
    landing->status = shot->result.status;
    landing->outcome = shot->result.outcome;
    if (landing->status != TREB_OK || isnan(shot->result.release_time)) return;

    const treb_ground scenery = {treb_collision_query_sweep, &job->query};
    treb_flight flight = {.machine = &shot->machine, .ground = &scenery};
    treb_flight_begin(&flight, treb_batch_flight_get_stone(&shot->flight),
                      shot->flight.record.time);
    if (shot->flight.record.has_landed) {
        flight.contact = (treb_contact){.hit = TREB_HIT_GROUND, .normal.y = 1.0};
    }
    finish_flight(&flight, &job->query, shot->result.release_time, budget);
    if (!treb_flight_has_landed(&flight)) {
        landing->status = TREB_ERR_TOO_LONG;
        return;
    }
    landing->hit = flight.contact.hit;
    landing->point = treb_rotate_to_world(&shot->machine, flight.state.position);
    landing->is_upright = flight.contact.normal.y < min_level_normal_y;
    const bool is_backward = treb_is_backward(flight.state.position.x, shot->result.launch_angle,
                                              shot->release_distance);
    const bool is_too_low = shot->result.outcome == TREB_OUTCOME_TOO_LOW;
    landing->is_forward = !is_backward && !is_too_low;
    landing->outcome = treb_classify_landing(!isnan(shot->slack_time), is_backward, is_too_low);
}

bool treb_scatter_job_advance(treb_scatter_job *job, treb_work_units *budget) {
    treb_shot_batch *batch = &job->batch;
    while (job->finished_count < job->count) {
        if (job->batch_index == batch->count) load_batch(job, budget);
        if (!treb_shot_batch_advance(batch, budget)) return false;
        while (*budget > 0 && job->batch_index < batch->count) {
            record_landing(job, &batch->shots[job->batch_index++],
                           &job->landings[job->finished_count++], budget);
        }
    }
    return true;
}
