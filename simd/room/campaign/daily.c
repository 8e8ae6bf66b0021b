#include "room/campaign/daily.h"

#include "engine/math/random.h"
#include "engine/math/trig.h"
#include "engine/shot.h"
#include "room/lesson/lesson_file.h"

#include <time.h>

enum {
    GOAL_COUNT = 2,
    MAX_SAMPLE_COUNT = 400,
};

static const double radius_fraction = 0.03; // Of a goal's distance.
static const double min_separation =
    4.0; // Between the goals' distances, and from the opening shot [radii].
static const double dial_step = 0.25; // Of the pin and traverse sliders [°].

/// One for each day of the week.
static const char *const preset_names[] = {
    "stormwind",          "garden",        "siege_wheeled", "garden_whipper",
    "siege_floating_arm", "siege_propped", "pumpkin"};

typedef struct daily_goal {
    double pin_angle, traverse; ///< Of a shot that hits it [°].
    treb_vec3 centre;           ///< [m]
} daily_goal;

treb_short_string treb_format_day(int day) {
    struct tm date = {0};
    treb_short_string text = {""};
    gmtime_r(&(time_t){(time_t)day * 24 * 60 * 60}, &date);
    strftime(text.text, sizeof text.text, "%Y-%m-%d", &date);
    return text;
}

/// Returns a multiple of `step` from `min` to `max`.
static double sample_step(treb_random *random, double min, double max, double step) {
    return step * floor(treb_random_uniform(random, min, max + step) / step);
}

static treb_result simulate_result(const treb_config *config) {
    treb_recording *shot = treb_simulate_shot(config, &treb_level_ground, &(treb_problem){0});
    const treb_result result = shot ? shot->result : treb_make_empty_result();
    treb_recording_release(shot);
    return result;
}

static double get_separation(treb_vec3 centre, treb_vec3 point) {
    return treb_length(treb_sub(point, centre)) / (radius_fraction * treb_length(centre));
}

/// Places `*goal` where a shot of `config` lands. Returns false if a player could not find that
/// shot: it is a misfire, is extreme, or one step of the pin moves it by over half a radius.
static bool sample_goal(treb_random *random, treb_config config, daily_goal *goal) {
    config.pin_angle = goal->pin_angle = sample_step(random, -70.0, 15.0, dial_step);
    config.traverse = goal->traverse = sample_step(random, -12.0, 12.0, dial_step);
    const treb_result result = simulate_result(&config);
    if (result.outcome != TREB_OUTCOME_OK ||
        !(result.launch_angle > 10.0 && result.launch_angle < 65.0))
        return false;
    goal->centre = result.impact_point;
    config.pin_angle += dial_step;
    return get_separation(goal->centre, simulate_result(&config).impact_point) < 0.5;
}

/// Each goal is well away from the opening shot, and the second is further than the first, so that
/// each needs its own pin.
static bool sample_goals(treb_random *random, const treb_config *config,
                         daily_goal goals[GOAL_COUNT]) {
    const treb_vec3 opening = simulate_result(config).impact_point;
    const double min_ratio = 1.0 + min_separation * radius_fraction;
    bool has_first = false;
    for (int i = 0; i < MAX_SAMPLE_COUNT; i++) {
        daily_goal goal;
        if (!sample_goal(random, *config, &goal) ||
            get_separation(goal.centre, opening) < min_separation)
            continue;
        const double ratio =
            has_first ? treb_length(goal.centre) / treb_length(goals->centre) : 1.0;
        if (ratio > min_ratio || ratio < 1.0 / min_ratio) {
            goals[1] = ratio > 1.0 ? goal : goals[0];
            goals[0] = ratio > 1.0 ? goals[0] : goal;
            return true;
        }
        goals[0] = goal;
        has_first = true;
    }
    return false;
}

static void write_goals(const daily_goal goals[GOAL_COUNT], treb_buffer *file) {
    static const char *const labels[GOAL_COUNT] = {TREB_ID("Near target"), TREB_ID("Far target")};
    treb_buffer_printf(file, "\"goal\":[");
    for (int i = 0; i < GOAL_COUNT; i++) {
        const treb_vec3 centre = goals[i].centre;
        treb_buffer_printf(
            file, "%s{\"label\":\"%s\",\"distance\":%.1f,\"bearing\":%.1f,\"radius\":%.1f}",
            i > 0 ? "," : "", labels[i], treb_length(centre),
            treb_atan2(centre.z, centre.x) / TREB_RADIANS_PER_DEGREE,
            radius_fraction * treb_length(centre));
    }
    treb_buffer_printf(file, "],\"solution\":[");
    for (int i = 0; i < GOAL_COUNT; i++) {
        treb_buffer_printf(file, "%s{\"pin_angle\":%g,\"traverse\":%g}", i > 0 ? "," : "",
                           goals[i].pin_angle, goals[i].traverse);
    }
    treb_buffer_printf(file, "]");
}

/// Appends the fields that are the same on every day.
static void write_fixed_fields(treb_buffer *file) {
    const char *traverse_hint =
        TREB_ID("Each degree of traverse moves the stone sideways by a 57th of its range.");
    treb_buffer_printf(file, "\"title\":\"%s\",\"question\":\"%s\",", TREB_ID("Daily challenge"),
                       TREB_ID("Today's machine, wind and targets are the same for everyone. Hit "
                               "both rings, with only the pin and the traverse."));
    treb_buffer_printf(
        file,
        "\"unlocked\":[\"pin_angle\",\"traverse\"],\"hide_prediction\":true,\"arc\":1,"
        "\"stones\":12,\"stars\":[5,8],\"hints\":[{\"after\":\"left\",\"text\":\"%s\"},"
        "{\"after\":\"right\",\"text\":\"%s\"},{\"text\":\"%s\"}],",
        traverse_hint, traverse_hint,
        TREB_ID("The range is greatest near a launch of 40°, and falls off on either side."));
    treb_buffer_printf(file,
                       "\"studies\":{\"dial\":{\"analysis\":\"survey\",\"from\":-70,\"to\":15}},"
                       "\"reveal\":[{\"plot\":\"range\",\"of\":[\"dial\",\"shots\"]},\"%s\"],",
                       TREB_ID("Here is every pin of today's machine, with your shots numbered. "
                               "There is a new challenge at midnight UTC."));
}

treb_lesson *treb_create_daily_level(int day, treb_problem *problem) {
    const char *preset_name = preset_names[day % TREB_COUNT(preset_names)];
    treb_random random = {treb_mix64((uint64_t)day)};
    treb_config config;
    daily_goal goals[GOAL_COUNT] = {0};
    if (!treb_preset_config(preset_name, &config, problem)) return NULL;
    config.field = TREB_FIELD_FLAT;
    config.wind_speed = sample_step(&random, 2.0, 10.0, 1.0);
    config.wind_direction = sample_step(&random, 0.0, 315.0, 45.0);
    if (!sample_goals(&random, &config, goals)) {
        TREB_FAIL(problem, TREB_ERR_NO_ANSWER, "No daily challenge could be made for {1}.",
                  TREB_TEXT(treb_format_day(day).text));
        return NULL;
    }
    treb_buffer file = {0};
    treb_buffer_printf(&file,
                       "{\"setup\":{\"preset\":\"%s\",\"field\":\"flat\",\"wind_speed\":%g,"
                       "\"wind_direction\":%g},",
                       preset_name, config.wind_speed, config.wind_direction);
    write_fixed_fields(&file);
    write_goals(goals, &file);
    treb_buffer_printf(&file, "}");
    treb_lesson *lesson = file.failed ? NULL : treb_lesson_parse(file.data, file.size, problem);
    if (file.failed) treb_fail_memory(problem);
    treb_buffer_free(&file);
    if (!lesson) return NULL;
    lesson->level->key = (treb_level_key){TREB_DAILY_KEY};
    lesson->level->day = day;
    return lesson;
}
