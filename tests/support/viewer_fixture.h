// The native viewer's model and panels, connected to a real room by a simulated network.
#pragma once

#include "session/session.h"
#include "support/manual_executor.h"
#include "support/suite.h"
#include "ui/hud.h"

enum {
    MAX_QUEUED_MESSAGES = 512
};

typedef struct delay_queue {
    struct {
        treb_buffer bytes;
        bool is_binary;
        double arrival_time;
    } messages[MAX_QUEUED_MESSAGES];
    int first, end;
} delay_queue;

typedef struct viewer_fixture {
    treb_world *world;
    treb_room_group *group;
    treb_session session; ///< The daemon's side of the connection.
    view_model model;
    view_hud hud;
    delay_queue uplink, downlink;
    treb_random random;
    double now;
    double delay, jitter; ///< Latency in each direction [s].
    double stall_end_time;
    int sent_command_count;
    Uint32 mouse_id; ///< For send_button(); SDL_TOUCH_MOUSEID simulates touch input.
    /// If not NULL, is called with each message before the viewer receives it.
    void (*mutate_message)(treb_buffer *bytes, bool is_binary);
} viewer_fixture;

extern viewer_fixture fixture;

/// Check fixtures. After set-up, the viewer is connected and its window is 1280 × 800.
void set_up_viewer(void);
void tear_down_viewer(void);

/// Runs the room, network and viewer for `seconds`, at 60 frames per second.
void advance_time(double seconds);

/// As advance_time(), but does not lay out the panels.
void advance_model(double seconds);

/// Executes `command` as an HTTP client, and fails the test if it is rejected.
void send_remote_command(const char *command);

void reconnect_viewer(void);

double get_setting(const char *key);

/// Passes `event` to the HUD, and returns whether it was consumed.
bool dispatch_event(SDL_Event event);

void press_key(SDL_Keycode key, Uint16 modifiers);
void type_text(const char *text);
void move_mouse(Uint32 type, int x, int y);

/// Presses Tab until the widget with the id of `kind` and `name` has the focus.
void focus_widget(const char *kind, const char *name);

/// Tabs to the box of the parameter `key`, types `text` and presses Enter.
void enter_value(const char *key, const char *text);

/// Sends a mouse button event at `position`. `click_count` is 2 in a double click's second half.
void send_button(Uint32 type, vec2s position, Uint8 click_count);
void click_mouse(vec2s position, Uint8 click_count);
void scroll_wheel(float notches);

/// Whether the last layout drew `text`, possibly wrapped over several lines.
bool is_drawn(const char *text);

/// Returns the centre of the first glyph of the last drawn `text`. Fails the test if there is none.
vec2s locate_text(const char *text);

#define EXPECT_DRAWN(text) (void)locate_text(text)
