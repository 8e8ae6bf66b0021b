#include "app/app.h"

#include "app/preferences.h"
#include "app/token_store.h"
#include "proto/join_code.h"
#include "ui/keys.h"

#include <inttypes.h>
#include <limits.h>
#include <sys/random.h>
#include <uriparser/Uri.h>

static const int max_messages_per_frame = 2000; // Bounds the delay before drawing.
static const double min_frame_time = 1 / 250.0; // Limits the frame rate without vsync [s].

static void send_command(void *context, const char *command) {
    const view_app *app = context;
    if (app->connection) view_connection_send(app->connection, command);
}

/// If `url.room` is empty, generates a random room name, as the web viewer does.
static void join_room(view_app *app, view_url url) {
    uint64_t random_bits[2] = {0};
    if (!url.room[0] && getentropy(random_bits, sizeof random_bits) == 0) {
        snprintf(url.room, sizeof url.room, "%016" PRIx64 "%016" PRIx64, random_bits[0],
                 random_bits[1]);
    }
    view_connection_close(app->connection);
    view_model_reset(&app->model);
    app->hud.url = url;
    app->daemon_error = "";
    app->model.token = app->saved_token = view_load_token(&url);
    app->connection = view_connection_open(&url);
    if (!app->connection)
        view_session_disconnect(&app->model.session, _("Cannot start a thread for the network."));
}

static void save_changed_token(view_app *app) {
    if (strcmp(app->model.token.text, app->saved_token.text) == 0) return;
    app->saved_token = app->model.token;
    view_save_token(&app->hud.url, app->saved_token.text);
}

static void join_typed_url(view_app *app) {
    view_url url = app->hud.url; // A bare join code refers to the current daemon.
    treb_join_code code;
    const char *input = app->hud.typed_url.text;
    const bool is_code = !strpbrk(input, "./:") && treb_parse_join_code(input, &code);
    const char *error = is_code ? NULL : view_url_parse(input, &url);
    if (is_code) snprintf(url.room, sizeof url.room, "%s", code.text);
    app->hud.is_join_requested = false;
    app->hud.join_error = view_sprintf("%s", error ? error : "");
    if (error) {
        app->hud.ui.focus = view_make_id("box", "url");
        return;
    }
    join_room(app, url);
    view_set_initial_design(&app->model, view_find_design_fragment(input));
    view_open_dialog(&app->hud, VIEW_NO_DIALOG);
}

static void receive_messages(view_app *app) {
    view_session *session = &app->model.session;
    view_message message;
    for (int count = 0; count < max_messages_per_frame && app->connection; count++) {
        if (!view_connection_receive(app->connection, &message)) return;
        if (message.kind == VIEW_MESSAGE_BINARY) {
            view_session_receive_binary(session, message.bytes);
            continue;
        }
        if (message.kind == VIEW_MESSAGE_TEXT) view_session_receive_text(session, &message.bytes);
        if (session->is_open) app->daemon_error = "";
        if (message.kind == VIEW_MESSAGE_DISCONNECT)
            view_session_disconnect(session,
                                    app->daemon_error[0] ? app->daemon_error : message.bytes.data);
        treb_buffer_free(&message.bytes);
    }
}

/// SDL cannot print, so the desktop's program for the file's type opens it.
static void open_file_to_print(view_model *model) {
    char path[PATH_MAX];
    char url[sizeof "file://" + 3 * sizeof path];
    if (model->file_to_print.text[0] && realpath(model->file_to_print.text, path) &&
        uriUnixFilenameToUriStringA(path, url) == URI_SUCCESS)
        SDL_OpenURL(url); // If this fails, the toast still names the saved file.
    model->file_to_print.text[0] = '\0';
}

static bool run_hud(view_app *app, const SDL_Event *event) {
    const view_window *window = &app->window;
    app->hud.width = (float)window->pixel_width / window->scale;
    app->hud.height = (float)window->pixel_height / window->scale;
    return view_hud_run(&app->hud, event, window->scale, window->pointer_scale);
}

static void handle_key(view_app *app, const SDL_KeyboardEvent *event) {
    const SDL_Keycode key = event->repeat ? SDLK_UNKNOWN : event->keysym.sym;
    if (key == SDLK_F1) view_open_dialog(&app->hud, VIEW_KEYS_DIALOG);
    if (key == SDLK_F2) view_open_dialog(&app->hud, VIEW_JOIN_DIALOG);
    if (key == SDLK_F3) view_open_dialog(&app->hud, VIEW_LANGUAGE_DIALOG);
    if (key == SDLK_F11) view_window_toggle_full_screen(&app->window);
    if (key == SDLK_F12) app->is_screenshot_requested = true;
    if (key == SDLK_q && (event->keysym.mod & KMOD_CTRL)) app->should_quit = true;
    if (app->model.has_render_state && app->hud.dialog == VIEW_NO_DIALOG)
        view_handle_shortcut(&app->model, event);
}

static void handle_pointer_release(view_app *app) {
    static const float max_click_distance = 8.0F; // In window units.
    const view_hud *hud = &app->hud;
    if (app->is_orbiting && app->drag_distance <= max_click_distance)
        view_submit_guess(&app->model, &hud->projection, hud->ui.pointer_x, hud->ui.pointer_y);
    app->is_orbiting = false;
    app->drag_distance = 0.0F;
}

static void handle_event(view_app *app, const SDL_Event *event) {
    const bool is_consumed = run_hud(app, event);
    const float pinch_factor = app->hud.pinch.factor;
    run_hud(app, NULL); // Lets a text box that lost the focus submit its text.
    save_changed_token(app);
    if (app->hud.is_join_requested) join_typed_url(app);
    if (event->type == SDL_QUIT) app->should_quit = true;
    if (event->type == SDL_DROPFILE) view_open_dropped_file(&app->model, event->drop.file);
    if (event->type == SDL_DROPTEXT)
        view_send_simple_command(&app->model, "open", "text", event->drop.file);
    if (event->type == SDL_DROPFILE || event->type == SDL_DROPTEXT) SDL_free(event->drop.file);
    if (event->type == SDL_MOUSEBUTTONUP) handle_pointer_release(app);
    if (is_consumed) return;

    const float pointer_scale = app->window.pointer_scale;
    if (event->type == SDL_KEYDOWN) handle_key(app, &event->key);
    if (event->type == SDL_MOUSEBUTTONDOWN) app->is_orbiting = true;
    if (event->type == SDL_MOUSEWHEEL)
        view_camera_zoom(&app->model.camera, app->model.session.tuning, event->wheel.preciseY);
    if (view_pinch_is_active(&app->hud.pinch)) {
        app->is_orbiting = false;
        view_camera_scale_zoom(&app->model.camera, app->model.session.tuning, pinch_factor);
    }
    if (event->type == SDL_MOUSEMOTION && app->is_orbiting) {
        app->drag_distance +=
            pointer_scale * hypotf((float)event->motion.xrel, (float)event->motion.yrel);
        view_camera_orbit(&app->model.camera, app->model.session.tuning,
                          pointer_scale * (float)event->motion.xrel,
                          pointer_scale * (float)event->motion.yrel);
    }
}

/// Returns whether there was a scene to draw.
static bool draw_frame(view_app *app) {
    const view_window *window = &app->window;
    const view_model *model = &app->model;
    const bool has_scene = model->has_render_state && model->session.scene.serial != 0;
    run_hud(app, NULL);
    if (has_scene) {
        const view_render_frame frame = {
            .model = model,
            .projection = app->hud.projection,
            .level = view_quality_get_level(&app->quality),
            .width = app->hud.width,
            .height = app->hud.height,
            .scale = window->scale,
            .clock = model->camera.reduced_motion ? 0.0F : (float)app->clock,
            .occluders = app->hud.panels,
            .occluder_count = VIEW_PANEL_COUNT,
        };
        view_renderer_draw(&app->renderer, &frame);
    } else {
        view_renderer_clear();
    }
    view_ui_pass_draw(&app->ui_pass, &app->renderer.programs, &app->hud.ui.draw_list,
                      window->pixel_width, window->pixel_height);
    if (app->is_screenshot_requested)
        view_toast_show(&app->model.toast, view_window_save_screenshot(window).text);
    app->is_screenshot_requested = false;
    SDL_GL_SwapWindow(window->handle);
    return has_scene;
}

static double get_time(void) {
    return (double)SDL_GetPerformanceCounter() / (double)SDL_GetPerformanceFrequency();
}

/// Saves the preferences if an event changes them.
static void handle_events(view_app *app) {
    const view_audio_preferences old_preferences = app->model.audio_preferences;
    const treb_language *old_language = treb_get_language();
    for (SDL_Event event; SDL_PollEvent(&event);) {
        if (event.type == SDL_KEYDOWN)
            event.key.keysym.sym = view_get_shortcut_key(&event.key.keysym, SDL_GetScancodeFromKey);
        handle_event(app, &event);
        const bool is_press = event.type == SDL_KEYDOWN || event.type == SDL_MOUSEBUTTONDOWN;
        if (is_press && view_is_audio_enabled(&app->model)) view_audio_output_wake(&app->audio);
    }
    if (memcmp(&old_preferences, &app->model.audio_preferences, sizeof old_preferences) != 0)
        view_save_audio_preferences(app->model.audio_preferences);
    if (treb_get_language() == old_language) return;
    view_save_language(treb_get_language());
    if (app->connection) view_connection_set_language(app->connection, treb_get_language());
}

static void run_frame(view_app *app, double seconds) {
    app->clock += seconds;
    view_window_update_size(&app->window);
    receive_messages(app);
    open_file_to_print(&app->model);
    save_changed_token(app);
    view_model_update(&app->model, seconds);
    const bool is_minimized = (SDL_GetWindowFlags(app->window.handle) & SDL_WINDOW_MINIMIZED) != 0;
    view_audio_output_update(&app->audio, &app->model, seconds, !is_minimized);
    handle_events(app);
    if (is_minimized) {
        SDL_Delay(50);
        return;
    }
    const bool has_scene = draw_frame(app);
    if (has_scene) view_quality_record_frame(&app->quality, seconds);
    if (app->options.verbose) {
        view_trace_record_frame(&app->trace, &app->model,
                                view_quality_get_level(&app->quality).name, has_scene, seconds);
    }
}

static void run_main_loop(view_app *app) {
    app->quality =
        view_quality_create((const char *)glGetString(GL_RENDERER), app->options.quality);
    view_renderer_init(&app->renderer, &app->model, app->quality.is_software);
    app->hud.error = app->renderer.programs.error.text;
    for (double last_start = get_time(); !app->should_quit;) {
        const double start = get_time();
        run_frame(app, start - last_start);
        last_start = start;
        SDL_Delay((Uint32)(1000.0 * fmax(start + min_frame_time - get_time(), 0.0)));
    }
    if (app->hud.error[0]) fprintf(stderr, "trebuchet-viewer: %s\n", app->hud.error);
}

view_string view_app_run(view_app *app, const view_options *options, const char *daemon_error) {
    app->options = *options;
    app->hud.model = &app->model;
    view_model_init(&app->model, options->reduced_motion, send_command, app);
    join_room(app, options->url); // Connects while the window opens.
    app->daemon_error = daemon_error;
    app->model.is_imperial = options->imperial;
    view_load_audio_preferences(&app->model.audio_preferences);
    view_set_initial_design(&app->model, options->design);

    const view_string error = view_window_open(&app->window, options->scale);
    if (!error.text[0]) run_main_loop(app);

    view_connection_close(app->connection);
    view_model_reset(&app->model);
    view_draw_list_free(&app->hud.ui.draw_list);
    if (view_audio_output_close(&app->audio)) view_window_close(&app->window);
    return error;
}
