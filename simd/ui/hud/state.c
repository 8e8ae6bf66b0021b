#include "ui/hud/state.h"

#include "animation/partial_path.h"
#include "animation/path.h"
#include "engine/config/applicability.h"
#include "engine/config/new_machine.h"
#include "format/result_json.h"
#include "shot_log/author_name.h"
#include "ui/campaign/level_hud.h"
#include "ui/hud/panels.h"
#include "ui/hud/readouts.h"

#include <stdio.h>

// TRANSLATORS: {1} is the actor's name, and {2} and {3} are the operands of the action.
static const struct {
    const char *text; ///< For scripts; always metric and English.
    const char *news;
} action_ids[TREB_ACTION_KIND_COUNT] = {
    [TREB_ACTION_FIRE] = {"fired", TREB_ID("{1} fired.")},
    [TREB_ACTION_RESET] = {"wound the machine", TREB_ID("{1} wound the machine.")},
    [TREB_ACTION_PAUSE] = {"paused", TREB_ID("{1} paused.")},
    [TREB_ACTION_RESUME] = {"resumed", TREB_ID("{1} resumed.")},
    [TREB_ACTION_STEP] = {"stepped the shot", TREB_ID("{1} stepped the shot.")},
    [TREB_ACTION_SET_PARAM] = {"set {2} to {3}", TREB_ID("{1} set {2} to {3}.")},
    [TREB_ACTION_CHANGE_MACHINE] = {"changed the machine", TREB_ID("{1} changed the machine.")},
    [TREB_ACTION_RESTORE_DEFAULTS] = {"restored the defaults",
                                      TREB_ID("{1} restored the defaults.")},
    [TREB_ACTION_LOAD_PRESET] = {"loaded the preset: {2}", TREB_ID("{1} loaded the preset: {2}.")},
    [TREB_ACTION_OPEN_DESIGN] = {"opened a design", TREB_ID("{1} opened a design.")},
    [TREB_ACTION_UNDO] = {"undid a change", TREB_ID("{1} undid a change.")},
    [TREB_ACTION_REDO] = {"redid a change", TREB_ID("{1} redid a change.")},
    [TREB_ACTION_CHOOSE_TARGET] = {"chose the target: {2}", TREB_ID("{1} chose the target: {2}.")},
    [TREB_ACTION_MOVE_TARGET] = {"moved the target", TREB_ID("{1} moved the target.")},
    [TREB_ACTION_REPAIR] = {"repaired the damage", TREB_ID("{1} repaired the damage.")},
    [TREB_ACTION_BEGIN_LESSON] = {"began the lesson: {2}",
                                  TREB_ID("{1} began the lesson \"{2}\".")},
    [TREB_ACTION_LEAVE_LESSON] = {"left the lesson", TREB_ID("{1} left the lesson.")},
    [TREB_ACTION_BEGIN_LEVEL] = {"began the level: {2}", TREB_ID("{1} began the level: {2}.")},
    [TREB_ACTION_LEAVE_LEVEL] = {"left the level", TREB_ID("{1} left the level.")},
    [TREB_ACTION_REVEAL] = {"revealed the answer", TREB_ID("{1} revealed the answer.")},
    [TREB_ACTION_REPLAY] = {"replayed shot {2}", TREB_ID("{1} replayed shot {2}.")},
    [TREB_ACTION_RECALL] = {"loaded the design of shot {2}",
                            TREB_ID("{1} loaded the design of shot {2}.")},
};

static treb_message make_action_message(const char *id, const treb_action *action) {
    const treb_short_string actor_name = treb_format_author_name(action->actor_name.text);
    const treb_argument actor = TREB_TEXT(actor_name.text);
    if (action->kind == TREB_ACTION_SET_PARAM) {
        return TREB_MESSAGE(id, actor, TREB_LABEL(action->param->label),
                            treb_make_param_argument(action->param, action->value));
    }
    if (action->kind == TREB_ACTION_BEGIN_LESSON || action->kind == TREB_ACTION_BEGIN_LEVEL)
        return TREB_MESSAGE(id, actor,
                            action->is_title_translatable ? TREB_LABEL(action->title.text)
                                                          : TREB_TEXT(action->title.text));
    return TREB_MESSAGE(
        id, actor, action->label ? TREB_LABEL(action->label) : TREB_INTEGER(action->shot_number));
}

static cJSON *make_last_action_json(const treb_room *room, treb_unit_system units) {
    if (room->action_count == 0) return cJSON_CreateNull();
    const treb_action *action = &room->last_action;
    const treb_message text = make_action_message(action_ids[action->kind].text, action);
    const treb_message news = make_action_message(action_ids[action->kind].news, action);
    cJSON *json = cJSON_CreateObject();
    treb_json_put(json, "count", treb_json_make_number(room->action_count));
    treb_json_put(json, "viewer", treb_json_make_number(action->viewer_number));
    const treb_language *language = treb_use_language(NULL);
    treb_json_put(json, "text", treb_make_message_json(text, TREB_METRIC));
    treb_use_language(language);
    treb_json_put(json, "news", treb_make_message_json(news, units));
    return json;
}

static treb_short_string format_number(double value, int digits) {
    treb_short_string string;
    treb_format_digits(value, digits, string.text);
    return string;
}

/// Returns `path` from release, to the six significant digits of a float.
static cJSON *make_path_json(treb_path path) {
    cJSON *points = cJSON_CreateArray();
    for (int i = path.release_index; points && i < path.count; i++) {
        const float *point = path.points[i].position;
        const treb_string text =
            treb_format_string("[%s,%s,%s]", format_number(point[0], 6).text,
                               format_number(point[1], 6).text, format_number(point[2], 6).text);
        cJSON_AddItemToArray(points, cJSON_CreateRaw(text.text));
    }
    return points;
}

static cJSON *make_sliders_json(const treb_room *room, treb_unit_system units) {
    const treb_machine machine = treb_machine_assemble(&room->config);
    const treb_rules rules = treb_room_get_rules(room);
    cJSON *sliders = cJSON_CreateObject();
    for (int i = 0; i < TREB_PARAM_COUNT; i++) {
        const treb_param *param = &treb_params[i];
        const treb_displayed_slider slider = treb_sliders_get_displayed(&room->sliders, i, units);
        const double value = treb_param_get(param, &room->config);
        const bool is_number = param->kind == TREB_PARAM_NUMBER && value != TREB_AUTO;
        const treb_short_string value_text = is_number
                                                 ? treb_format_setting_number(slider.unit, value)
                                                 : treb_format_param_value(param, value);
        const double resolved_value =
            treb_convert_to_unit(slider.unit, treb_param_get(param, &machine.config));
        const bool is_shown = treb_param_applies(param, &room->config) &&
                              !(rules.is_locked[i] && treb_room_get_level(room));
        const treb_string json = treb_format_string(
            "{\"min\":%s,\"max\":%s,\"step\":%s,\"value\":%s,\"text\":\"%s\","
            "\"unit\":\"%s\",\"locked\":%s%s}",
            format_number(slider.range.min, 10).text, format_number(slider.range.max, 10).text,
            format_number(slider.range.step, 10).text, format_number(resolved_value, 10).text,
            value_text.text, slider.unit.symbol, rules.is_locked[i] ? "true" : "false",
            is_shown ? "" : ",\"hidden\":true");
        treb_json_put(sliders, param->key, cJSON_CreateRaw(json.text));
    }
    return sliders;
}

static cJSON *make_damage_json(const treb_damage *damage) {
    cJSON *json = cJSON_CreateObject();
    for (int i = 0; i < TREB_TARGET_COUNT; i++) {
        const double percentage = ceil(100.0 * damage->fractions[i]);
        treb_json_put(json, treb_targets[i].key, treb_json_make_number(percentage));
    }
    return json;
}

static cJSON *make_lesson_json(const treb_lesson *lesson) {
    if (!lesson || lesson->level) return cJSON_CreateNull();
    cJSON *json = cJSON_CreateObject();
    treb_json_put(json, "title", treb_json_make_string(treb_lesson_get_text(lesson, "title")));
    treb_json_put(json, "shots", treb_json_make_number(lesson->shot_count));
    treb_json_put(json, "revealed", cJSON_CreateBool(lesson->is_revealed));
    return json;
}

static cJSON *make_history_json(const treb_history *history) {
    cJSON *json = cJSON_CreateObject();
    treb_json_put(json, "undo", cJSON_CreateBool(treb_history_peek(history, TREB_UNDO) != NULL));
    treb_json_put(json, "redo", cJSON_CreateBool(treb_history_peek(history, TREB_REDO) != NULL));
    return json;
}

static void put_playback_fields(cJSON *state, const treb_room *room) {
    const treb_recording *shot = room->playback.is_active ? room->shot.recording : room->prediction;
    const int tick_index = treb_room_get_tick(room);
    const treb_tick *tick = &shot->ticks[tick_index];
    const char *phase_name = treb_get_phase_name(treb_room_get_phase(room));
    cJSON *stone = cJSON_CreateObject();
    treb_json_put(stone, "position", treb_make_vec3_json(tick->position));
    treb_json_put(stone, "velocity", treb_make_vec3_json(tick->velocity));

    treb_json_put(state, "phase", treb_json_make_string(phase_name));
    treb_json_put(state, "tick", treb_json_make_number(tick_index));
    treb_json_put(state, "time", treb_json_make_number((double)tick_index / TREB_TICK_RATE));
    treb_json_put(state, "paused", cJSON_CreateBool(room->playback.is_paused));
    treb_json_put(state, "shot", treb_json_make_number(room->shot.id));
    treb_json_put(state, "stone", stone);
    treb_json_put(state, "ledger", treb_make_energy_json(&tick->energy));
    treb_json_put(state, "energy", treb_make_energy_readings_json(shot, tick_index));
}

cJSON *treb_make_state_json(const treb_room *room, treb_unit_system units) {
    const bool is_hidden = treb_room_get_rules(room).hides_prediction;
    const bool has_landed = treb_room_get_phase(room) == TREB_PHASE_IMPACT;
    const bool is_logged = has_landed && room->shot.log_number > 0;
    const double distance = treb_room_uses_target_distance(room) ? room->target_distance : NAN;
    const treb_target *target = &treb_targets[room->group->main_room->target_index];
    const bool is_own_design = room->has_opened || room->preset == &treb_new_preset;
    const treb_recording *shot = room->shot.recording;
    cJSON *state = treb_json_make_message("state");
    treb_json_put(state, "seq", treb_json_make_number(room->state_version));
    put_playback_fields(state, room);
    treb_json_put(state, "config", treb_make_config_json(&room->config));
    treb_json_put(state, "preset", treb_json_make_string(room->preset->name));
    treb_json_put(state, "opened", cJSON_CreateBool(is_own_design && !room->lesson));
    treb_json_put(state, "history", make_history_json(TREB_ACTIVE_HISTORY(room)));
    treb_json_put(state, "units", treb_json_make_string(treb_get_unit_system_name(units)));
    treb_json_put(state, "sliders", make_sliders_json(room, units));
    treb_json_put(state, "prediction",
                  is_hidden ? cJSON_CreateNull()
                            : treb_make_result_json(&room->prediction->result));
    treb_json_put(
        state, "arc",
        make_path_json(is_hidden ? treb_make_partial_path(room->prediction,
                                                          treb_room_get_rules(room).arc_duration)
                                 : treb_make_path(room->prediction)));
    treb_json_put(state, "result",
                  has_landed ? treb_make_result_json(&shot->result) : cJSON_CreateNull());
    treb_json_put(state, "trail",
                  has_landed ? make_path_json(treb_make_path(shot)) : cJSON_CreateNull());
    treb_json_put(state, "target", treb_json_make_string(target->key));
    treb_json_put(state, "target_distance", treb_json_make_number(distance));
    treb_json_put(state, "damage", make_damage_json(&room->damage));
    treb_json_put(state, "viewers", treb_json_make_number(room->viewer_count));
    treb_json_put(state, "last_act", make_last_action_json(room, units));
    treb_json_put(state, "saved",
                  is_logged ? cJSON_CreateBool(!room->shot.is_unsaved) : cJSON_CreateNull());
    treb_json_put(state, "lesson", make_lesson_json(room->lesson));
    treb_json_put(state, "level", treb_make_level_state_json(room));
    treb_json_put(state, "panels", treb_make_panels_json(room, units));
    return state;
}
