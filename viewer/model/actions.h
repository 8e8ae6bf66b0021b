// The actions that buttons and keys perform on the model.
#pragma once

#include "model/model_state.h"

/// Sends any unsent edit and then `command`. Takes ownership of `command`.
void view_send_command(view_model *model, cJSON *command);

/// Sends a command of `type` whose member `field` is the string `value`. `field` may be NULL.
void view_send_simple_command(view_model *model, const char *type, const char *field,
                              const char *value);

/// Takes ownership of `command`, and sends it with the contents of `path` as its `text`. Shows a
/// toast and returns false if the file is unreadable, too large or not UTF-8.
bool view_send_file(view_model *model, cJSON *command, const char *path);

/// As view_send_file(), with the command and the accepted encodings of the page block `chooser`.
bool view_send_chosen_file(view_model *model, const cJSON *chooser, const char *path);

/// Gives `path` to the page's chooser of tables or, if it is JSON or there is none, opens its
/// design.
void view_open_dropped_file(view_model *model, const char *path);

/// The action of Space and of the large button. `type` is a command type, or NULL in a replay.
typedef struct view_primary_action {
    const char *label, *type;
} view_primary_action;

view_primary_action view_get_primary_action(view_model *model);
bool view_can_run_primary_action(view_model *model);
void view_run_primary_action(view_model *model);
void view_reload_machine(view_model *model);
void view_start_replay(view_model *model);
void view_stop_replay(view_model *model);

/// Returns the active replay, or NULL.
view_replay *view_get_replay(view_model *model);

/// Returns the slider of the parameter `key`. An unconfirmed edit overrides its value.
view_slider view_get_slider(const view_model *model, const char *key);

// These stop any replay, and call view_edits_slide() and view_edits_set() respectively.
void view_slide_parameter(view_model *model, const char *key, double value);
void view_set_parameter(view_model *model, const char *key, const char *text);

/// Like view_set_parameter(), but a rejected `text` is kept in `model->edits.typed`.
void view_set_typed_parameter(view_model *model, const char *key, const char *text);

/// Discards the rejected text of the parameter `key`, which otherwise blocks firing.
void view_revert_typed_parameter(view_model *model, const char *key);

/// Changes the traverse by `step_count` slider steps; positive is to the right.
void view_step_traverse(view_model *model, int step_count);

/// In a guessing round, sends the ray through (`x`, `y`) [window units] as a guess.
void view_submit_guess(view_model *model, const view_projection *projection, float x, float y);

/// Sends this viewer's unit system and time zone.
void view_send_units(view_model *model);
void view_toggle_units(view_model *model);

/// Sets the calling thread's language, and requests the daemon's text in `language`.
void view_set_language(view_model *model, const treb_language *language);

// These use the member of `model->audio_preferences` for this viewer's role.
bool view_is_audio_enabled(const view_model *model);
void view_toggle_audio(view_model *model);

/// Opens or closes `panel_group` in the side panel: "workshop", "lessons", "campaign" or "class".
void view_toggle_panel_group(view_model *model, const char *panel_group);
