// Tests the parts, poses, reload and cameras of each kind of machine against the engine's motion.
#include "animation/render_model.h"
#include "animation/static_cameras.h"
#include "support/suite.h"
#include "world/machine/parts.h"

#include <stdlib.h>

typedef struct animated_shot {
    treb_world *world;
    treb_recording *recording;
    treb_animation animation;
    treb_frame reload[TREB_RELOAD_FRAMES];
    treb_linkage linkage; ///< As a viewer decodes it.
} animated_shot;

static void animate_random_shot(treb_random *random, machine_kind kind, animated_shot *shot) {
    for (shot->recording = NULL; !shot->recording;) {
        const treb_config config = sample_mechanism_config(random, kind);
        shot->recording = treb_world_simulate_shot(shot->world, &config, &(treb_problem){0});
    }
    shot->animation = treb_animate_shot(shot->world, shot->recording, false);
    treb_animate_reload(shot->recording, shot->reload);
    treb_buffer bytes = {0};
    treb_wire_message message;
    treb_encode_design(shot->world, shot->recording, &bytes);
    ck_assert(treb_wire_decode(bytes.data, bytes.size, &message));
    shot->linkage = treb_wire_get_linkage(&message);
    treb_buffer_free(&bytes);
}

/// The rule of docs/protocol.md, which the shaders also follow.
static treb_vec2 derive_axle_offset(treb_linkage linkage, const treb_frame *frame, double height) {
    const double x = frame->weight[0] + linkage.link_length * sinf(frame->weight[2]) -
                     linkage.short_arm * sinf(frame->beam_angle);
    const double y = frame->weight[1] + linkage.link_length * cosf(frame->weight[2]) -
                     linkage.short_arm * cosf(frame->beam_angle);
    return (treb_vec2){linkage.motion > 0 ? x : 0.0, linkage.motion > 1 ? y - height : 0.0};
}

static void expect_axle_follows_engine(const animated_shot *shot) {
    const treb_machine *machine = &shot->recording->machine;
    for (int i = 0; i < shot->recording->tick_count; i++) {
        const treb_mechanism_state motion = treb_tick_get_motion(&shot->recording->ticks[i]);
        const treb_vec2 expected = treb_get_axle_offset(&machine->model.mechanism, &motion);
        const treb_vec2 actual = derive_axle_offset(shot->linkage, &shot->animation.frames[i],
                                                    machine->config.axle_height);
        EXPECT(hypot(actual.x - expected.x, actual.y - expected.y) <
                   1e-3 * machine->config.long_arm,
               "tick %d: the axle is at %g, %g, not %g, %g", i, actual.x, actual.y, expected.x,
               expected.y);
    }
}

/// Viewers search the reload by a beam angle that never rises.
static void expect_reload_ends_at_first_frame(const animated_shot *shot) {
    const treb_config *config = &shot->recording->machine.config;
    const treb_frame *first = shot->animation.frames;
    const treb_frame *last = &shot->reload[TREB_RELOAD_FRAMES - 1];
    EXPECT_NEAR(last->beam_angle, config->cocked_angle * TREB_RADIANS_PER_DEGREE, 1e-5);
    EXPECT_NEAR(last->beam_angle, first->beam_angle, 1e-5);
    for (int axis = 0; axis < 3; axis++) {
        EXPECT_NEAR(last->weight[axis], first->weight[axis], 1e-4);
        EXPECT_NEAR(last->pouch[axis], first->pouch[axis], 1e-4);
        EXPECT_NEAR(last->stone[axis], first->stone[axis], 1e-4);
    }
    for (int i = 1; i < TREB_RELOAD_FRAMES; i++) {
        ck_assert_float_le(shot->reload[i].beam_angle, shot->reload[i - 1].beam_angle);
    }
}

static void expect_prop_is_never_crossed(const treb_config *config, const treb_frame *frames,
                                         int count) {
    for (int i = 0; config->prop_angle > 0.0 && i < count; i++) {
        const double angle = (frames[i].beam_angle - frames[i].weight[2]) / TREB_RADIANS_PER_DEGREE;
        EXPECT(angle > config->prop_angle - 0.1, "frame %d: θ − φ is %g°, with a prop at %g°", i,
               angle, config->prop_angle);
    }
}

static void expect_loaded_view_contains(const treb_machine *machine, treb_vec2 point) {
    const treb_camera_pose view = treb_make_loaded_view(machine);
    const treb_vec3 eye = treb_unpack_vec3(view.eye);
    const treb_vec3 projected =
        treb_project_point(eye, treb_normalize(treb_sub(treb_unpack_vec3(view.target), eye)),
                           treb_rotate_y((treb_vec3){point.x, point.y, 0.0}, machine->aim));
    ck_assert(fabs(projected.x) < view.half_width + 1e-4 &&
              fabs(projected.y) < view.half_height + 1e-4);
}

START_TEST(each_kind_is_drawn_where_the_engine_puts_it) {
    treb_random random = {17};
    animated_shot shot = {.world = treb_world_create()};
    for (int trial = 0; trial < 10 * KIND_COUNT; trial++) {
        animate_random_shot(&random, trial % KIND_COUNT, &shot);
        const treb_machine *machine = &shot.recording->machine;
        ck_assert_float_eq(shot.animation.frames[0].lifted, 0.0F); // Even a whipper's raised stone.
        expect_axle_follows_engine(&shot);
        expect_reload_ends_at_first_frame(&shot);
        expect_prop_is_never_crossed(&machine->config, shot.reload, TREB_RELOAD_FRAMES);
        expect_prop_is_never_crossed(&machine->config, shot.animation.frames, shot.animation.count);
        expect_loaded_view_contains(
            machine, treb_get_tip_position(&machine->model.mechanism, &machine->start));
        expect_loaded_view_contains(
            machine, treb_get_weight_position(&machine->model.mechanism, &machine->start));
        free(shot.animation.frames);
        treb_recording_release(shot.recording);
    }
    treb_world_destroy(shot.world);
}
END_TEST

START_TEST(only_a_machine_that_rolls_has_wheels) {
    treb_config config = treb_default_config();
    config.wheeled = _i;
    const treb_machine machine = treb_machine_assemble(&config);
    const treb_result result = treb_make_empty_result();
    treb_parts parts;
    treb_parts_build(&machine, &result, &parts);
    int wheel_part_count = 0;
    for (int i = 0; i < parts.count; i++) {
        wheel_part_count += parts.items[i].body == TREB_BODY_WHEEL;
    }
    ck_assert_int_eq(wheel_part_count > 0, _i);
    ck_assert_int_eq(parts.items[0].tag, _i);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, each_kind_is_drawn_where_the_engine_puts_it);
    tcase_add_loop_test(tests, only_a_machine_that_rolls_has_wheels, 0, 2);
}
