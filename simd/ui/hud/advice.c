// A miss is explained as "Position: cause.", where the cause is a complete clause and a message of
// its own.
#include "ui/hud/advice.h"

#include "analysis/pin/release_sensitivity.h"
#include "report/mechanism_misfire.h"
#include "report/misfire.h"

// Range peaks a little below 45°. A launch angle outside these limits is mistimed [°].
static const double max_launch_angle = 51.0;
static const double min_launch_angle_in_vacuum = 31.0;
static const double near_best_fraction = 0.98; // Of the maximum range.

/// Whether each parameter that advice can name is unlocked.
typedef struct unlocked_params {
    bool pin, traverse, weight, stone, sling;
} unlocked_params;

static bool is_unlocked(const treb_rules *rules, const char *key) {
    return !rules->is_locked[treb_param_find(key) - treb_params];
}

static unlocked_params get_unlocked_params(const treb_rules *rules) {
    return (unlocked_params){is_unlocked(rules, "pin_angle"), is_unlocked(rules, "traverse"),
                             is_unlocked(rules, "counterweight_mass"),
                             is_unlocked(rules, "projectile_mass"),
                             is_unlocked(rules, "sling_length")};
}

/// Drag lowers the optimal launch angle: for a table-tennis ball, by about a fifth.
static double get_min_launch_angle(const treb_recording *shot) {
    const treb_stone *stone = &shot->machine.projectile;
    const double speed = shot->result.release_speed;
    return min_launch_angle_in_vacuum *
           pow(1.0 + treb_get_drag_bound(stone, speed) * speed * speed / stone->gravity, -0.17);
}

static treb_argument make_length_argument(double length) {
    return TREB_MEASURE(fabs(length), fabs(length) < 3.0 ? 2 : 3, "m");
}

/// In the template `id`, {1} is the release speed, {2} the launch angle and {3} the range.
static treb_message describe_release(const treb_result *result, const char *id) {
    return TREB_MESSAGE(id, TREB_MEASURE(result->release_speed, 3, "m/s"),
                        TREB_FIXED(result->launch_angle, 0, "°"),
                        make_length_argument(result->range));
}

static treb_message explain_timing(const treb_result *result, bool is_early, bool can_move_pin) {
    static const char *const ids[2][2] = {
        {TREB_ID("released late, at {2}"),
         TREB_ID("released late, at {2}, so lower the pin angle")},
        {TREB_ID("released early, at {2}"),
         TREB_ID("released early, at {2}, so raise the pin angle")},
    };
    return describe_release(result, ids[is_early][can_move_pin]);
}

/// Requires `unlocked.weight` or `unlocked.stone`.
static treb_message explain_low_speed(const treb_recording *shot, bool is_early,
                                      unlocked_params unlocked) {
    static const struct {
        const char *early, *headwind, *other;
    } ids[] = {
        {TREB_ID("{1} at {2} needs more weight"),
         TREB_ID("{2} is a good angle, but {1} into the wind needs more weight"),
         TREB_ID("{2} is a good angle, but {1} needs more weight")},
        {TREB_ID("{1} at {2} needs a lighter stone"),
         TREB_ID("{2} is a good angle, but {1} into the wind needs a lighter stone"),
         TREB_ID("{2} is a good angle, but {1} needs a lighter stone")},
        {TREB_ID("{1} at {2} needs more weight or a lighter stone"),
         TREB_ID("{2} is a good angle, but {1} into the wind needs more weight or a lighter stone"),
         TREB_ID("{2} is a good angle, but {1} needs more weight or a lighter stone")},
    };
    const treb_stone *stone = &shot->machine.projectile;
    const int index = unlocked.weight + 2 * unlocked.stone - 1;
    if (is_early) return describe_release(&shot->result, ids[index].early);
    const bool has_headwind =
        stone->wind_x < -4.0 && treb_get_drag_bound(stone, -stone->wind_x) > 0.0;
    return describe_release(&shot->result, has_headwind ? ids[index].headwind : ids[index].other);
}

static treb_message explain_undershoot(const treb_recording *shot, unlocked_params unlocked) {
    const treb_result *result = &shot->result;
    const bool can_add_speed = unlocked.weight || unlocked.stone;
    const bool is_early = result->launch_angle > max_launch_angle;
    const bool is_late = result->launch_angle < get_min_launch_angle(shot);
    // A higher mass ratio also delays the release, so it helps an early one but not a late one.
    if (is_late || (is_early && (unlocked.pin || !can_add_speed)))
        return explain_timing(result, is_early, unlocked.pin);
    if (can_add_speed) return explain_low_speed(shot, is_early, unlocked);

    treb_release_sensitivity sensitivity;
    if (unlocked.pin && treb_compute_release_sensitivity(shot, &sensitivity) &&
        result->range < near_best_fraction * sensitivity.best_range) {
        return explain_timing(result, sensitivity.is_early, true);
    }
    return describe_release(result, TREB_ID("{1} at {2} is not enough"));
}

static treb_message explain_overshoot(const treb_recording *shot, unlocked_params unlocked) {
    const char *id = TREB_ID("{1} at {2} is too much");
    treb_release_sensitivity sensitivity;
    if (unlocked.weight) {
        id = TREB_ID("{1} at {2} is too much, so lighten the weight");
    } else if (unlocked.pin && treb_compute_release_sensitivity(shot, &sensitivity)) {
        // Moves the pin away from the angle of maximum range.
        id = sensitivity.is_early ? TREB_ID("{1} at {2} is too much, so lower the pin angle")
                                  : TREB_ID("{1} at {2} is too much, so raise the pin angle");
    } else if (unlocked.stone) {
        id = TREB_ID("{1} at {2} is too much, so load a heavier stone");
    }
    return describe_release(&shot->result, id);
}

/// The impact is `distance` along the line to the target, and `offset` to the right of it [m].
static treb_message explain_bearing(const treb_recording *shot, double distance, double offset,
                                    bool can_traverse) {
    static const char *const ids[2][3] = {
        {TREB_ID("the aim is off"), TREB_ID("the aim is off, so traverse {2} left"),
         TREB_ID("the aim is off, so traverse {2} right")},
        {TREB_ID("the wind carries it {1}"),
         TREB_ID("the wind carries it {1}, so traverse {2} left"),
         TREB_ID("the wind carries it {1}, so traverse {2} right")},
    };
    const double drift = shot->result.drift;
    const bool is_caused_by_wind = distance > 0.0 && drift * offset > 0.5 * offset * offset;
    // The traverse is limited to ±180°, so `rotation` may exceed 180°.
    const double traverse = shot->machine.config.traverse;
    const double bearing_error = atan2(offset, distance) / TREB_RADIANS_PER_DEGREE;
    const double rotation = remainder(traverse - bearing_error, 360.0) - traverse;
    const int direction = rotation < 0.0 ? 1 : 2;
    return TREB_MESSAGE(ids[is_caused_by_wind][can_traverse ? direction : 0],
                        make_length_argument(drift), TREB_FIXED(fabs(rotation), 1, "°"));
}

static treb_message describe_miss(const treb_recording *shot, const char *id, double error,
                                  treb_message cause) {
    return TREB_MESSAGE(id, TREB_LABEL(treb_get_hit_label(shot->result.hit)),
                        make_length_argument(error), TREB_NESTED(cause));
}

/// `centre` and `radius` are the target's [m].
static treb_message explain_miss(const treb_recording *shot, treb_vec3 centre, double radius,
                                 unlocked_params unlocked) {
    const treb_vec3 ground_centre = {centre.x, 0.0, centre.z};
    const treb_vec3 direction = treb_normalize(ground_centre);
    const treb_vec3 error = treb_sub(shot->result.impact_point, centre);
    const double overshoot = treb_dot(error, direction);
    const double offset = error.z * direction.x - error.x * direction.z;
    const double distance = treb_length(ground_centre) + overshoot;

    // The bearing is corrected first, since no later correction of the range changes it.
    if (distance <= 0.0 || fabs(offset) * treb_length(ground_centre) > 0.45 * radius * distance) {
        const treb_message cause = explain_bearing(shot, distance, offset, unlocked.traverse);
        if (distance <= 0.0)
            return describe_miss(shot, TREB_ID("Hits {1}, {2} from the target: {3}."),
                                 treb_length(error), cause);
        return describe_miss(shot,
                             offset > 0.0 ? TREB_ID("Hits {1}, {2} to the right: {3}.")
                                          : TREB_ID("Hits {1}, {2} to the left: {3}."),
                             offset, cause);
    }
    if (error.y > fabs(overshoot))
        return describe_miss(shot, TREB_ID("Hits {1}, {2} too high: {3}."), error.y,
                             explain_overshoot(shot, unlocked));
    if (overshoot > 0.0)
        return describe_miss(shot, TREB_ID("Hits {1}, {2} long: {3}."), overshoot,
                             explain_overshoot(shot, unlocked));
    return describe_miss(shot, TREB_ID("Hits {1}, {2} short: {3}."), overshoot,
                         explain_undershoot(shot, unlocked));
}

/// For a room with no target: compares the range of `shot` with that of nearby pin angles.
static treb_message explain_range(const treb_recording *shot, unlocked_params unlocked) {
    const treb_result *result = &shot->result;
    treb_release_sensitivity sensitivity;
    if (!treb_compute_release_sensitivity(shot, &sensitivity))
        return describe_release(result, TREB_ID("Carries {3}: released at {1} and {2}."));
    if (result->range < near_best_fraction * sensitivity.best_range) {
        return TREB_MESSAGE(
            "Carries {1}: {2}.", make_length_argument(result->range),
            TREB_NESTED(explain_timing(result, sensitivity.is_early, unlocked.pin)));
    }
    return describe_release(result,
                            TREB_ID("Carries {3}: released at {1} and {2}, near the best angle."));
}

/// For a lesson's or a teacher's goal. There is no advice, since finding the setting is the task.
static treb_message describe_attempt(const treb_result *result, const treb_rules *rules) {
    static const char *const miss_ids[2][3] = {
        {TREB_ID("Leaves at {1} and carries {2}: {3} short."),
         TREB_ID("Leaves at {1} and carries {2}: {3} short and {4} to the left."),
         TREB_ID("Leaves at {1} and carries {2}: {3} short and {4} to the right.")},
        {TREB_ID("Leaves at {1} and carries {2}: {3} long."),
         TREB_ID("Leaves at {1} and carries {2}: {3} long and {4} to the left."),
         TREB_ID("Leaves at {1} and carries {2}: {3} long and {4} to the right.")},
    };
    const double overshoot = result->impact_point.x - rules->goal;
    const double offset = result->impact_point.z;
    const char *id = miss_ids[overshoot > 0.0][(offset < -0.01) + 2 * (offset > 0.01)];
    if (treb_rules_is_goal_hit(rules, result))
        id = TREB_ID("Leaves at {1} and carries {2}: on target.");
    if (rules->goal == 0.0) id = TREB_ID("Leaves at {1} and carries {2}.");
    return TREB_MESSAGE(id, TREB_FIXED(result->launch_angle, 1, "°"),
                        TREB_MEASURE(result->range, 4, "m"), make_length_argument(overshoot),
                        make_length_argument(offset));
}

/// Returns treb_explain_misfire(), or only the outcome if that could name a locked parameter.
static treb_message explain_misfire(const treb_recording *shot, const treb_rules *rules) {
    if (treb_needs_simulated_advice(shot)) { // A remedy is a prediction.
        return rules->hides_prediction ? treb_explain_mechanism_cause(shot)
                                       : treb_explain_mechanism_misfire(shot, rules->is_locked);
    }
    const unlocked_params unlocked = get_unlocked_params(rules);
    const treb_result *result = &shot->result;
    if (result->outcome == TREB_OUTCOME_SLACK) {
        if (unlocked.pin && unlocked.weight && unlocked.stone && unlocked.sling)
            return treb_explain_misfire(shot);
        return TREB_MESSAGE("The sling goes slack after {1}, so treat these figures with caution.",
                            TREB_MEASURE(result->slack_time, 3, "s"));
    }
    // If the stone never lifts off, the explanation has no advice.
    if (unlocked.pin || isnan(result->liftoff_time)) return treb_explain_misfire(shot);
    if (result->outcome == TREB_OUTCOME_GROUNDED)
        return TREB_MESSAGE("The throw strikes the ground before release.");
    if (result->outcome == TREB_OUTCOME_NO_RELEASE)
        return TREB_MESSAGE("The stone is never let go.");
    if (result->range >= 0.0) return TREB_MESSAGE("The stone leaves backward, toward the machine.");
    return TREB_MESSAGE("The stone lands {1} behind the machine.",
                        make_length_argument(result->range));
}

bool treb_is_on_target(const treb_room *room, const treb_recording *shot) {
    const treb_target *target = treb_room_get_target(room, &shot->machine.config);
    if (target) return treb_target_is_hit(target, &shot->result);
    const treb_rules rules = treb_room_get_rules(room);
    return treb_rules_is_goal_hit(&rules, &shot->result);
}

treb_message treb_explain_shot(const treb_room *room, const treb_recording *shot) {
    const treb_result *result = &shot->result;
    const treb_target *target = treb_room_get_target(room, &shot->machine.config);
    const treb_rules rules = treb_room_get_rules(room);
    const unlocked_params unlocked = get_unlocked_params(&rules);
    const bool is_hit = treb_is_on_target(room, shot);
    if (result->outcome != TREB_OUTCOME_OK) {
        const treb_message cause = explain_misfire(shot, &rules);
        const char *id = is_hit ? TREB_ID("On target, at {3}.") : TREB_ID("Carries {3}.");
        return treb_is_forward_throw(result)
                   ? treb_join_messages(describe_release(result, id), cause)
                   : cause;
    }
    if (target && is_hit) {
        treb_message message = describe_release(
            result, TREB_ID("On target: {1} at {2} carries the stone {3}, into {4}."));
        treb_message_append(&message, TREB_LABEL(treb_get_hit_label(result->hit)));
        return message;
    }
    if (target) return explain_miss(shot, target->centre, target->radius, unlocked);
    if (!treb_room_uses_target_distance(room)) {
        return room->lesson || rules.goal > 0.0 ? describe_attempt(result, &rules)
                                                : explain_range(shot, unlocked);
    }
    if (is_hit)
        return describe_release(result, TREB_ID("On target: {1} at {2} carries the stone {3}."));
    return explain_miss(shot, treb_room_get_goal_position(room, &rules), rules.goal_radius,
                        unlocked);
}
