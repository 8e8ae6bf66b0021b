// Runs the traces that both viewers' models must match. tests/traces/README.md has their format.
#include "model/audio/sequencer.h"
#include "model/viewer_model.h"
#include "support/suite.h"

static const char *const trace_files[] = {"camera.json", "player.json", "replay.json",
                                          "audio.json"};
static const double tolerance = 0.001;

static cJSON *fixture;
static view_model model;
static view_sequencer sequencer;
static uint32_t latest_shot;
static cJSON *frame_requests; ///< `first` and `count` of each `frames` command, flattened.

static cJSON *load_json(const char *name) {
    char *text = read_test_data(view_sprintf("../traces/%s", name).text);
    cJSON *json = cJSON_Parse(text);
    free(text);
    EXPECT(json, "%s is not valid JSON", name);
    return json;
}

static void record_command(void *context, const char *text) {
    (void)context;
    cJSON *command = cJSON_Parse(text);
    if (treb_json_member_equals(command, "type", "frames")) {
        treb_json_append(frame_requests, cJSON_DetachItemFromObject(command, "first"));
        treb_json_append(frame_requests, cJSON_DetachItemFromObject(command, "count"));
    }
    cJSON_Delete(command);
}

/// Stores each member of `values`, times `factor`, in `floats` at its offset in the fixture. Adds
/// to the present values if `should_add`.
static void write_fields(float *floats, const cJSON *values, double factor, bool should_add) {
    const cJSON *value = NULL;
    cJSON_ArrayForEach (value, values) {
        const cJSON *offset = view_get_nested(fixture, "offsets", value->string);
        EXPECT(offset, "the field %s has no offset", value->string);
        const bool is_array = cJSON_IsArray(value);
        for (int i = 0; i < (is_array ? cJSON_GetArraySize(value) : 1); i++) {
            float *field = &floats[offset->valueint + i];
            const double number = is_array ? view_get_number_at(value, i) : value->valuedouble;
            *field = (float)((should_add ? *field : 0.0) + factor * number);
        }
    }
}

/// Passes `message` to the model, with `count` frames of the fixture's `sequence` in `section`.
static void receive_with_frames(treb_wire_message message, int section, const char *sequence,
                                int first, int count) {
    treb_frame *frames = calloc((size_t)count, sizeof *frames);
    for (int i = 0; i < count; i++) {
        write_fields((float *)&frames[i], view_get_nested(fixture, sequence, "start"), 1.0, false);
        write_fields((float *)&frames[i], view_get_nested(fixture, sequence, "slope"), first + i,
                     true);
    }
    message.sections[section] = (treb_wire_section){frames, (uint32_t)count};
    treb_buffer bytes = {0};
    treb_wire_encode(&message, &bytes);
    view_session_receive_binary(&model.session, bytes);
    free(frames);
}

static treb_audio_cue read_cue(const cJSON *json) {
    const vec3s position = view_read_vec3(treb_json_get_member(json, "position"));
    return (treb_audio_cue){.position = {position.x, position.y, position.z},
                            .time = (float)treb_json_get_number(json, "time"),
                            .gain = (float)treb_json_get_number(json, "gain"),
                            .tag = TREB_AUDIO_CUE_TAG,
                            .instrument = (uint8_t)treb_json_get_number(json, "instrument"),
                            .detune = (int16_t)fmax(treb_json_get_number(json, "detune"), 0.0)};
}

/// Receives DESIGN if `shot` is 0, and otherwise SHOT, with any `constants`, `cues` or `linkage`.
static void receive_render_model(uint32_t shot, const cJSON *step) {
    treb_audio_cue cues[TREB_MAX_AUDIO_CUES];
    uint32_t cue_count = 0;
    const cJSON *cue = NULL;
    cJSON_ArrayForEach (cue, treb_json_get_member(step, "cues")) {
        cues[cue_count++] = read_cue(cue);
    }
    treb_shot_constants constants = {.shot = (float)shot};
    write_fields((float *)&constants, treb_json_get_member(fixture, "constants"), 1.0, false);
    write_fields((float *)&constants, treb_json_get_member(step, "constants"), 1.0, false);
    const char *sequence = shot ? "flight" : "reload";
    const int count = view_get_nested(fixture, sequence, "count")->valueint;
    treb_wire_message message = {
        .kind = shot ? TREB_WIRE_SHOT : TREB_WIRE_DESIGN,
        .shot = shot,
        .first = shot ? (uint32_t)count : 0,
        .sections = {{&constants, 1}, [TREB_MODEL_PARTS] = {cues, cue_count}}};
    struct {
        float floats[TREB_PART_SIZE / 4 - 1];
        uint32_t tag;
    } part = {.tag = 1};
    const cJSON *linkage = treb_json_get_member(step, "linkage");
    for (int i = 0; i < cJSON_GetArraySize(linkage); i++) {
        part.floats[i] = (float)view_get_number_at(linkage, i);
    }
    if (linkage) message.sections[TREB_MODEL_PARTS] = (treb_wire_section){&part, 1};
    latest_shot = shot;
    receive_with_frames(message, TREB_MODEL_FRAMES, sequence, 0, shot ? 1 : count);
}

/// Passes `message` to the model, and frees it.
static void receive_json(cJSON *message) {
    treb_buffer text = {0};
    treb_json_write(message, &text);
    view_session_receive_text(&model.session, &text);
    treb_buffer_free(&text);
}

/// `paused_tick` is NaN if the room is not paused.
static void receive_state(const char *phase, double shot, double paused_tick) {
    cJSON *state = treb_json_make_message("state");
    cJSON_AddStringToObject(state, "phase", phase);
    cJSON_AddNumberToObject(state, "shot", shot);
    cJSON_AddBoolToObject(state, "paused", !isnan(paused_tick));
    cJSON_AddNumberToObject(state, "tick", fmax(paused_tick, 0.0));
    receive_json(state);
}

static bool is_action(const cJSON *step, const char *action) {
    return treb_json_member_equals(step, "do", action);
}

/// Returns false if `step` is not a message from the daemon.
static bool run_message_step(const cJSON *step) {
    const double shot = treb_json_get_number(step, "shot");
    if (is_action(step, "state")) {
        receive_state(treb_json_get_string(step, "phase"), shot,
                      treb_json_get_number(step, "paused_tick"));
    } else if (is_action(step, "shot")) {
        receive_render_model((uint32_t)shot, step);
    } else if (is_action(step, "design")) {
        receive_render_model(0, step);
    } else if (is_action(step, "frames")) {
        const int first = (int)treb_json_get_number(step, "first");
        receive_with_frames((treb_wire_message){.kind = TREB_WIRE_FRAMES,
                                                .shot = latest_shot,
                                                .first = (uint32_t)first},
                            0, "flight", first, (int)treb_json_get_number(step, "count"));
    } else {
        return false;
    }
    return true;
}

static void run_user_step(const cJSON *step) {
    view_replay *replay = &model.player.replay;
    const view_frame_store *store = &model.session.frame_store;
    if (is_action(step, "advance")) {
        view_model_update(&model, treb_json_get_number(step, "seconds"));
        view_sequencer_update(&sequencer, &model, treb_json_get_number(step, "seconds"), true);
    } else if (is_action(step, "orbit")) {
        view_camera_orbit(&model.camera, model.session.tuning,
                          (float)treb_json_get_number(step, "x"),
                          (float)treb_json_get_number(step, "y"));
    } else if (is_action(step, "zoom")) {
        view_camera_zoom(&model.camera, model.session.tuning,
                         (float)treb_json_get_number(step, "notches"));
    } else if (is_action(step, "set_overview")) {
        // view_model_update() derives the overview from the `seat` message.
        cJSON *membership = treb_json_make_message("seat");
        cJSON_AddBoolToObject(membership, "guessing", view_is_true(step, "enabled"));
        receive_json(membership);
        view_camera_set_overview(&model.camera, view_is_true(step, "enabled"));
    } else if (is_action(step, "cycle_mode")) {
        view_camera_cycle_mode(&model.camera);
    } else if (is_action(step, "start_replay")) {
        view_start_replay(&model);
    } else if (is_action(step, "stop_replay")) {
        view_stop_replay(&model);
    } else if (is_action(step, "seek")) {
        view_replay_seek(replay, store, treb_json_get_number(step, "position"));
    } else if (is_action(step, "toggle_playing")) {
        view_replay_toggle_playing(replay, store);
    } else if (is_action(step, "cycle_speed")) {
        view_replay_cycle_speed(replay);
    } else {
        EXPECT(is_action(step, "toggle_close_up"), "unknown action %s",
               treb_json_get_string(step, "do"));
        view_replay_toggle_close_up(replay, store);
    }
}

static void put_audio_fields(cJSON *snapshot) {
    const view_voice *voice = &sequencer.voices[0];
    cJSON_AddNumberToObject(snapshot, "voice_count", sequencer.active_count);
    cJSON_AddNumberToObject(snapshot, "start_count", sequencer.last_id);
    if (voice->id == 0) return;
    cJSON_AddNumberToObject(snapshot, "delay", voice->delay);
    cJSON_AddNumberToObject(snapshot, "offset", voice->offset);
    cJSON_AddBoolToObject(snapshot, "fades_in", voice->fades_in);
    cJSON_AddNumberToObject(snapshot, "gain", voice->gain);
    cJSON_AddNumberToObject(snapshot, "rate", voice->rate);
    cJSON_AddNumberToObject(snapshot, "pan", voice->pan);
}

/// Returns a new object with every value that a step's `expect` may name.
static cJSON *make_snapshot(void) {
    static const char *const mode_names[VIEW_MODE_COUNT] = {"chase", "wide", "trebuchet"};
    const view_render_state *state = &model.player.render_state;
    const view_replay *replay = &model.player.replay;
    cJSON *snapshot = cJSON_CreateObject();
    cJSON_AddNumberToObject(snapshot, "tick", (double)state->frame.time * TREB_FRAME_RATE);
    cJSON_AddNumberToObject(snapshot, "beam_angle", state->frame.beam_angle);
    cJSON_AddNumberToObject(snapshot, "weight_x", state->frame.weight[0]);
    treb_json_put(snapshot, "stone", cJSON_CreateFloatArray(state->frame.stone, 3));
    cJSON_AddBoolToObject(snapshot, "is_fired", state->is_fired);
    cJSON_AddBoolToObject(snapshot, "is_released", state->is_released);
    cJSON_AddNumberToObject(snapshot, "time_since_end", fmax(state->time_since_end, -1e9));
    cJSON_AddStringToObject(snapshot, "mode", mode_names[model.camera.mode]);
    treb_json_put(snapshot, "eye", cJSON_CreateFloatArray(model.pose.eye.raw, 3));
    treb_json_put(snapshot, "target", cJSON_CreateFloatArray(model.pose.target.raw, 3));
    cJSON_AddNumberToObject(snapshot, "half_width", model.pose.half_width);
    cJSON_AddNumberToObject(snapshot, "half_height", model.pose.half_height);
    cJSON_AddBoolToObject(snapshot, "is_replaying", view_get_replay(&model) != NULL);
    cJSON_AddNumberToObject(snapshot, "position", replay->position);
    cJSON_AddNumberToObject(snapshot, "speed", view_replay_get_speed(replay));
    cJSON_AddBoolToObject(snapshot, "is_playing", replay->is_playing);
    cJSON_AddBoolToObject(snapshot, "is_close_up", replay->is_close_up);
    treb_json_put(snapshot, "requests", cJSON_Duplicate(frame_requests, true));
    put_audio_fields(snapshot);
    return snapshot;
}

static bool is_value_equal(const cJSON *actual, const cJSON *expected) {
    if (cJSON_IsNumber(expected))
        return fabs(cJSON_GetNumberValue(actual) - expected->valuedouble) <= tolerance;
    if (!cJSON_IsArray(expected)) return cJSON_Compare(actual, expected, true);
    bool matches =
        cJSON_IsArray(actual) && cJSON_GetArraySize(actual) == cJSON_GetArraySize(expected);
    for (int i = 0; matches && i < cJSON_GetArraySize(expected); i++) {
        matches =
            fabs(view_get_number_at(actual, i) - view_get_number_at(expected, i)) <= tolerance;
    }
    return matches;
}

static void check_step(const cJSON *step, const char *trace_name, int step_index) {
    cJSON *snapshot = make_snapshot();
    const cJSON *expected = NULL;
    cJSON_ArrayForEach (expected, treb_json_get_member(step, "expect")) {
        const cJSON *actual = treb_json_get_member(snapshot, expected->string);
        EXPECT(is_value_equal(actual, expected), "\"%s\", step %d: %s is %s, expected %s",
               trace_name, step_index, expected->string, cJSON_PrintUnformatted(actual),
               cJSON_PrintUnformatted(expected));
    }
    cJSON_Delete(snapshot);
}

static void run_trace(const cJSON *trace) {
    frame_requests = cJSON_CreateArray();
    view_model_init(&model, view_is_true(trace, "reduced_motion"), record_command, NULL);
    cJSON *hello = treb_json_make_message("hello");
    cJSON_AddNumberToObject(hello, "protocol", TREB_PROTOCOL_VERSION);
    treb_json_put(hello, "feel", cJSON_Duplicate(treb_json_get_member(fixture, "feel"), true));
    treb_json_put(hello, "audio", cJSON_Duplicate(treb_json_get_member(fixture, "audio"), true));
    sequencer = (view_sequencer){0};
    receive_json(hello);
    receive_render_model(0, NULL);
    receive_state("loaded", 0, NAN);

    int step_index = 0;
    const cJSON *step = NULL;
    cJSON_ArrayForEach (step, treb_json_get_member(trace, "steps")) {
        if (!run_message_step(step)) run_user_step(step);
        EXPECT(model.session.is_open, "%s", model.session.error.text);
        check_step(step, treb_json_get_string(trace, "name"), step_index++);
    }
    view_model_reset(&model);
    cJSON_Delete(frame_requests);
}

START_TEST(the_model_matches_every_shared_trace) {
    fixture = load_json("fixture.json");
    cJSON *traces = load_json(trace_files[_i]);
    ck_assert_int_gt(cJSON_GetArraySize(traces), 0);
    const cJSON *trace = NULL;
    cJSON_ArrayForEach (trace, traces) {
        run_trace(trace);
    }
    cJSON_Delete(traces);
    cJSON_Delete(fixture);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, the_model_matches_every_shared_trace, 0, VIEW_COUNT(trace_files));
}
