#include "ui/measure/readouts.h"

#include "ui/measure/shot_labels.h"
#include "ui/text.h"

// Significant digits of a vector's magnitude. Positions have one more, for their differences.
enum {
    VECTOR_DIGITS = 4,
    POSITION_DIGITS = 5,
    MAX_DECIMALS = 7,
};

/// Formats `value` with `decimals` places and `symbol`, and never as −0.
static treb_short_string format_fixed(double value, int decimals, const char *symbol) {
    const double factor = pow(10.0, decimals);
    return treb_format_numbers("%.*f%s%s", decimals, round(value * factor) / factor + 0.0,
                               treb_get_unit_separator(symbol), symbol);
}

/// The format of the components of one vector.
typedef struct vector_format {
    treb_unit unit;
    int decimals;
} vector_format;

static vector_format make_format(treb_unit_system units, const char *base, double magnitude,
                                 int digits) {
    const treb_unit unit = treb_get_display_unit(units, base);
    const double exponent = floor(log10(treb_convert_to_unit(unit, magnitude)));
    return (vector_format){
        unit, magnitude < 1e-9 ? 0 : (int)treb_clamp(digits - 1 - exponent, 0, MAX_DECIMALS)};
}

static vector_format make_length_format(const treb_measure_scene *scene, double length) {
    const double min_length = 2.0 * treb_get_drawn_machine(scene)->config.long_arm;
    return make_format(scene->units, "m", fmax(length, min_length), POSITION_DIGITS);
}

static treb_short_string format_number(vector_format format, double value) {
    return format_fixed(treb_convert_to_unit(format.unit, value), format.decimals, "");
}

static treb_short_string format_quantity(vector_format format, double value) {
    return format_fixed(treb_convert_to_unit(format.unit, value), format.decimals,
                        format.unit.symbol);
}

static treb_short_string format_direction(double x, double y) {
    const double angle = treb_atan2(y, x) / TREB_RADIANS_PER_DEGREE;
    return format_fixed(angle < -179.95 ? 180.0 : angle, 1, "°");
}

int treb_get_time_decimals(const treb_measure_scene *scene) {
    return treb_get_drawn_machine(scene)->time_scale < 0.3 ? 4 : 3;
}

static treb_short_string format_time(const treb_measure_scene *scene, double time,
                                     const char *symbol) {
    return format_fixed(time, treb_get_time_decimals(scene), symbol);
}

static double get_displayed_time(const treb_measure_scene *scene) {
    return scene->probe_time - treb_get_time_origin(&scene->probed->trajectory);
}

treb_short_string treb_format_probe_time(const treb_measure_scene *scene) {
    return format_time(scene, get_displayed_time(scene), "");
}

/// Returns a template, whose argument is the name of the shot.
static const char *get_title_template(const treb_measured_shot *shot,
                                      const treb_stone_sample *sample) {
    const treb_trajectory *trajectory = &shot->trajectory;
    // TRANSLATORS: In this and the next few, {1} is "Shot A", "Prediction" or "Vacuum".
    if (sample->time == 0.0) return TREB_ID("{1}: at the trigger");
    if (sample->time == trajectory->release_time) return TREB_ID("{1}: at release");
    if (sample->time == trajectory->apex_time) return TREB_ID("{1}: at the apex");
    if (sample->time == trajectory->end_time && !shot->is_live)
        return sample->is_released ? TREB_ID("{1}: at landing") : TREB_ID("{1}: never released");
    return sample->is_released ? TREB_ID("{1}: in flight") : TREB_ID("{1}: in the sling");
}

treb_string treb_format_probe_title(const treb_measure_scene *scene,
                                    const treb_stone_sample *sample) {
    const treb_string name = treb_format_shot_name(scene->probed);
    return treb_format_message(
        TREB_MESSAGE(get_title_template(scene->probed, sample), TREB_TEXT(name.text)),
        scene->units);
}

treb_string treb_format_probe_line(const treb_measure_scene *scene,
                                   const treb_stone_sample *sample) {
    const double speed = treb_length(sample->velocity);
    const vector_format length = make_length_format(scene, treb_length(sample->position));
    const vector_format velocity = make_format(scene->units, "m/s", speed, VECTOR_DIGITS);
    // TRANSLATORS: Time, position and speed. Use semicolons if numbers have a decimal comma.
    return treb_format_message(
        TREB_MESSAGE("t = {1}, x = {2}, y = {3}, v = {4}",
                     TREB_TEXT(format_time(scene, get_displayed_time(scene), "s").text),
                     TREB_TEXT(format_quantity(length, sample->position.x).text),
                     TREB_TEXT(format_quantity(length, sample->position.y).text),
                     TREB_TEXT(format_quantity(velocity, speed).text)),
        scene->units);
}

treb_vec3 treb_get_net_force(const treb_stone_sample *sample) {
    treb_vec3 sum = {0};
    for (int kind = 0; kind < TREB_FORCE_COUNT; kind++) {
        sum = treb_add(sum, sample->forces[kind]);
    }
    return sum;
}

/// Returns the translated name of the force `kind`; of the net force for TREB_FORCE_COUNT.
static const char *get_force_label(treb_force_kind kind) {
    static const char *const labels[TREB_FORCE_COUNT + 1] = {
        TREB_CONTEXT_ID("force", "Weight"), TREB_CONTEXT_ID("force", "Drag"),
        TREB_CONTEXT_ID("force", "Sling"),
        // TRANSLATORS: The push of the trough or the seat on the stone, with its friction.
        TREB_CONTEXT_ID("force", "Support"), TREB_CONTEXT_ID("force", "Net force")};
    return treb_translate(labels[kind]);
}

const char *treb_get_force_symbol(treb_force_kind kind) {
    static const char *const symbols[TREB_FORCE_COUNT] = {
        // TRANSLATORS: The textbook symbol of weight, in one or two letters.
        TREB_CONTEXT_ID("force symbol", "Fg"),
        // TRANSLATORS: The symbol of air drag.
        TREB_CONTEXT_ID("force symbol", "Fd"),
        // TRANSLATORS: The symbol of the sling's tension.
        TREB_CONTEXT_ID("force symbol", "Ft"),
        // TRANSLATORS: The symbol of the support force of the trough or the seat.
        TREB_CONTEXT_ID("force symbol", "Fs")};
    return kind == TREB_FORCE_COUNT ? "ΣF" : treb_translate(symbols[kind]);
}

static treb_vec3 get_tape_vector(const treb_measure_settings *settings) {
    const treb_point2 *ends = settings->tape_ends;
    return (treb_vec3){ends[1].x - ends[0].x, ends[1].y - ends[0].y, 0.0};
}

treb_short_string treb_format_tape_reading(const treb_measure_scene *scene) {
    const double length = treb_length(get_tape_vector(&scene->settings));
    return format_quantity(make_length_format(scene, length), length);
}

double treb_get_protractor_angle(const treb_measure_settings *settings) {
    return remainder(settings->protractor_angles[1] - settings->protractor_angles[0], 360.0);
}

treb_short_string treb_format_protractor_reading(const treb_measure_scene *scene) {
    return format_fixed(fabs(treb_get_protractor_angle(&scene->settings)), 1, "°");
}

static treb_string format_point(const treb_measure_scene *scene, treb_point2 point) {
    const vector_format format = make_length_format(scene, hypot(point.x, point.y));
    // TRANSLATORS: A point. Use a semicolon if numbers have a decimal comma.
    return treb_format_message(TREB_MESSAGE("x = {1}, y = {2}",
                                            TREB_TEXT(format_quantity(format, point.x).text),
                                            TREB_TEXT(format_quantity(format, point.y).text)),
                               scene->units);
}

static treb_message describe_tape(const treb_measure_scene *scene) {
    const treb_vec3 vector = get_tape_vector(&scene->settings);
    const vector_format format = make_length_format(scene, treb_length(vector));
    return TREB_MESSAGE("The tape reads {1}: Δx = {2} and Δy = {3}.",
                        TREB_TEXT(treb_format_tape_reading(scene).text),
                        TREB_TEXT(format_quantity(format, vector.x).text),
                        TREB_TEXT(format_quantity(format, vector.y).text));
}

static treb_message describe_protractor(const treb_measure_scene *scene) {
    const double *angles = scene->settings.protractor_angles;
    return TREB_MESSAGE("The protractor reads {1}, between arms at {2} and {3} to the horizontal.",
                        TREB_TEXT(treb_format_protractor_reading(scene).text),
                        TREB_TEXT(format_fixed(angles[0], 1, "°").text),
                        TREB_TEXT(format_fixed(angles[1], 1, "°").text));
}

treb_string treb_describe_handle(const treb_measure_scene *scene, treb_handle handle,
                                 const treb_stone_sample *sample) {
    const treb_measure_settings *settings = &scene->settings;
    if (handle == TREB_HANDLE_PROBE) {
        return treb_format_string("%s. %s", treb_format_probe_title(scene, sample).text,
                                  treb_format_probe_line(scene, sample).text);
    }
    const bool is_tape = handle <= TREB_HANDLE_TAPE_END;
    const treb_string reading = treb_format_message(
        is_tape ? describe_tape(scene) : describe_protractor(scene), scene->units);
    if (handle >= TREB_HANDLE_BASE_ARM) return reading;
    const treb_point2 point = is_tape ? settings->tape_ends[handle - TREB_HANDLE_TAPE_START]
                                      : settings->protractor_vertex;
    return treb_format_string("%s. %s", format_point(scene, point).text, reading.text);
}

enum {
    PLANAR_COLUMN_COUNT = 5
};

static void add_vector_row(treb_text_table *table, const char *label, vector_format format,
                           treb_vec3 vector) {
    const bool has_direction = hypot(vector.x, vector.y) >= 1e-9;
    treb_text_table_add_cell(table, treb_format_string("%s (%s)", label, format.unit.symbol).text);
    treb_text_table_add_cell(table, format_number(format, vector.x).text);
    treb_text_table_add_cell(table, format_number(format, vector.y).text);
    if (table->column_count > PLANAR_COLUMN_COUNT)
        treb_text_table_add_cell(table, format_number(format, vector.z).text);
    treb_text_table_add_cell(table, format_number(format, treb_length(vector)).text);
    treb_text_table_add_cell(table,
                             has_direction ? format_direction(vector.x, vector.y).text : "–");
}

static void add_quantity_row(treb_text_table *table, treb_unit_system units, const char *label,
                             const char *base, treb_vec3 vector) {
    add_vector_row(table, label, make_format(units, base, treb_length(vector), VECTOR_DIGITS),
                   vector);
}

/// The row's label has the symbol, so that the table is the legend of the arrows.
static void add_force_row(treb_text_table *table, treb_unit_system units, treb_force_kind kind,
                          treb_vec3 force) {
    const treb_string label =
        treb_format_string("%s %s", get_force_label(kind), treb_get_force_symbol(kind));
    add_quantity_row(table, units, label.text, "N", force);
}

static bool has_crosswind(const treb_measure_scene *scene) {
    return fabs(scene->probed->trajectory.machine.projectile.wind_z) > 1e-9;
}

static void add_vector_table(treb_page *page, const treb_measure_scene *scene,
                             const treb_stone_sample *sample) {
    treb_text_table table = {.column_count = PLANAR_COLUMN_COUNT + has_crosswind(scene)};
    // TRANSLATORS: Heads the column of the names of vectors.
    treb_text_table_add_cell(&table, _("Vector"));
    treb_text_table_add_cell(&table, "x");
    treb_text_table_add_cell(&table, "y");
    if (has_crosswind(scene)) treb_text_table_add_cell(&table, "z");
    treb_text_table_add_cell(&table, C_("vector", "Magnitude"));
    treb_text_table_add_cell(&table, C_("vector", "Angle"));
    add_vector_row(&table, C_("vector", "Position"),
                   make_length_format(scene, treb_length(sample->position)), sample->position);
    add_quantity_row(&table, page->units, C_("vector", "Velocity"), "m/s", sample->velocity);
    add_quantity_row(&table, page->units, C_("vector", "Acceleration"), "m/s²",
                     sample->acceleration);
    for (treb_force_kind kind = 0; kind < TREB_FORCE_COUNT; kind++) {
        if ((kind == TREB_FORCE_SLING && sample->is_released) ||
            (kind == TREB_FORCE_SUPPORT && !sample->is_supported))
            continue;
        add_force_row(&table, page->units, kind, sample->forces[kind]);
    }
    add_force_row(&table, page->units, TREB_FORCE_COUNT, treb_get_net_force(sample));
    treb_page_add_text_table(page, &table);
}

static treb_message describe_time(const treb_measure_scene *scene) {
    const double release_time = scene->probed->trajectory.release_time;
    if (isnan(release_time)) return TREB_MESSAGE("t is the time from the trigger.");
    return TREB_MESSAGE("t is the time from release, which is {1} after the trigger.",
                        TREB_TEXT(format_time(scene, release_time, "s").text));
}

void treb_page_add_probe_readout(treb_page *page, const treb_measure_scene *scene,
                                 const treb_stone_sample *sample) {
    treb_page_add_text(page, "heading",
                       treb_format_string("%s, t = %s", treb_format_probe_title(scene, sample).text,
                                          format_time(scene, get_displayed_time(scene), "s").text)
                           .text);
    add_vector_table(page, scene, sample);
}

void treb_page_add_probe_notes(treb_page *page, const treb_measure_scene *scene,
                               const treb_stone_sample *sample) {
    const bool includes_sling =
        !sample->is_released && scene->probed->trajectory.machine.config.sling_mass > 0.0;
    const treb_message mass =
        TREB_MESSAGE(includes_sling ? TREB_ID("The mass of stone and sling is {1}.")
                                    : TREB_ID("The stone's mass is {1}."),
                     TREB_MEASURE(sample->mass, VECTOR_DIGITS, "kg"));
    treb_page_add_message(page, "note", treb_join_messages(mass, describe_time(scene)));
    if (treb_is_imperial(page->units))
        treb_page_add_text(page, "note", _("For F = m a, 1 lbf is 32.174 lb·ft/s²."));
    if (has_crosswind(scene)) {
        treb_page_add_text(page, "note",
                           _("z is to the right of the aim, where the crosswind acts. Magnitudes "
                             "include it. The drawing and the angles do not."));
    }
}

void treb_page_add_tool_readouts(treb_page *page, const treb_measure_scene *scene) {
    if (treb_is_option_shown(&scene->settings, TREB_SHOW_TAPE))
        treb_page_add_message(page, "text", describe_tape(scene));
    if (treb_is_option_shown(&scene->settings, TREB_SHOW_PROTRACTOR))
        treb_page_add_message(page, "text", describe_protractor(scene));
}
