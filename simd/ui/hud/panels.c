#include "ui/hud/panels.h"

#include "animation/render_model.h"
#include "engine/config/auto_values.h"
#include "engine/config/machine_kind.h"
#include "format/result_json.h"
#include "ui/campaign/level_hud.h"
#include "ui/hud/dock.h"
#include "ui/hud/notices.h"
#include "ui/hud/siege_notes.h"
#include "ui/text.h"

#include "format/wind.h"
#include <stdlib.h>

enum {
    MAX_DISTANCE_LABELS = 12,
    DISPLAYED_FIELD_COUNT = 7, ///< The leading rows of treb_result_fields.
};

/// `second` is NULL for a row with one value.
static void add_row(cJSON *rows, const char *label, const char *first, const char *second) {
    const char *const cells[] = {label, first, second};
    treb_json_append(rows, cJSON_CreateStringArray(cells, second ? 3 : 2));
}

/// Formats the parameter `key` of `config` to four significant digits, so that two fit on a line.
static treb_short_string format_param(const treb_config *config, const char *key,
                                      treb_unit_system units) {
    const treb_param *param = treb_param_find(key);
    const treb_unit unit = treb_get_param_unit(units, param);
    const double value = treb_convert_to_unit(unit, treb_param_get(param, config));
    return treb_format_setting(
        fabs(value) < 1e4 ? strtod(treb_format_string("%.4g", value).text, NULL) : round(value),
        unit.symbol);
}

static treb_message describe_kind(const treb_config *config) {
    const treb_machine_kind kind = treb_get_machine_kind(config);
    const treb_argument label = TREB_LABEL(treb_machine_kinds[kind].label);
    if (kind == TREB_KIND_FLOATING_ARM && config->drop_height > 0.0)
        return TREB_MESSAGE("{1}, {2} drop", label, TREB_MEASURE(config->drop_height, 2, "m"));
    const bool adds_wheels = config->wheeled != 0.0 && kind != TREB_KIND_WHEELED;
    return TREB_MESSAGE(adds_wheels ? TREB_ID("{1}, on wheels") : TREB_ID("{1}"), label);
}

static cJSON *make_setup_json(const treb_config *config, treb_unit_system units) {
    static const char *const wind_ids[] = {
        TREB_ID("{1}, {2} from behind"), TREB_ID("{1}, {2} to the right"),
        TREB_ID("{1}, {2} from ahead"), TREB_ID("{1}, {2} to the left")};
    const int quadrant = treb_get_wind_quadrant(config);
    const treb_short_string weight = format_param(config, "counterweight_mass", units);
    const treb_short_string stone = format_param(config, "projectile_mass", units);
    const treb_short_string sling = format_param(config, "sling_length", units);
    const treb_short_string pin = format_param(config, "pin_angle", units);
    const treb_short_string wind = format_param(config, "wind_speed", units);
    const char *wind_id = config->wind_speed == 0.0 ? TREB_ID("{1}, calm") : wind_ids[quadrant];
    const double lever = treb_get_effective_short_arm(config);
    const double ratio = config->long_arm / lever;
    cJSON *rows = cJSON_CreateArray();
    if (treb_get_machine_kind(config) != TREB_KIND_STANDARD)
        add_row(rows, _("Kind"), treb_format_message(describe_kind(config), units).text, NULL);
    add_row(rows, _("Weight, stone"),
            TREB_FORMAT(units, TREB_CONTEXT_ID("two quantities", "{1}, {2}"),
                        TREB_TEXT(weight.text), TREB_TEXT(stone.text)),
            NULL);
    add_row(rows, _("Arm ratio, sling"),
            TREB_FORMAT(units, "{1} : 1, {2}", TREB_FIXED(ratio, 2, ""), TREB_TEXT(sling.text)),
            NULL);
    if (lever != config->short_arm) {
        add_row(rows, _("Bolted lever"),
                TREB_FORMAT(units, "{1}, with the hanger", TREB_MEASURE(lever, 3, "m")), NULL);
    }
    add_row(rows, _("Pin, wind"),
            TREB_FORMAT(units, wind_id, TREB_TEXT(pin.text), TREB_TEXT(wind.text)), NULL);
    return rows;
}

static const char *get_hit_text(const treb_result *result) {
    if (!result) return "–";
    return treb_translate(result->outcome == TREB_OUTCOME_OK
                              ? treb_get_hit_name(result->hit)
                              : treb_outcomes[result->outcome].label);
}

static treb_short_string format_hit_height(const treb_result *result, treb_unit_system units) {
    const bool is_raised =
        result && result->hit != TREB_HIT_NOTHING && result->hit != TREB_HIT_GROUND;
    return treb_format_measure_in(units, is_raised ? result->impact_point.y : NAN, 3, "m");
}

static treb_short_string format_field(const treb_result_field *field, const treb_result *result,
                                      treb_unit_system units) {
    const int digits = field->offset == offsetof(treb_result, range) ? 4 : 3;
    const double value = result ? treb_result_field_get(field, result) : NAN;
    return treb_format_measure_in(units, value, digits, field->unit);
}

/// During playback, the predicted column is for the fired shot, since the config may have changed.
static cJSON *make_results_json(const treb_room *room, treb_unit_system units) {
    const bool has_landed = treb_room_get_phase(room) == TREB_PHASE_IMPACT;
    const treb_result *actual = has_landed ? &room->shot.recording->result : NULL;
    const treb_result *predicted =
        room->playback.is_active ? &room->shot.predicted : &room->prediction->result;
    if (treb_room_get_rules(room).hides_prediction) predicted = NULL;

    cJSON *rows = cJSON_CreateArray();
    for (int i = 0; i < DISPLAYED_FIELD_COUNT; i++) {
        const treb_result_field *field = &treb_result_fields[i];
        add_row(rows, treb_translate(field->label), format_field(field, predicted, units).text,
                format_field(field, actual, units).text);
    }
    add_row(rows, _("Hit"), get_hit_text(predicted), get_hit_text(actual));
    add_row(rows, _("Hit height"), format_hit_height(predicted, units).text,
            format_hit_height(actual, units).text);
    return rows;
}

static treb_message describe_target(const treb_room *room, const treb_target *target,
                                    treb_unit_system units) {
    const treb_campaign_level *level = treb_room_get_level(room);
    if (level) {
        return TREB_MESSAGE("Goals: {1} of {2}", TREB_INTEGER(level->score.completed_count),
                            TREB_INTEGER(level->goal_count));
    }
    if (treb_room_uses_target_distance(room))
        return TREB_MESSAGE("{1} away, at traverse 0°", TREB_SETTING(room->target_distance, "m"));
    if (!target) {
        const double spacing = treb_get_marker_spacing(&room->prediction->machine, units);
        return TREB_MESSAGE("Lines every {1}", TREB_SETTING(spacing, "m"));
    }
    const double distance = hypot(target->centre.x, target->centre.z);
    const double bearing = atan2(target->centre.z, target->centre.x) / TREB_RADIANS_PER_DEGREE;
    return TREB_MESSAGE("{1} away, at traverse {2}", TREB_MEASURE(distance, 3, "m"),
                        TREB_FIXED(bearing, 1, "°"));
}

void treb_add_scene_label(cJSON *labels, const char *kind, const char *text, treb_vec3 position) {
    cJSON *label = treb_json_add_object(labels);
    treb_json_put(label, "kind", treb_json_make_string(kind));
    treb_json_put(label, "text", treb_json_make_string(text));
    treb_json_put(label, "position", treb_make_vec3_json(position));
}

double treb_get_redacted_view_distance(const treb_room *room) {
    const treb_rules rules = treb_room_get_rules(room);
    const double spacing = treb_get_marker_spacing(&room->prediction->machine, TREB_METRIC);
    if (treb_room_get_level(room)) return 1.1 * treb_get_level_extent(room);
    if (rules.goal > 0.0) return 1.1 * rules.goal;
    return (room->config.field == TREB_FIELD_FLAT ? 11.0 : 6.0) * spacing;
}

static void add_distance_labels(cJSON *labels, const treb_room *room, treb_unit_system units) {
    const treb_machine *machine = &room->prediction->machine;
    const treb_unit unit = treb_get_display_unit(units, "m");
    const double spacing = treb_get_marker_spacing(machine, units);
    const bool is_hidden = treb_room_get_rules(room).hides_prediction;
    const double max_distance =
        is_hidden ? treb_get_redacted_view_distance(room) : room->prediction->result.range;
    const double line_count = treb_max(max_distance / spacing, 2.0) + 1.0;
    const int stride = (int)ceil(line_count / MAX_DISTANCE_LABELS);
    for (int line = stride; line <= line_count; line += stride) {
        treb_add_scene_label(
            labels, "distance", treb_format_setting_in(unit, line * spacing).text,
            treb_rotate_y((treb_vec3){line * spacing, treb_get_floor_height(&machine->config), 0.0},
                          machine->aim));
    }
}

static void add_level_labels(cJSON *labels, const treb_room *room, treb_unit_system units) {
    const treb_campaign_level *level = treb_room_get_level(room);
    const bool is_traverse_locked =
        treb_room_get_rules(room).is_locked[treb_param_find("traverse") - treb_params];
    const char *id = is_traverse_locked ? TREB_ID("{1}, {2}") : TREB_ID("{1}, {2} at {3}");
    for (int i = 0; level && i < level->goal_count; i++) {
        const treb_level_goal *goal = &level->goals[i];
        if (treb_level_is_goal_complete(level, i)) continue;
        treb_vec3 position = treb_get_level_goal_position(room, i);
        position.y += goal->structure ? 1.4 * position.y + 2.0 : goal->radius;
        treb_add_scene_label(labels, "target",
                             TREB_FORMAT(units, id, treb_make_goal_argument(level, goal),
                                         TREB_MEASURE(treb_level_goal_get_distance(goal), 3, "m"),
                                         TREB_FIXED(treb_level_goal_get_bearing(goal), 1, "°")),
                             position);
    }
}

/// Returns labels in priority order: a viewer omits a label that would overlap an earlier one.
static cJSON *make_labels_json(const treb_room *room, const treb_target *target,
                               treb_unit_system units) {
    const treb_rules rules = treb_room_get_rules(room);
    cJSON *labels = cJSON_CreateArray();
    add_level_labels(labels, room, units);
    if (rules.goal > 0.0) {
        const treb_vec3 centre = treb_room_get_goal_position(room, &rules);
        treb_add_scene_label(labels, "target",
                             TREB_FORMAT(units, "Target, {1}", TREB_MEASURE(rules.goal, 3, "m")),
                             treb_add(centre, (treb_vec3){0.0, rules.goal_radius, 0.0}));
    }
    if (target) {
        const treb_vec3 offset = {0.0, 1.4 * target->centre.y + 2.0, 0.0};
        treb_add_scene_label(labels, "target", treb_translate(target->label),
                             treb_add(target->centre, offset));
    } else if (room->config.field == TREB_FIELD_FLAT) {
        add_distance_labels(labels, room, units);
    }
    return labels;
}

cJSON *treb_make_panels_json(const treb_room *room, treb_unit_system units) {
    const treb_target *target = treb_room_get_target(room, &room->config);
    const treb_message target_text = describe_target(room, target, units);
    const treb_message presence =
        room->viewer_count > 1
            ? TREB_PLURAL("{1} person here", "{1} people here", TREB_INTEGER(room->viewer_count))
            : TREB_MESSAGE("Only you here");
    const char *warning = treb_get_write_warning(treb_room_group_get_warning(room->group));
    cJSON *panels = cJSON_CreateObject();
    treb_json_put(panels, "setup", make_setup_json(&room->config, units));
    treb_json_put(
        panels, "has_targets",
        cJSON_CreateBool(room->config.field != TREB_FIELD_FLAT && !treb_room_get_level(room)));
    treb_put_siege_note_fields(panels, room, units);
    treb_json_put(panels, "target", treb_make_message_json(target_text, units));
    treb_json_put(panels, "figures", make_results_json(room, units));
    treb_json_put(panels, "warning", treb_json_make_string(treb_translate(warning)));
    treb_json_put(panels, "keeps_machine",
                  cJSON_CreateBool(treb_room_get_rules(room).keeps_machine));
    treb_json_put(panels, "presence", treb_make_message_json(presence, units));
    treb_json_put(panels, "labels", make_labels_json(room, target, units));
    treb_put_dock_fields(panels, room, units);
    treb_put_notice_fields(panels, room, units);
    return panels;
}
