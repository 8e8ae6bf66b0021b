#include "model/actions.h"

#include "model/commands.h"
#include "model/files.h"

#include <stdlib.h>
#include <strings.h>
#include <time.h>

void view_send_command(view_model *model, cJSON *command) {
    const bool requests_file = treb_json_get_member(command, "format") ||
                               treb_json_member_equals(command, "type", "log") ||
                               treb_json_member_equals(command, "type", "export_answers");
    const bool replaces_design = view_command_replaces_design(command);
    if (replaces_design) view_typed_values_clear(&model->edits.typed);
    if (replaces_design || treb_json_member_equals(command, "type", "reset"))
        model->is_fire_pending = false;
    if (replaces_design || treb_json_member_equals(command, "type", "best_pin"))
        view_stop_replay(model);
    view_edits_flush(&model->edits, &model->session);
    const int id = view_session_send(&model->session, command);
    if (requests_file) model->download_id = id;
}

void view_send_simple_command(view_model *model, const char *type, const char *field,
                              const char *value) {
    view_send_command(model, field ? view_make_command(type, field, treb_json_make_string(value))
                                   : treb_json_make_message(type));
}

static bool send_file(view_model *model, cJSON *command, const char *path, bool is_table) {
    char text[TREB_MAX_COMMAND_SIZE + 1];
    const view_string error =
        is_table
            ? view_read_table_file(path, text)
            : view_read_text_file(path, !treb_json_member_equals(command, "type", "open"), text);
    if (error.text[0]) {
        view_toast_show(&model->toast, error.text);
        cJSON_Delete(command);
        return false;
    }
    treb_json_put(command, "text", treb_json_make_string(text));
    view_send_command(model, command);
    return true;
}

bool view_send_file(view_model *model, cJSON *command, const char *path) {
    return send_file(model, command, path, false);
}

bool view_send_chosen_file(view_model *model, const cJSON *chooser, const char *path) {
    return send_file(model, cJSON_Duplicate(treb_json_get_member(chooser, "command"), true), path,
                     treb_json_get_member(chooser, "accept") != NULL);
}

void view_open_dropped_file(view_model *model, const char *path) {
    const cJSON *chooser = view_get_item(model->session.page, "blocks", 0);
    while (chooser && !treb_json_get_member(chooser, "accept")) {
        chooser = chooser->next;
    }
    const char *extension = strrchr(path, '.');
    if (chooser && !(extension && strcasecmp(extension, ".json") == 0)) {
        view_send_chosen_file(model, chooser, path);
    } else {
        view_send_file(model, treb_json_make_message("open"), path);
    }
}

view_primary_action view_get_primary_action(view_model *model) {
    const view_replay *replay = view_get_replay(model);
    if (replay) return (view_primary_action){replay->is_playing ? _("Pause") : _("Play"), NULL};
    const cJSON *json = view_get_nested(model->session.state, "panels", "primary");
    return (view_primary_action){treb_json_get_string(json, "label"),
                                 treb_json_get_string(json, "type")};
}

bool view_can_run_primary_action(view_model *model) {
    return view_session_has_controls(&model->session) || view_get_replay(model);
}

void view_run_primary_action(view_model *model) {
    const char *type = view_get_primary_action(model).type;
    if (!type) {
        view_replay_toggle_playing(&model->player.replay, &model->session.frame_store);
    } else if (strcmp(type, "fire") == 0 && model->edits.typed.count > 0) {
        view_typed_values_start_retries(&model->edits.typed);
        model->is_fire_pending = true;
        model->fire_deadline = view_heartbeat_get_deadline(&model->session.heartbeat);
    } else {
        view_send_simple_command(model, type, NULL, NULL);
    }
}

void view_reload_machine(view_model *model) {
    const bool only_stops_replay =
        view_get_replay(model) && !view_session_has_controls(&model->session);
    view_stop_replay(model);
    if (!only_stops_replay) view_send_simple_command(model, "reset", NULL, NULL);
}

void view_start_replay(view_model *model) {
    if (!view_player_can_replay(&model->session)) return;
    model->player.replay = view_replay_create(&model->session.frame_store, model->session.tuning);
    view_camera_follow_stone(&model->camera);
}

void view_stop_replay(view_model *model) {
    model->player.replay.store_serial = 0;
}

view_replay *view_get_replay(view_model *model) {
    return view_player_get_replay(&model->player, &model->session);
}

/// Returns the number in `edit`, which is a number or text that is only a number; otherwise NaN.
static double parse_edit(const cJSON *edit) {
    if (!cJSON_IsString(edit)) return cJSON_GetNumberValue(edit);
    char *end = NULL;
    const double value = strtod(edit->valuestring, &end);
    return end != edit->valuestring && *end == '\0' ? value : NAN;
}

view_slider view_get_slider(const view_model *model, const char *key) {
    const cJSON *json = view_session_get_slider(&model->session, key);
    const double edit = parse_edit(treb_json_get_member(model->edits.unconfirmed, key));
    return (view_slider){
        .min = treb_json_get_number(json, "min"),
        .max = treb_json_get_number(json, "max"),
        .step = treb_json_get_number(json, "step"),
        .value = isfinite(edit) ? edit : treb_json_get_number(json, "value"),
    };
}

void view_slide_parameter(view_model *model, const char *key, double value) {
    view_stop_replay(model); // The replay would hide the change.
    view_edits_slide(&model->edits, &model->session, key, value);
}

void view_set_parameter(view_model *model, const char *key, const char *text) {
    view_stop_replay(model);
    view_edits_set(&model->edits, &model->session, key, text);
}

void view_set_typed_parameter(view_model *model, const char *key, const char *text) {
    view_set_parameter(model, key, text);
    view_typed_values_add(&model->edits.typed, key, text, model->edits.awaited_id);
}

void view_revert_typed_parameter(view_model *model, const char *key) {
    if (!view_typed_values_find_rejected(&model->edits.typed, key)) return;
    view_typed_values_remove(&model->edits.typed, key);
    if (model->toast.is_rejection) model->toast.remaining_time = 0.0;
}

void view_step_traverse(view_model *model, int step_count) {
    const view_slider slider = view_get_slider(model, "traverse");
    if (isnan(slider.value)) return;
    view_slide_parameter(model, "traverse",
                         view_slider_snap(slider, slider.value + step_count * slider.step));
}

void view_submit_guess(view_model *model, const view_projection *projection, float x, float y) {
    if (!view_is_true(model->session.membership, "guessing")) return;
    cJSON *command =
        view_make_command("guess", "from", cJSON_CreateFloatArray(projection->eye.raw, 3));
    treb_json_put(command, "toward",
                  cJSON_CreateFloatArray(view_unproject_point(projection, x, y).raw, 3));
    view_send_command(model, command);
}

void view_send_units(view_model *model) {
    struct tm local_time = {0};
    localtime_r(&(time_t){time(NULL)}, &local_time);
    // With the "_large" form, the daemon gives a desk machine small units.
    const char *system = model->is_imperial ? "imperial" : "metric";
    const view_string scaled = view_sprintf("%s_large", system);
    const bool has_scales = view_get_nested(model->session.hello, "formats", scaled.text) != NULL;
    cJSON *command = view_make_command("view", "units",
                                       treb_json_make_string(has_scales ? scaled.text : system));
    treb_json_put(command, "zone", treb_json_make_number((double)local_time.tm_gmtoff / 60.0));
    view_send_command(model, command);
}

void view_toggle_units(view_model *model) {
    model->is_imperial = !model->is_imperial;
    view_typed_values_clear(&model->edits.typed); // Unitless text would change meaning.
    view_send_units(model);
}

void view_set_language(view_model *model, const treb_language *language) {
    if (treb_use_language(language) != language)
        view_typed_values_change_language(&model->edits.typed);
    model->toast.remaining_time = 0.0;
    if (model->session.is_open) view_send_simple_command(model, "view", "language", language->tag);
}

static bool is_pupil_or_visitor(const view_model *model) {
    return treb_json_member_equals(model->session.membership, "role", "pupil") ||
           treb_json_member_equals(model->session.membership, "role", "visitor");
}

bool view_is_audio_enabled(const view_model *model) {
    const view_audio_preferences *preferences = &model->audio_preferences;
    return is_pupil_or_visitor(model) ? preferences->is_enabled_for_pupil : preferences->is_enabled;
}

void view_toggle_audio(view_model *model) {
    view_audio_preferences *preferences = &model->audio_preferences;
    bool *is_enabled =
        is_pupil_or_visitor(model) ? &preferences->is_enabled_for_pupil : &preferences->is_enabled;
    *is_enabled = !*is_enabled;
}

void view_toggle_panel_group(view_model *model, const char *panel_group) {
    if (model->session.membership || strcmp(panel_group, "class") != 0)
        view_send_simple_command(model, "view", "door", panel_group);
}
