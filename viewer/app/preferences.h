// Stores the language and whether audio is enabled, in the user's preferences directory.
#pragma once

#include "model/model_state.h"

/// Returns the path of the file `name` in that directory; empty if the directory cannot be created.
view_string view_get_preference_path(const char *name);

/// Changes `*preferences` only if some are stored.
void view_load_audio_preferences(view_audio_preferences *preferences);

/// If the file cannot be written, `preferences` last only until the viewer exits.
void view_save_audio_preferences(view_audio_preferences preferences);

/// Returns the stored language or, if there is none, the system's; never NULL.
const treb_language *view_load_language(void);

void view_save_language(const treb_language *language);
