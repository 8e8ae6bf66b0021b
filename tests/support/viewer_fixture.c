#include "support/viewer_fixture.h"

#include "room/playback.h"
#include "session/dispatch.h"
#include "session/group_loader.h"
#include "session/message_scheduler.h"
#include "ui/keys.h"

viewer_fixture fixture;

static void enqueue_message(delay_queue *queue, treb_buffer bytes, bool is_binary) {
    EXPECT(queue->end - queue->first < MAX_QUEUED_MESSAGES,
           "the delay queue exceeds MAX_QUEUED_MESSAGES");
    const int slot = queue->end++ % MAX_QUEUED_MESSAGES;
    queue->messages[slot].bytes = bytes;
    queue->messages[slot].is_binary = is_binary;
    queue->messages[slot].arrival_time =
        fixture.now + fixture.delay + treb_random_uniform(&fixture.random, 0.0, fixture.jitter);
}

/// Removes the next message of `queue` and returns its slot, or −1 if none has arrived.
static int dequeue_arrived(delay_queue *queue) {
    const int slot = queue->first % MAX_QUEUED_MESSAGES;
    if (queue->first == queue->end ||
        fixture.now < fmax(queue->messages[slot].arrival_time, fixture.stall_end_time))
        return -1;
    queue->first++;
    return slot;
}

static void clear_queue(delay_queue *queue) {
    for (; queue->first < queue->end; queue->first++) {
        treb_buffer_free(&queue->messages[queue->first % MAX_QUEUED_MESSAGES].bytes);
    }
}

static void send_command(void *context, const char *command) {
    (void)context;
    treb_buffer bytes = {0};
    treb_buffer_append(&bytes, command, strlen(command));
    enqueue_message(&fixture.uplink, bytes, false);
    fixture.sent_command_count++;
}

static void flush_session(void) {
    treb_session_poll(&fixture.session);
    run_pending_jobs(fixture.now);
    while (treb_session_poll(&fixture.session)) {
        treb_buffer bytes = {0};
        const treb_payload_type type = treb_session_write_next_message(&fixture.session, &bytes);
        enqueue_message(&fixture.downlink, bytes, type == TREB_PAYLOAD_BINARY);
    }
}

static void exchange_messages(void) {
    treb_room_group_advance(fixture.group, fixture.now);
    flush_session();
    for (int slot = 0; (slot = dequeue_arrived(&fixture.uplink)) >= 0; flush_session()) {
        treb_buffer *command = &fixture.uplink.messages[slot].bytes;
        treb_dispatch_command(&fixture.session.requester, command->data, command->size,
                              fixture.now);
        treb_buffer_free(command);
    }
    for (int slot = 0; (slot = dequeue_arrived(&fixture.downlink)) >= 0;) {
        treb_buffer *bytes = &fixture.downlink.messages[slot].bytes;
        if (fixture.mutate_message)
            fixture.mutate_message(bytes, fixture.downlink.messages[slot].is_binary);
        if (fixture.downlink.messages[slot].is_binary) {
            view_session_receive_binary(&fixture.model.session, *bytes);
        } else {
            view_session_receive_text(&fixture.model.session, bytes);
            treb_buffer_free(bytes);
        }
    }
}

void advance_model(double seconds) {
    for (long frame = 0; frame < lround(60.0 * seconds); frame++) {
        fixture.now += 1.0 / 60.0;
        exchange_messages();
        view_model_update(&fixture.model, 1.0 / 60.0);
    }
}

void advance_time(double seconds) {
    advance_model(seconds);
    view_hud_run(&fixture.hud, NULL, 1.0F, 1.0F);
}

static double get_simulated_time(void) {
    return fixture.now;
}

void set_up_viewer(void) {
    fixture.world = treb_world_create();
    fixture.now = 1000.0; // The daemon's clock differs from the viewer's.
    treb_platform platform = create_manual_platform(fixture.world);
    platform.get_time = get_simulated_time;
    fixture.group = treb_room_group_open(&platform, "test", NULL, &(treb_problem){0});
    fixture.hud.model = &fixture.model;
    fixture.hud.width = 1280;
    fixture.hud.height = 800;
    view_model_init(&fixture.model, false, send_command, NULL);
    treb_session_open(&fixture.session, fixture.group);
    advance_time(0.1);
}

static void disconnect_viewer(void) {
    clear_queue(&fixture.uplink);
    clear_queue(&fixture.downlink);
    treb_session_close(&fixture.session);
    view_session_disconnect(&fixture.model.session, "lost");
}

void reconnect_viewer(void) {
    disconnect_viewer();
    treb_session_open(&fixture.session, fixture.group);
}

void tear_down_viewer(void) {
    disconnect_viewer();
    view_model_reset(&fixture.model);
    view_draw_list_free(&fixture.hud.ui.draw_list);
    treb_room_group_destroy(fixture.group);
    treb_world_destroy(fixture.world);
    destroy_manual_platform();
}

void send_remote_command(const char *command) {
    treb_requester requester = {0};
    treb_requester_open(&requester, fixture.group, NULL);
    treb_dispatch_command(&requester, command, strlen(command), fixture.now);
    run_pending_jobs(fixture.now);
    EXPECT(requester.reply_status == TREB_OK, "%s", requester.reply.data);
    treb_requester_close(&requester, fixture.group);
}

double get_setting(const char *key) {
    return treb_json_get_number(treb_json_get_member(fixture.model.session.state, "config"), key);
}

bool dispatch_event(SDL_Event event) {
    const bool is_consumed = view_hud_run(&fixture.hud, &event, 1.0F, 1.0F);
    view_hud_run(&fixture.hud, NULL, 1.0F, 1.0F);
    return is_consumed;
}

void press_key(SDL_Keycode key, Uint16 modifiers) {
    const SDL_Event event = {
        .key = {.type = SDL_KEYDOWN, .keysym = {.sym = key, .mod = modifiers}}};
    if (!dispatch_event(event)) view_handle_shortcut(&fixture.model, &event.key);
}

void type_text(const char *text) {
    SDL_Event event = {.type = SDL_TEXTINPUT};
    snprintf(event.text.text, sizeof event.text.text, "%s", text);
    dispatch_event(event);
}

void move_mouse(Uint32 type, int x, int y) {
    dispatch_event((SDL_Event){.motion = {.type = SDL_MOUSEMOTION, .x = x, .y = y}});
    if (type == SDL_MOUSEMOTION) return;
    dispatch_event(
        (SDL_Event){.button = {.type = type, .button = SDL_BUTTON_LEFT, .x = x, .y = y}});
}

void focus_widget(const char *kind, const char *name) {
    for (int press_count = 0; fixture.hud.ui.focus != view_make_id(kind, name); press_count++) {
        EXPECT(press_count < VIEW_MAX_WIDGETS, "Tab never reaches the %s %s", kind, name);
        press_key(SDLK_TAB, 0);
    }
    advance_time(0.05);
}

void enter_value(const char *key, const char *text) {
    focus_widget("box", key);
    type_text(text);
    press_key(SDLK_RETURN, 0);
}

void send_button(Uint32 type, vec2s position, Uint8 click_count) {
    dispatch_event((SDL_Event){.button = {.type = type,
                                          .which = fixture.mouse_id,
                                          .button = SDL_BUTTON_LEFT,
                                          .clicks = click_count,
                                          .x = (int)position.x,
                                          .y = (int)position.y}});
}

void click_mouse(vec2s position, Uint8 click_count) {
    send_button(SDL_MOUSEBUTTONDOWN, position, click_count);
    send_button(SDL_MOUSEBUTTONUP, position, click_count);
}

void scroll_wheel(float notches) {
    dispatch_event((SDL_Event){.wheel = {.type = SDL_MOUSEWHEEL, .preciseY = notches}});
}

static bool is_glyph_quad(const view_quad *quad, view_glyph glyph) {
    return quad->source_x == (float)glyph.atlas_x && quad->source_y == (float)glyph.atlas_y;
}

/// Returns whether the quads from `quad` to `end` start with the glyphs of `text`. A space is
/// optional, since none is drawn at a line break.
static bool matches_text(const view_quad *quad, const view_quad *end, view_face face,
                         const char *text) {
    while (*text) {
        const bool is_space = *text == ' ';
        const view_glyph glyph = view_font_read_glyph(&fixture.hud.ui.draw_list.font, face, &text);
        if (quad < end && is_glyph_quad(quad, glyph)) {
            quad++;
        } else if (!is_space) {
            return false;
        }
    }
    return true;
}

static const view_quad *find_text(const char *text) {
    view_hud_run(&fixture.hud, NULL, 1.0F, 1.0F);
    const treb_buffer *bytes = &fixture.hud.ui.draw_list.quads;
    const view_quad *quads = (const view_quad *)bytes->data;
    const int quad_count = (int)(bytes->size / sizeof *quads);
    for (int i = quad_count - 1; i >= 0; i--) {
        for (int face = 0; face < VIEW_FACE_COUNT; face++) {
            if (matches_text(&quads[i], &quads[quad_count], face, text)) return &quads[i];
        }
    }
    return NULL;
}

bool is_drawn(const char *text) {
    return find_text(text) != NULL;
}

vec2s locate_text(const char *text) {
    const view_quad *quad = find_text(text);
    EXPECT(quad, "\"%s\" is not drawn; the last toast was \"%s\"", text,
           fixture.model.toast.message.text);
    return (vec2s){{(quad->left + quad->right) / 2, (quad->top + quad->bottom) / 2}};
}
