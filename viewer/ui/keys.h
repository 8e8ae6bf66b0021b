// Keyboard shortcuts, for key events that no widget consumed. They match the web viewer's.
#pragma once

#include "model/viewer_model.h"

#include <SDL_events.h>

/// Looks up a key in the active keyboard layout, as SDL_GetScancodeFromKey() does.
typedef SDL_Scancode view_scancode_lookup_fn(SDL_Keycode key);

/// Returns the keycode to match against shortcuts: `keysym->sym`, or the Latin letter at the same
/// QWERTY position if the layout has no key for that letter (Russian, Greek).
SDL_Keycode view_get_shortcut_key(const SDL_Keysym *keysym, view_scancode_lookup_fn *find_scancode);

void view_handle_shortcut(view_model *model, const SDL_KeyboardEvent *event);
