#include "ui/hud/readouts.h"

#include "animation/frames.h"
#include "format/units.h"

#include <string.h>

static const double max_magnitude = 1e300;

typedef enum readout_group {
    FLIGHT,
    ENERGY,
    BLUEPRINT
} readout_group;

/// One float of treb_frame that viewers display.
typedef struct readout {
    readout_group group;
    const char *key;
    size_t offset; ///< In treb_frame.
    const char *label;
    const char *unit;
    double factor; ///< From the frame's unit to `unit`.
} readout;

#define CHANNEL(name) #name, offsetof(treb_frame, name)
#define DEGREES (1.0 / TREB_RADIANS_PER_DEGREE)

static const readout readouts[] = {
    {FLIGHT, "altitude", offsetof(treb_frame, stone[1]), TREB_ID("Altitude"), "m", 1},
    {FLIGHT, CHANNEL(speed), TREB_ID("Speed"), "m/s", 1},
    {FLIGHT, CHANNEL(distance), TREB_ID("Distance"), "m", 1},
    {ENERGY, CHANNEL(weight_potential), TREB_ID("Weight, still to fall"), "J", 1},
    {ENERGY, CHANNEL(weight_kinetic), TREB_ID("Weight, moving"), "J", 1},
    {ENERGY, CHANNEL(arm_kinetic), TREB_ID("Arm and frame, moving"), "J", 1},
    {ENERGY, CHANNEL(stone_kinetic), TREB_ID("Stone, moving"), "J", 1},
    {ENERGY, CHANNEL(lifted), TREB_ID("Stone and arm, raised"), "J", 1},
    {ENERGY, CHANNEL(lost), TREB_ID("Friction, air, impacts"), "J", 1},
    {BLUEPRINT, CHANNEL(beam_angle), TREB_ID("Arm θ"), "°", DEGREES},
    {BLUEPRINT, "weight_angle", offsetof(treb_frame, weight[2]), TREB_ID("Weight φ"), "°", DEGREES},
    {BLUEPRINT, "sling_angle", offsetof(treb_frame, pouch[2]), TREB_ID("Sling ψ"), "°", DEGREES},
    {BLUEPRINT, CHANNEL(whip_angle), TREB_ID("Sling to arm, ψ − θ"), "°", DEGREES},
    {BLUEPRINT, CHANNEL(tension), TREB_ID("Sling tension"), "N", 1},
    {BLUEPRINT, CHANNEL(axle_force), TREB_ID("Axle force"), "N", 1},
};

cJSON *treb_make_readouts_json(void) {
    static const char *const group_names[] = {"flight", "energy", "blueprint"};
    cJSON *list = cJSON_CreateArray();
    for (int i = 0; i < TREB_COUNT(readouts); i++) {
        const readout *row = &readouts[i];
        const size_t channel = row->offset / sizeof(float);
        cJSON *item = treb_json_add_object(list);
        treb_json_put(item, "key", treb_json_make_string(row->key));
        treb_json_put(item, "group", treb_json_make_string(group_names[row->group]));
        treb_json_put(item, "label", treb_json_make_string(treb_translate(row->label)));
        treb_json_put(item, "unit", treb_json_make_string(row->unit));
        treb_json_put(item, "channel", treb_json_make_number((double)channel));
        treb_json_put(item, "factor", treb_json_make_number(row->factor));
    }
    return list;
}

cJSON *treb_make_energy_readings_json(const treb_recording *shot, int tick) {
    treb_frame frame = {0};
    treb_fill_frame_readings(shot, tick, &frame);
    cJSON *readings = cJSON_CreateObject();
    for (int i = 0; i < TREB_COUNT(readouts); i++) {
        float value = 0.0F;
        memcpy(&value, (const char *)&frame + readouts[i].offset, sizeof value);
        if (readouts[i].group == ENERGY)
            treb_json_put(readings, readouts[i].key, treb_json_make_number(value));
    }
    return readings;
}

static void add_format(cJSON *formats, double upper_bound, double factor, int decimals,
                       const char *suffix) {
    cJSON *format = treb_json_make_number_array((const double[]){upper_bound, factor, decimals}, 3);
    treb_json_append(format, treb_json_make_string(suffix));
    treb_json_append(formats, format);
}

/// Adds the formats for one prefix, such as "k", from `max_decimals` down to 0 decimals. They cover
/// the values that lie in `displayed` once multiplied by `factor`.
static void add_prefix_formats(cJSON *formats, double factor, int max_decimals,
                               treb_interval displayed, const char *suffix) {
    for (int decimals = max_decimals; decimals > 0; decimals--) {
        const double upper_bound = 999.5 / pow(10.0, decimals);
        if (upper_bound > displayed.min)
            add_format(formats, upper_bound / factor, factor, decimals, suffix);
    }
    add_format(formats, fmin(displayed.max / factor, max_magnitude), factor, 0, suffix);
}

/// Returns formats with three significant digits for the unit `base_unit`. Energies and forces use
/// k and M. Imperial units have no prefix below 100,000, as on the axis of a plot.
static cJSON *make_unit_formats(const char *base_unit, treb_unit_system units) {
    const treb_unit unit = treb_get_display_unit(units, base_unit);
    const double factor = treb_convert_to_unit(unit, 1.0);
    const treb_string suffix = treb_format_string(" %s", unit.symbol);
    cJSON *formats = cJSON_CreateArray();
    if (strcmp(base_unit, "°") == 0) {
        add_format(formats, max_magnitude, 1.0, 1, base_unit);
        return formats;
    }
    add_format(formats, 0.0005 / factor, 0.0, 0, suffix.text);
    if (strcmp(base_unit, "J") != 0 && strcmp(base_unit, "N") != 0) {
        add_prefix_formats(formats, factor, 3, (treb_interval){0.0, max_magnitude}, suffix.text);
        return formats;
    }
    const bool is_metric = !treb_is_imperial(units);
    const double max_unprefixed = is_metric ? 999.5 : 99999.5;
    const char *const separator = is_metric ? " " : "";
    const char *const symbol = is_metric ? unit.symbol : suffix.text;
    add_prefix_formats(formats, factor, 3, (treb_interval){0.0, max_unprefixed}, suffix.text);
    add_prefix_formats(formats, factor / 1e3, 2, (treb_interval){max_unprefixed / 1e3, 999.5},
                       treb_format_string("%sk%s", separator, symbol).text);
    add_prefix_formats(formats, factor / 1e6, 2, (treb_interval){0.0, max_magnitude},
                       treb_format_string("%sM%s", separator, symbol).text);
    return formats;
}

cJSON *treb_make_number_formats_json(void) {
    cJSON *systems = cJSON_CreateObject();
    for (treb_unit_system units = 0; units < TREB_UNIT_SYSTEM_COUNT; units++) {
        cJSON *by_unit = cJSON_CreateObject();
        for (int i = 0; i < TREB_COUNT(readouts); i++) {
            const char *base_unit = readouts[i].unit;
            if (!treb_json_get_member(by_unit, base_unit))
                treb_json_put(by_unit, base_unit, make_unit_formats(base_unit, units));
        }
        treb_json_put(systems, treb_get_unit_system_name(units), by_unit);
    }
    return systems;
}
