#include "world/rebound.h"

#include "engine/math/random.h"
#include "engine/step_size.h"
#include "world/collision/static_parts.h"
#include "world/setting.h"

enum {
    MAX_CONTACTS_PER_STEP = 4,
    REST_STEP_COUNT = 6, ///< Consecutive steps with no movement that end the simulation.
};

/// Assumed values, chosen to look plausible. "Soft" is soil or grass, and "hard" is anything else.
typedef struct contact_material {
    double soft_restitution, hard_restitution;
    double soft_rolling_resistance, hard_rolling_resistance; ///< Per unit of normal force.
    double max_speed; ///< After the first contact, in units of √(g × long_arm).
} contact_material;

static const contact_material materials[] = {
    [TREB_PROJECTILE_STONE] = {0.2, 0.24, 0.5, 0.3, 0.9},
    [TREB_PROJECTILE_TABLE_TENNIS_BALL] = {0.4, 0.85, 0.4, 0.06, 2.2},
    [TREB_PROJECTILE_GOLF_BALL] = {0.4, 0.78, 0.3, 0.08, 1.8},
    [TREB_PROJECTILE_TENNIS_BALL] = {0.55, 0.74, 0.3, 0.1, 1.8},
    [TREB_PROJECTILE_CRICKET_BALL] = {0.28, 0.5, 0.3, 0.1, 1.4},
    [TREB_PROJECTILE_BASEBALL] = {0.3, 0.52, 0.3, 0.1, 1.4},
    [TREB_PROJECTILE_PLAIN_BALL] = {0.4, 0.6, 0.35, 0.1, 1.6},
};

static const double earth_gravity = 9.81;           // [m/s²]
static const double earth_interval = 1.0 / 60.0;    // The time step at `earth_gravity` [s].
static const double soft_tangential_fraction = 0.7; // Of the tangential velocity, kept by a bounce.
static const double hard_tangential_fraction = 0.86;
static const double max_rubble_height = 2.5; // Above the ground, in free play [m].
static const double max_deflection = 0.45;   // Of the first bounce, as a fraction of its speed.

typedef struct rebound_state {
    treb_collision_query *query;
    treb_static_parts parts;
    const treb_machine *machine;
    const contact_material *material;
    double radius, ground_clearance; ///< [m]
    double gravity, interval;
    bool is_ground_soft;
    treb_vec3 position, velocity;
    bool is_on_part; ///< The last contact was with one of `parts`, or with a table.
} rebound_state;

/// Returns the height [m] of the centre of the projectile of `config` above soft ground at rest.
static double get_rest_clearance(const treb_config *config) {
    const treb_setting setting = treb_get_setting(config);
    const bool sinks =
        setting.projectile == TREB_PROJECTILE_STONE && setting.site != TREB_SITE_INDOOR;
    return (sinks ? 0.4 : 0.5) * config->projectile_diameter;
}

static bool is_soft(const rebound_state *state, treb_hit hit) {
    return hit == TREB_HIT_GROUND && state->is_ground_soft;
}

/// Returns whether the projectile touches anything while it moves by `motion`.
static bool find_contact(rebound_state *state, treb_vec3 motion, treb_contact *contact) {
    const treb_vec3 from = state->position;
    // The ground stops only the centre of a sweep, so a second sweep follows the lowest point.
    const treb_vec3 bottom = {from.x, from.y - state->ground_clearance, from.z};
    treb_contact bottom_contact;
    if (!treb_collision_query_sweep(state->query, from, treb_add(from, motion), state->radius,
                                    contact))
        contact->fraction = INFINITY;
    if (treb_collision_query_sweep(state->query, bottom, treb_add(bottom, motion), 0.0,
                                   &bottom_contact) &&
        bottom_contact.fraction < contact->fraction)
        *contact = bottom_contact;

    const treb_sphere_sweep sweep = {from, motion, state->radius};
    const bool is_on_part = treb_sweep_static_parts(&state->parts, &sweep, contact);
    if (contact->fraction > 1.0) return false;
    const bool is_flat_field = state->machine->config.field == TREB_FIELD_FLAT;
    state->is_on_part = is_on_part || (is_flat_field && contact->hit != TREB_HIT_GROUND);
    return true;
}

/// Applies the impulse of `contact`: a bounce or, at a low normal speed, rolling resistance.
static void apply_contact(rebound_state *state, const treb_contact *contact) {
    const contact_material *material = state->material;
    const bool is_soft_surface = is_soft(state, contact->hit);
    const double approach_speed = treb_max(-treb_dot(state->velocity, contact->normal), 0.0);
    const treb_vec3 tangential = treb_add_scaled(state->velocity, contact->normal, approach_speed);
    const double speed = treb_length(tangential);
    const double resistance =
        is_soft_surface ? material->soft_rolling_resistance : material->hard_rolling_resistance;

    double restitution = 0.0;
    double speed_loss = resistance * approach_speed;
    if (approach_speed > 2.5 * state->gravity * state->interval) {
        restitution = is_soft_surface ? material->soft_restitution : material->hard_restitution;
        const double fraction =
            is_soft_surface ? soft_tangential_fraction : hard_tangential_fraction;
        speed_loss = treb_min((1.0 - fraction) * speed, approach_speed);
    }
    state->velocity =
        treb_add_scaled(treb_scale(treb_normalize(tangential), treb_max(speed - speed_loss, 0.0)),
                        contact->normal, restitution * approach_speed);
}

static void advance_step(rebound_state *state) {
    const double speed = treb_length(state->velocity);
    const double drag = treb_get_drag_bound(&state->machine->projectile, speed) * speed;
    state->velocity = treb_scale(state->velocity, 1.0 / (1.0 + drag * state->interval));
    state->velocity.y -= state->gravity * state->interval;

    double remaining_time = state->interval;
    for (int i = 0; i < MAX_CONTACTS_PER_STEP; i++) {
        const treb_vec3 motion = treb_scale(state->velocity, remaining_time);
        treb_contact contact;
        if (!find_contact(state, motion, &contact)) {
            state->position = treb_add(state->position, motion);
            return;
        }
        // The margin keeps the next sweep from starting in contact.
        state->position =
            treb_add_scaled(treb_add_scaled(state->position, motion, contact.fraction),
                            contact.normal, 1e-4 * state->radius);
        remaining_time *= 1.0 - contact.fraction;
        apply_contact(state, &contact);
    }
    state->velocity = (treb_vec3){0}; // The projectile is wedged between surfaces.
}

/// Raises a projectile that has landed under rubble, which its flight ignores, onto that rubble.
static void lift_onto_rubble(rebound_state *state) {
    const treb_sphere_sweep sweep = {treb_add(state->position, (treb_vec3){.y = max_rubble_height}),
                                     {.y = -max_rubble_height},
                                     state->radius};
    treb_contact contact = {.fraction = 1.0};
    if (treb_sweep_obstacles(&state->query->obstacles, &sweep, &contact))
        state->position.y += (1.0 - contact.fraction) * max_rubble_height + 1e-3 * state->radius;
}

/// Sets the position and velocity of `state` to those just after the impact of `shot`.
static void apply_first_contact(rebound_state *state, const treb_recording *shot, uint32_t seed) {
    const treb_result *result = &shot->result;
    const treb_vec3 normal = result->impact_normal;
    state->position = treb_add_scaled(result->impact_point, normal, 1e-3 * state->radius);
    if (result->hit == TREB_HIT_GROUND) {
        state->position.y += state->radius;
        if (shot->machine.config.field != TREB_FIELD_FLAT) lift_onto_rubble(state);
    }
    state->velocity = shot->ticks[shot->tick_count - 1].velocity;
    apply_contact(state, &(treb_contact){.normal = normal, .hit = result->hit});

    // Limiting the components separately keeps a glancing impact's bounce visible.
    const double max_speed =
        state->material->max_speed * sqrt(state->gravity * state->machine->config.long_arm);
    const double normal_speed = treb_dot(state->velocity, normal);
    const treb_vec3 tangential = treb_add_scaled(state->velocity, normal, -normal_speed);
    treb_random random = {treb_mix64(seed)};
    const double tangential_speed = treb_min(treb_length(tangential), 0.75 * max_speed) *
                                    treb_random_uniform(&random, 0.7, 1.0);
    // A long rebound from a wall would leave the chase camera's view.
    const double rebound_speed = treb_min(normal_speed, (0.35 + 0.3 * fabs(normal.y)) * max_speed);
    const treb_vec3 direction = treb_normalize(tangential);
    const bool is_smooth = result->hit == TREB_HIT_GROUND && !state->is_ground_soft;
    const double deflection = treb_random_uniform(&random, -max_deflection, max_deflection) *
                              (is_smooth ? 0.15 : 1.0) * tangential_speed;
    state->velocity = treb_add_scaled(
        treb_add_scaled(treb_scale(direction, tangential_speed), normal, rebound_speed),
        treb_cross(normal, direction), deflection);
}

void treb_simulate_rebound(treb_collision_query *query, const treb_recording *shot, uint32_t seed,
                           treb_rebound *rebound) {
    const treb_config *config = &shot->machine.config;
    const treb_setting setting = treb_get_setting(config);
    rebound->positions[0] = shot->result.impact_point;
    rebound->count = 1;
    rebound->interval = earth_interval * sqrt(earth_gravity / config->gravity);
    rebound->rests_on_part = false;
    if (shot->result.hit == TREB_HIT_NOTHING || setting.projectile == TREB_PROJECTILE_PUMPKIN)
        return;

    rebound_state state = {
        .query = query,
        .machine = &shot->machine,
        .material = &materials[setting.projectile],
        .radius = config->projectile_diameter / 2.0,
        .ground_clearance = get_rest_clearance(config),
        .gravity = config->gravity,
        .interval = rebound->interval,
        .is_ground_soft = setting.site != TREB_SITE_INDOOR,
    };
    treb_collect_static_parts(shot, &state.parts);
    apply_first_contact(&state, shot, seed);

    const double min_movement = 0.05 * state.gravity * state.interval * state.interval;
    int still_count = 0;
    while (rebound->count < TREB_MAX_REBOUND_SAMPLES && still_count < REST_STEP_COUNT) {
        const treb_vec3 previous = state.position;
        advance_step(&state);
        rebound->positions[rebound->count++] = state.position;
        const bool has_moved = treb_length(treb_sub(state.position, previous)) > min_movement;
        still_count = has_moved ? 0 : still_count + 1;
    }
    rebound->rests_on_part = state.is_on_part;
}

treb_vec3 treb_sample_rebound(const treb_rebound *rebound, double time, double duration) {
    const int last = rebound->count - 1;
    const double excess = treb_max(last * rebound->interval - duration, 0.0);
    const double fraction = time / duration;
    const double position = (time + excess * fraction * fraction * fraction) / rebound->interval;
    if (position >= last) return rebound->positions[last];
    const int index = (int)position;
    return treb_lerp(rebound->positions[index], rebound->positions[index + 1], position - index);
}
