// Creates the SDL window and its GL context, and saves screenshots.
#pragma once

#include "model/util.h"

#include <SDL.h>

typedef struct view_window {
    SDL_Window *handle;
    SDL_GLContext context;
    float requested_scale;

    // Set by view_window_update_size().
    int pixel_width, pixel_height;
    float scale;         ///< Pixels per window unit.
    float pointer_scale; ///< Window units per unit of a mouse event.
} view_window;

/// Returns an error message, or an empty string. Call view_window_close() in both cases.
view_string view_window_open(view_window *window, float requested_scale);
void view_window_close(view_window *window);

void view_window_update_size(view_window *window);
void view_window_toggle_full_screen(view_window *window);

/// Saves the back buffer as a PNG in the working directory. Returns the success or error message.
view_string view_window_save_screenshot(const view_window *window);
