#include "ui/hud/dock.h"

#include "classroom/rounds.h"
#include "report/calibration/band_text.h"
#include "report/hop_warning.h"
#include "shot_log/author_name.h"
#include "ui/campaign/level_hud.h"
#include "ui/hud/advice.h"

treb_message treb_append_shots_left(treb_message message, const treb_room *room) {
    const int count = treb_room_get_shots_left(room);
    if (count < 0) return message;
    if (count == 0) return treb_join_messages(message, TREB_MESSAGE("No shots left."));
    return treb_join_messages(
        message, TREB_PLURAL("{1} shot left.", "{1} shots left.", TREB_INTEGER(count)));
}

static cJSON *make_caption_json(treb_caption source, treb_unit_system units) {
    cJSON *json = cJSON_CreateObject();
    treb_json_put(json, "kind", treb_json_make_string(source.kind));
    treb_json_put(json, "heading", treb_make_message_json(source.heading, units));
    treb_json_put(json, "text", treb_make_message_json(source.text, units));
    return json;
}

static treb_caption make_shot_caption(const treb_room *room, const treb_recording *shot,
                                      treb_message heading) {
    const char *kind = treb_is_on_target(room, shot) ? "hit" : "plain";
    const treb_message text =
        treb_join_messages(treb_explain_shot(room, shot), treb_explain_hop(shot));
    return (treb_caption){shot->result.outcome == TREB_OUTCOME_OK ? kind : "misfire", heading,
                          treb_append_shots_left(text, room)};
}

static treb_message describe_replay(const treb_fired_shot *shot) {
    return TREB_MESSAGE(shot->differs_from_log
                            ? TREB_ID("Shot {1}, by {2}, which this engine gives another result.")
                            : TREB_ID("Shot {1}, by {2}."),
                        TREB_INTEGER(shot->replayed_number),
                        TREB_TEXT(treb_format_author_name(shot->author.text).text));
}

/// Returns the empty message unless the room's machine is calibrated and on level ground.
static treb_message describe_band(const treb_config *config) {
    if (!treb_is_calibrated(config) || config->field != TREB_FIELD_FLAT) return (treb_message){0};
    const treb_range_band band =
        treb_compute_range_band(config, &(treb_work_units){TREB_SLICE_WORK});
    return treb_join_messages(treb_describe_range_band(band), treb_get_weight_warning(config));
}

static treb_caption make_prediction_caption(const treb_room *room) {
    if (room->playback.is_active && room->shot.log_number == 0)
        return (treb_caption){"plain", TREB_MESSAGE("From the log."), describe_replay(&room->shot)};
    if (treb_room_get_level(room)) return treb_make_level_forecast(room);
    if (treb_room_get_rules(room).hides_prediction) {
        const treb_message text = TREB_MESSAGE("Only firing will tell where it goes.");
        return (treb_caption){"plain", TREB_MESSAGE("No prediction."),
                              treb_append_shots_left(text, room)};
    }
    const bool is_forward = treb_is_forward_throw(&room->prediction->result);
    treb_caption forecast = make_shot_caption(
        room, room->prediction,
        TREB_MESSAGE(is_forward ? TREB_ID("Predicted.") : TREB_ID("Misfire predicted.")));
    forecast.text = treb_join_messages(forecast.text, describe_band(&room->config));
    return forecast;
}

/// Returns whether the structure that `result` hit is broken.
static bool is_target_destroyed(const treb_room *room, const treb_result *result) {
    const treb_structure structure = treb_find_struck_structure(result);
    return structure != TREB_STRUCTURE_NONE && treb_damage_is_broken(&room->damage, structure);
}

/// Describes `result` with no reference to a target.
static treb_message describe_throw(const treb_result *result) {
    if (!treb_is_forward_throw(result))
        return TREB_MESSAGE("A misfire: {1}.", TREB_LABEL(treb_outcomes[result->outcome].label));
    return TREB_MESSAGE("Leaves at {1} and carries {2}.", TREB_FIXED(result->launch_angle, 1, "°"),
                        TREB_MEASURE(result->range, 4, "m"));
}

static treb_caption make_result_caption(const treb_room *room) {
    static const char *const heading_ids[2][2][2] = {
        {{TREB_ID("Misfire."), TREB_ID("Misfire, not saved.")},
         {TREB_ID("Misfire: broken."), TREB_ID("Misfire: broken, not saved.")}},
        {{TREB_ID("Result."), TREB_ID("Result, not saved.")},
         {TREB_ID("Result: broken."), TREB_ID("Result: broken, not saved.")}},
    };
    const treb_fired_shot *shot = &room->shot;
    const treb_result *result = &shot->recording->result;
    if (treb_room_get_level(room) && shot->log_number > 0) return treb_make_level_result(room);
    // A replay into or out of a level was not aimed at the room's present target.
    if (treb_room_get_level(room) || shot->breaches != 0)
        return (treb_caption){"plain", describe_replay(shot), describe_throw(result)};
    const char *id = heading_ids[treb_is_forward_throw(result)][is_target_destroyed(room, result)]
                                [shot->is_unsaved];
    // A shot that breaks a structure gets no advice on reaching another.
    if (treb_damage_find_break(&room->damage, shot->log_number) != TREB_STRUCTURE_NONE &&
        !treb_is_on_target(room, shot->recording))
        return (treb_caption){"plain", TREB_MESSAGE(id),
                              treb_append_shots_left(describe_throw(result), room)};
    return make_shot_caption(room, shot->recording,
                             shot->log_number == 0 ? describe_replay(shot) : TREB_MESSAGE(id));
}

static cJSON *make_button_json(const char *command_type, const char *label) {
    cJSON *button = treb_json_make_message(command_type);
    treb_json_put(button, "label", treb_json_make_string(label));
    return button;
}

static cJSON *make_primary_button_json(const treb_room *room, bool is_paused) {
    const treb_phase phase = treb_room_get_phase(room);
    const char *level_label = treb_get_level_button_label(room);
    if (level_label && !treb_room_is_in_flight(room)) return make_button_json("level", level_label);
    if (phase == TREB_PHASE_LOADED) return make_button_json("fire", _("Fire"));
    if (phase == TREB_PHASE_IMPACT) return make_button_json("reset", _("Reload"));
    return is_paused ? make_button_json("resume", _("Resume"))
                     : make_button_json("pause", _("Pause"));
}

void treb_put_dock_fields(cJSON *panels, const treb_room *room, treb_unit_system units) {
    const treb_phase phase = treb_room_get_phase(room);
    const bool has_landed = phase == TREB_PHASE_IMPACT;
    const bool is_paused = room->playback.is_paused && !has_landed;
    treb_caption forecast = make_prediction_caption(room);
    if (is_paused) forecast.heading = treb_join_messages(TREB_MESSAGE("Paused."), forecast.heading);
    treb_json_put(panels, "forecast", make_caption_json(forecast, units));
    treb_json_put(panels, "verdict",
                  has_landed ? make_caption_json(make_result_caption(room), units)
                             : cJSON_CreateNull());
    treb_json_put(panels, "primary", make_primary_button_json(room, is_paused));
}
