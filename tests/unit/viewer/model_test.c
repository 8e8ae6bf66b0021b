// The native viewer's model, tested with no window, socket or GL context.
#include "model/quality.h"
#include "proto/embedded.h"
#include "support/surfaces.h"
#include "support/viewer_fixture.h"

static const view_render_state *render_state = &fixture.model.player.render_state;

START_TEST(the_camera_follows_a_shot_to_the_impact_and_returns_on_reload) {
    view_run_primary_action(&fixture.model);
    advance_time(1.0);
    ck_assert_int_eq(fixture.model.camera.mode, VIEW_MODE_TREBUCHET);
    advance_time(2.0);
    ck_assert_int_eq(fixture.model.camera.mode, VIEW_MODE_CHASE);
    EXPECT_NEAR(render_state->frame.time, 3.0, 0.12);
    advance_time(10.0);
    ck_assert_float_eq(render_state->frame.phase, TREB_PHASE_IMPACT);

    view_run_primary_action(&fixture.model);
    advance_time(0.5);
    ck_assert(!render_state->is_fired && render_state->frame.beam_angle > 2.0F &&
              render_state->frame.winch_angle > 0.0F);
    ck_assert_int_eq(fixture.model.camera.mode, VIEW_MODE_TREBUCHET);
    advance_time(2.0);
    EXPECT_NEAR(render_state->frame.beam_angle, acos(7.5 / 9.0), 1e-6);
}
END_TEST

START_TEST(the_stone_stays_visible_after_a_slow_frame_at_release) {
    view_run_primary_action(&fixture.model);
    advance_time(1.7);
    view_camera camera = fixture.model.camera;
    const double frame_time = 0.2 + 0.05 * _i;
    advance_time(frame_time);
    const view_pose pose =
        view_camera_advance(&camera, fixture.model.session.tuning, render_state, false, frame_time);
    const view_projection projection = view_projection_fit(pose, (view_rect){0, 0, 1000, 500});
    float x = 0.0F;
    float y = 0.0F;
    ck_assert(render_state->is_released &&
              view_project_point(&projection, view_make_vec3(render_state->frame.stone), &x, &y));
    ck_assert_float_gt(y, 20.0F);
}
END_TEST

START_TEST(reduced_motion_keeps_a_static_wide_view) {
    fixture.model.camera = view_camera_create(true);
    view_run_primary_action(&fixture.model);
    advance_time(4.0);
    const view_pose flight_pose = fixture.model.pose;
    advance_time(5.1); // Just after the impact.
    ck_assert_int_eq(fixture.model.camera.mode, VIEW_MODE_WIDE);
    ck_assert_double_gt(render_state->time_since_end, 0.0);
    EXPECT_NEAR(glms_vec3_distance(fixture.model.pose.target, flight_pose.target), 0.0, 1e-3);
}
END_TEST

START_TEST(the_impact_shakes_the_chase_unless_motion_is_reduced) {
    fixture.model.camera = view_camera_create(_i == 1);
    fixture.model.camera.mode = VIEW_MODE_CHASE;
    view_run_primary_action(&fixture.model);
    while (render_state->time_since_end <= 0.0) {
        advance_time(1.0 / 60.0);
    }
    float heights[30];
    for (int frame = 0; frame < VIEW_COUNT(heights); frame++) {
        advance_time(1.0 / 60.0);
        heights[frame] = fixture.model.pose.target.y;
    }
    // The camera is still settling, so shake is detected as sign changes of its acceleration.
    int reversal_count = 0;
    float last_acceleration = 0.0F;
    for (int frame = 2; frame < VIEW_COUNT(heights); frame++) {
        const float acceleration = heights[frame] - 2 * heights[frame - 1] + heights[frame - 2];
        reversal_count += acceleration * last_acceleration < 0.0F;
        last_acceleration = acceleration;
    }
    EXPECT(_i == 1 ? reversal_count <= 1 : reversal_count >= 4, "%d reversals", reversal_count);
}
END_TEST

START_TEST(camera_transitions_do_not_intersect_the_scene) {
    enum {
        FRAME_COUNT = 45
    };
    const view_string config =
        view_sprintf("{\"type\":\"config\",\"values\":{\"counterweight_mass\":%d,\"traverse\":%d}}",
                     3500 + 700 * _i, 5 * _i - 17);
    send_remote_command(config.text);
    view_run_primary_action(&fixture.model);
    for (int move = 0; move < 18; move++) {
        treb_vec3 eyes[FRAME_COUNT];
        for (int frame = 0; frame < FRAME_COUNT; frame++) {
            advance_time(1.0 / 60.0);
            const vec3s eye = fixture.model.pose.eye;
            eyes[frame] = (treb_vec3){eye.x, eye.y, eye.z};
        }
        EXPECT(!path_intersects_mesh(fixture.world, eyes, FRAME_COUNT),
               "camera transition %d intersects the scene", move);
        if (move >= _i % 3) view_camera_cycle_mode(&fixture.model.camera);
    }
}
END_TEST

START_TEST(playback_is_smooth_under_jitter_and_recovers_from_a_stall) {
    fixture.delay = 0.075;
    fixture.jitter = 0.05;
    view_run_primary_action(&fixture.model);
    advance_time(2.0);
    for (int frame = 0; frame < 120; frame++) {
        const float before = render_state->frame.time;
        advance_time(1.0 / 60.0);
        EXPECT_NEAR(60.0 * (render_state->frame.time - before), 1.0, 0.26);
    }
    fixture.stall_end_time = fixture.now + 1.0;
    advance_time(1.5);
    EXPECT_NEAR(render_state->frame.time, 5.5 - 0.3, 0.25);
}
END_TEST

START_TEST(slider_moves_coalesce_and_fire_uses_the_last) {
    fixture.delay = 0.075;
    for (int step = 1; step <= 60; step++) {
        view_slide_parameter(&fixture.model, "counterweight_mass", 4000.0 + 50.0 * step);
        advance_time(1.0 / 60.0);
        ck_assert_double_eq(view_get_slider(&fixture.model, "counterweight_mass").value,
                            4000.0 + 50.0 * step);
    }
    view_run_primary_action(&fixture.model);
    advance_time(0.5);
    ck_assert_int_lt(fixture.sent_command_count, 10);
    EXPECT_NEAR(render_state->constants.weight, 7000.0 * 9.81, 0.01);
    ck_assert(render_state->is_fired);
}
END_TEST

START_TEST(a_late_viewer_starts_at_the_live_frame_and_can_replay_all_frames) {
    send_remote_command("{\"type\":\"fire\"}");
    advance_time(5.0);
    reconnect_viewer();
    advance_time(0.2);
    EXPECT_NEAR(render_state->frame.time, 5.2, 0.15);
    ck_assert_int_gt(view_find_first_missing_frame(&fixture.model.session.frame_store), 0);

    advance_time(8.0);
    view_start_replay(&fixture.model);
    advance_time(1.0);
    EXPECT_NEAR(render_state->frame.time, 1.0, 0.05);
    view_replay_toggle_close_up(view_get_replay(&fixture.model),
                                &fixture.model.session.frame_store);
    advance_time(9.0);
    EXPECT_NEAR(render_state->frame.time, render_state->constants.release_time, 0.1);

    send_remote_command("{\"type\":\"reset\"}");
    advance_time(0.1);
    ck_assert_ptr_nonnull(view_get_replay(&fixture.model));
    ck_assert_str_eq(fixture.model.toast.message.text, "A script wound the machine.");
}
END_TEST

START_TEST(a_replay_can_start_before_the_last_frame_arrives) {
    send_remote_command("{\"type\":\"fire\"}");
    while (!view_player_can_replay(&fixture.model.session)) {
        advance_time(0.1);
    }
    view_start_replay(&fixture.model);
    advance_time(1.0);
    EXPECT_NEAR(render_state->frame.time, 1.0, 0.05);
}
END_TEST

static void set_protocol_version_2(treb_buffer *bytes, bool is_binary) {
    char *version = is_binary ? NULL : strstr(bytes->data, "\"protocol\":1");
    if (version) version[strlen("\"protocol\":")] = '2';
}

START_TEST(another_protocol_version_is_reported_and_ignored) {
    fixture.mutate_message = set_protocol_version_2;
    reconnect_viewer();
    send_remote_command("{\"type\":\"fire\"}");
    advance_time(1.0);
    ck_assert_ptr_nonnull(strstr(fixture.model.session.error.text, "speaks protocol 2"));
    ck_assert(!render_state->is_fired);
}
END_TEST

static void corrupt_tuning(cJSON *tuning, const char *json) {
    for (cJSON *item = tuning->child; item; item = item->next) {
        const view_string key = view_sprintf("%s", item->string);
        cJSON *corrupted = cJSON_Parse(json);
        cJSON_ReplaceItemInObject(tuning, key.text, corrupted);
        item = corrupted;
    }
}

static const char *const invalid_tuning_values[] = {
    "0", "-1e300", "1e300", "null", "[]", "[-1,1e300,{},1,1,1,1,1,1,1]"};

START_TEST(malformed_tuning_leaves_the_camera_and_playback_valid) {
    view_model *model = &fixture.model;
    corrupt_tuning(cJSON_GetObjectItem(model->session.hello, "feel"), invalid_tuning_values[_i]);
    advance_time(0.1);
    view_camera_orbit(&model->camera, model->session.tuning, 50.0F, 50.0F);
    view_camera_zoom(&model->camera, model->session.tuning, 3.0F);
    view_run_primary_action(model);
    advance_time(13.0);
    view_start_replay(model);
    view_replay_toggle_close_up(view_get_replay(model), &model->session.frame_store);
    for (int press = 0; press < 2 * VIEW_MAX_SPEEDS; press++) {
        view_replay_cycle_speed(view_get_replay(model));
        advance_time(0.1);
        ck_assert(glms_vec3_isvalid(model->pose.eye) && isfinite(model->pose.half_width));
        ck_assert_float_ge(render_state->frame.time, 0.0F);
    }
}
END_TEST

/// Overwrites 3 bytes in a third of the messages, mostly near the start, and truncates 2%.
static void corrupt_message(treb_buffer *bytes, bool is_binary) {
    treb_random *random = &fixture.random;
    const double random_value = treb_random_uniform(random, 0.0, 1.0);
    if (random_value < 0.02) bytes->data[bytes->size /= 2] = '\0';
    for (int i = 0; random_value > 0.67 && i < 3; i++) {
        const double relative_offset =
            pow(treb_random_uniform(random, 0.0, 1.0), is_binary ? 3.0 : 1.0);
        char *byte = &bytes->data[(size_t)(relative_offset * (double)bytes->size)];
        const bool is_digit = *byte >= '0' && *byte <= '9';
        *byte = (char)(is_binary ? (int)treb_random_uniform(random, -128, 128)
                                 : "9e-x"[is_digit ? i : 3]);
    }
}

START_TEST(corrupt_messages_are_an_error_and_never_a_crash) {
    int error_count = 0;
    fixture.mutate_message = corrupt_message;
    for (int round = 0; round < 400; round++) {
        reconnect_viewer();
        send_remote_command(round % 2 ? "{\"type\":\"reset\"}" : "{\"type\":\"fire\"}");
        advance_time(0.1);
        view_start_replay(&fixture.model);
        if (view_get_replay(&fixture.model))
            view_replay_toggle_close_up(&fixture.model.player.replay,
                                        &fixture.model.session.frame_store);
        advance_time(0.1);
        error_count += strstr(fixture.model.session.error.text, "damaged") != NULL;
    }
    ck_assert_int_gt(error_count, 100);
    fixture.mutate_message = NULL;
    reconnect_viewer();
    advance_time(0.1);
    ck_assert_str_eq(fixture.model.session.error.text, "");
}
END_TEST

START_TEST(a_scene_with_an_out_of_range_index_is_rejected) {
    const char vertices[3 * TREB_VERTEX_SIZE] = {0};
    uint32_t indices[] = {0, 1, _i == 1 ? 3 : 2};
    const treb_scene_patch patch = {.first = _i == 2 ? UINT32_MAX : 0, .count = _i == 3 ? 6 : 3};
    const treb_wire_message scene = {
        .kind = TREB_WIRE_SCENE,
        .sections = {{vertices, 3}, {indices, 3}, {&patch, 1}},
    };
    treb_buffer bytes = {0};
    treb_wire_encode(&scene, &bytes);
    view_session_receive_binary(&fixture.model.session, bytes);
    ck_assert(fixture.model.session.is_open == (_i == 0));
}
END_TEST

static const char *run_frames(view_quality *quality, double seconds, double frame_rate) {
    for (int frame = 0; frame < seconds * frame_rate; frame++) {
        view_quality_record_frame(quality, 1.0 / frame_rate);
    }
    return view_quality_get_level(quality).name;
}

START_TEST(the_quality_level_follows_the_frame_rate) {
    view_quality quality = view_quality_create("Radeon", -1);
    ck_assert_str_eq(run_frames(&quality, 5.0, 40.0), "ultra");
    ck_assert_str_eq(run_frames(&quality, 1.5, 20.0), "medium");
    ck_assert_str_eq(run_frames(&quality, 20.0, 60.0), "ultra");
    quality = view_quality_create("llvmpipe", -1);
    ck_assert_str_eq(run_frames(&quality, 20.0, 60.0), "high");
    quality = view_quality_create("Radeon", view_find_quality_level("ultra"));
    ck_assert_str_eq(run_frames(&quality, 20.0, 5.0), "ultra");
}
END_TEST

START_TEST(a_30_hz_display_restores_quality_unless_a_lower_level_was_faster) {
    view_quality capped = view_quality_create("Radeon", -1);
    ck_assert_str_eq(run_frames(&capped, 5.0, 30.0), "ultra");
    ck_assert_str_eq(run_frames(&capped, 2.0, 30.0), "ultra");
    ck_assert_str_eq(run_frames(&capped, 10.0, 20.0), "lowest");

    view_quality slow_gpu = view_quality_create("Radeon", -1);
    ck_assert_str_eq(run_frames(&slow_gpu, 1.5, 30.0), "medium");
    ck_assert_str_eq(run_frames(&slow_gpu, 10.0, 40.0), "medium");
    ck_assert_str_eq(run_frames(&slow_gpu, 10.0, 30.0), "medium");
}
END_TEST

START_TEST(every_quality_level_is_selectable_by_name) {
    cJSON *pipeline = cJSON_Parse(treb_find_embedded_file("pipeline.json")->data);
    const cJSON *level = NULL;
    cJSON_ArrayForEach (level, view_get_nested(pipeline, "quality", "levels")) {
        const view_quality quality = view_quality_create(
            "llvmpipe", view_find_quality_level(treb_json_get_string(level, "name")));
        ck_assert(quality.is_fixed);
        ck_assert_str_eq(view_quality_get_level(&quality).define,
                         treb_json_get_string(level, "define"));
    }
    cJSON_Delete(pipeline);
    ck_assert_int_eq(view_find_quality_level("best"), -1);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, set_up_viewer, tear_down_viewer);
    tcase_add_test(tests, the_camera_follows_a_shot_to_the_impact_and_returns_on_reload);
    tcase_add_loop_test(tests, the_stone_stays_visible_after_a_slow_frame_at_release, 0, 5);
    tcase_add_test(tests, reduced_motion_keeps_a_static_wide_view);
    tcase_add_loop_test(tests, the_impact_shakes_the_chase_unless_motion_is_reduced, 0, 2);
    tcase_add_loop_test(tests, camera_transitions_do_not_intersect_the_scene, 0, 9);
    tcase_add_test(tests, playback_is_smooth_under_jitter_and_recovers_from_a_stall);
    tcase_add_test(tests, slider_moves_coalesce_and_fire_uses_the_last);
    tcase_add_test(tests, a_late_viewer_starts_at_the_live_frame_and_can_replay_all_frames);
    tcase_add_test(tests, a_replay_can_start_before_the_last_frame_arrives);
    tcase_add_test(tests, another_protocol_version_is_reported_and_ignored);
    tcase_add_loop_test(tests, malformed_tuning_leaves_the_camera_and_playback_valid, 0,
                        VIEW_COUNT(invalid_tuning_values));
    tcase_add_test(tests, corrupt_messages_are_an_error_and_never_a_crash);
    tcase_add_loop_test(tests, a_scene_with_an_out_of_range_index_is_rejected, 0, 4);
    tcase_add_test(tests, the_quality_level_follows_the_frame_rate);
    tcase_add_test(tests, a_30_hz_display_restores_quality_unless_a_lower_level_was_faster);
    tcase_add_test(tests, every_quality_level_is_selectable_by_name);
}
