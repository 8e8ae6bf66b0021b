// The frame, layout, cut list and board order, against hand calculations and geometric closure.
#include "analysis/build/boards.h"
#include "engine/math/vec3.h"
#include "support/suite.h"

static const double inch = 0.0254;

/// A 300 lb weight on an 8 ft and 2 ft arm, which is a 4×4, throwing a 9 in pumpkin.
static treb_config make_backyard_config(void) {
    treb_config config = treb_default_config();
    config.counterweight_mass = 136.08;
    config.counterweight_size = 18.0 * inch;
    config.projectile_mass = 4.0;
    config.projectile_diameter = 9.0 * inch;
    config.long_arm = 96.0 * inch;
    config.short_arm = config.link_length = 24.0 * inch;
    config.sling_length = 84.0 * inch;
    config.axle_height = 72.0 * inch;
    config.arm_mass = TREB_AUTO;
    config.arm_width = config.arm_depth = 0.089;
    config.axle_diameter = 1.66 * inch;
    config.hinge_diameter = inch;
    config.axle_span = 26.0 * inch;
    config.hinge_span = 4.0 * inch;
    config.base_length = 120.0 * inch;
    return config;
}

static treb_machine_layout lay_out(const treb_config *config) {
    const treb_machine machine = treb_machine_assemble(config);
    return treb_lay_out_machine(&machine.config,
                                (treb_layout_options){.min_hinge_overhang = 4.0 * inch});
}

static treb_cut_list make_list(const treb_machine_layout *layout) {
    const treb_prong_plan prong = treb_plan_prong(&layout->config, 1000.0);
    return treb_make_cut_list(layout, &prong, 10.0);
}

START_TEST(the_arm_is_drilled_for_its_levers) {
    treb_config config = make_backyard_config();
    treb_machine_layout layout = lay_out(&config);
    treb_piece arm = make_list(&layout).pieces[TREB_PIECE_ARM];
    EXPECT_NEAR(arm.length / inch, 4 + 24 + 96, 1e-9);
    EXPECT_NEAR(arm.hole_positions[0] / inch, 4, 1e-9);
    EXPECT_NEAR(arm.hole_positions[1] / inch, 28, 1e-9);

    // A bolted box is centred on its two bolts, at the short arm plus the hanger.
    config.hinged = 0.0;
    layout = lay_out(&config);
    const treb_cut_list list = make_list(&layout);
    arm = list.pieces[TREB_PIECE_ARM];
    const double *holes = arm.hole_positions;
    EXPECT_NEAR((holes[2] - (holes[0] + holes[1]) / 2.0) / inch, 48, 1e-9);
    EXPECT_NEAR((arm.length - holes[2]) / inch, 96, 1e-9);
    ck_assert_int_eq(list.pieces[TREB_PIECE_HANGER].count, 0);
    ck_assert_int_eq(list.pieces[TREB_PIECE_HINGE_PIN].count, 0);
}
END_TEST

START_TEST(a_backyard_frame_is_of_4x4s_and_2x4s) {
    const treb_config config = make_backyard_config();
    const treb_frame_plan frame = lay_out(&config).frame;
    EXPECT_NEAR(frame.post_stock.thickness, 0.089, 0.0);
    EXPECT_NEAR(frame.post_stock.depth, 0.089, 0.0);
    EXPECT_NEAR(frame.brace_stock.thickness, 0.038, 0.0);
    EXPECT_NEAR(frame.brace_stock.depth, 0.089, 0.0);
}
END_TEST

START_TEST(the_cords_and_pouch_make_a_loop_round_the_stone) {
    // For L = 5 and r = 3, each tangent is 4, and the loop wraps 180° + 2 asin(3/5) of the stone.
    treb_config config = treb_default_config();
    config.sling_length = 5.0;
    config.projectile_diameter = 6.0;
    const treb_sling_layout sling = lay_out(&config).sling;
    EXPECT_NEAR(2.0 * sling.cord_length + sling.pouch_length,
                8.0 + 3.0 * (TREB_PI + 2.0 * asin(0.6)), 1e-12);
}
END_TEST

START_TEST(the_box_is_widened_until_it_holds_its_weight_in_sand) {
    const treb_config config = make_backyard_config();
    const treb_machine_layout layout = lay_out(&config);
    const treb_cut_list list = make_list(&layout);
    double panel_volume = 0.0;
    for (int kind = TREB_PIECE_BOX_SIDE; kind <= TREB_PIECE_BOX_FLOOR; kind++) {
        const treb_piece *piece = &list.pieces[kind];
        panel_volume += piece->count * piece->section.width * piece->section.depth * piece->length;
    }
    const treb_box_layout *box = &layout.box;
    const treb_timber hanger = layout.hanger.stock;
    const double hanger_volume =
        2.0 * hanger.thickness * hanger.depth * (box->size - 2.0 * box->panel_thickness);
    const double free_volume = box->size * box->size * box->width - panel_volume - hanger_volume;
    const double density = 1600.0;
    EXPECT_NEAR(550.0 * panel_volume + density * free_volume, config.counterweight_mass, 1e-9);
    EXPECT_NEAR(box->ballast_density, density, 1e-6);
}
END_TEST

START_TEST(the_pieces_of_any_machine_assemble_to_its_dimensions) {
    treb_random random = {16};
    for (int i = 0; i < 300; i++) {
        const treb_config sampled = sample_buildable_config(&random);
        const treb_machine_layout layout = lay_out(&sampled);
        const treb_config *config = &layout.config;
        const treb_cut_list list = make_list(&layout);
        const treb_piece *pieces = list.pieces;
        for (int kind = 0; kind < TREB_PIECE_KIND_COUNT; kind++) {
            EXPECT(pieces[kind].count == 0 ||
                       (pieces[kind].length > 0.0 && isfinite(pieces[kind].length)),
                   "machine %d: %s has length %g", i, treb_get_piece_name(kind),
                   pieces[kind].length);
        }

        // Rail and post stand on the ties, as do the trough's floor and the stone on it.
        const treb_piece *post = &pieces[TREB_PIECE_POST];
        const double axle =
            pieces[TREB_PIECE_RAIL].section.depth + post->length - post->hole_positions[0];
        const double stone =
            pieces[TREB_PIECE_TROUGH_FLOOR].section.width + config->projectile_diameter / 2.0;
        EXPECT_NEAR(axle - stone, config->axle_height, 1e-9);
        EXPECT_NEAR(pieces[TREB_PIECE_END_TIE].length - 2.0 * post->section.width,
                    config->axle_span, 1e-9);
        EXPECT(post->section.depth >= 1.5 * config->axle_diameter - 1e-9, "machine %d", i);

        // A brace that is cut to its length and mitre stands on the rail, and ends below the axle.
        const treb_piece *brace = &pieces[TREB_PIECE_MAIN_BRACE];
        const double mitre = brace->mitre_angle * TREB_RADIANS_PER_DEGREE;
        EXPECT(brace->length * sin(mitre) + post->section.depth / 2.0 < config->base_length / 2.0 &&
                   brace->length * cos(mitre) < post->length - post->hole_positions[0],
               "machine %d: the main brace does not fit", i);
        if (!layout.is_hinged) continue;
        const double *holes = pieces[TREB_PIECE_HANGER].hole_positions;
        EXPECT_NEAR((holes[1] + holes[2]) / 2.0 - holes[0], config->link_length, 1e-9);
    }
}
END_TEST

/// A whipper's weight pulls with over 30 times its static force. The limits are those of
/// docs/building.md, and 270 psi is spruce-pine-fir's shear under impact.
START_TEST(hangers_and_bolts_carry_the_simulated_force) {
    const treb_config config = make_backyard_config();
    const treb_machine machine = treb_machine_assemble(&config);
    const double force = (10.0 + 15.0 * _i) * config.counterweight_mass * config.gravity;
    const treb_machine_layout layout =
        treb_lay_out_machine(&machine.config, (treb_layout_options){.hinge_force = force});
    const treb_cut_list list = make_list(&layout);
    const treb_piece *hanger = &list.pieces[TREB_PIECE_HANGER];
    const double thickness = 2.0 * hanger->section.width; // Of both hangers.
    const double bolt_area =
        list.pieces[TREB_PIECE_BOX_BOLT].section.depth * layout.box.panel_thickness;
    ck_assert_double_le(force / (thickness * (hanger->section.depth - inch)), 8e6);
    ck_assert_double_le(force / (thickness * inch), 8e6);
    ck_assert_double_le(force / (thickness * hanger->hole_positions[0]), 270.01 * 6894.757);
    ck_assert_double_le(force / (4.0 * bolt_area), 20e6);
}
END_TEST

START_TEST(a_prop_spans_its_angle) {
    // At 60°, the triangle of arm, hangers and prop is equilateral.
    treb_config config = make_backyard_config();
    config.prop_angle = 60.0;
    const treb_machine_layout layout = lay_out(&config);
    const treb_prop_layout *prop = &layout.prop;
    const double embedded = 0.089 / 2.0 / cos(TREB_PI / 6.0) + prop->bolt_diameter / 2.0;
    EXPECT_NEAR(make_list(&layout).pieces[TREB_PIECE_PROP].length + embedded, prop->distance, 1e-9);
    EXPECT_NEAR(treb_length(treb_sub(prop->bolt, prop->foot)), prop->distance, 1e-9);
    ck_assert_double_gt(layout.box_centre.x, layout.hinge.x); // It leans away from the axle.
}
END_TEST

START_TEST(a_floating_arm_has_tracks_and_a_channel_for_its_whole_motion) {
    treb_config config = make_backyard_config();
    config.mechanism = TREB_MECHANISM_FLOATING_ARM;
    config.hinged = 0.0; // Is ignored.
    config.drop_height = 12.0 * inch;
    const treb_machine_layout layout = lay_out(&config);
    const treb_cut_list list = make_list(&layout);
    const treb_frame_plan *frame = &layout.frame;
    const double roller_radius = list.pieces[TREB_PIECE_ROLLER].section.depth / 2.0;
    EXPECT_NEAR(layout.hinge.x, 0.0, 1e-12);
    EXPECT_NEAR(layout.axle.y / inch, 72 + 12, 1e-9);
    EXPECT_NEAR(frame->rail_top + list.pieces[TREB_PIECE_TRACK_POST].length + roller_radius,
                72.0 * inch, 1e-9);
    ck_assert_double_gt(list.pieces[TREB_PIECE_TRACK].length, 24.0 * inch);
    ck_assert_double_gt(frame->rail_top + list.pieces[TREB_PIECE_POST].length, layout.hinge.y);
    ck_assert_double_gt(list.pieces[TREB_PIECE_HINGE_PIN].length, config.axle_span + 2 * 0.089);
}
END_TEST

START_TEST(a_wheeled_whipper_has_a_seat_under_its_stone_and_no_trough) {
    treb_config config = make_backyard_config();
    config.mechanism = TREB_MECHANISM_WHIPPER;
    config.wheeled = 1.0;
    config.axle_height = config.sling_length = 100.0 * inch;
    config.link_length = 60.0 * inch;
    config.prop_angle = 15.0;
    config.seat_angle = 30.0;
    const treb_machine_layout layout = lay_out(&config);
    const treb_cut_list list = make_list(&layout);

    // The stone's centre is L sin 30° = 50 in from the arm's line.
    EXPECT_NEAR(list.pieces[TREB_PIECE_SEAT].length + 0.089 / 2.0, (50.0 - 4.5) * inch, 1e-9);
    EXPECT_NEAR(layout.stone.y, layout.tip.y - config.sling_length / 2.0, 1e-9);
    ck_assert_int_eq(list.pieces[TREB_PIECE_TROUGH_FLOOR].count, 0);
    ck_assert_int_eq(list.pieces[TREB_PIECE_WHEEL].count, 4);
    ck_assert_double_gt(layout.frame.ground_depth,
                        layout.frame.brace_stock.thickness - layout.frame.tie_top);
}
END_TEST

START_TEST(the_prong_follows_the_pin_and_does_not_yield) {
    treb_config config = make_backyard_config();
    config.pin_angle = -45.0;

    // 500 N at 97.5 mm is 48.8 N·m. That stresses a 12 mm rod to 287 MPa, and a 16 mm one to 121.
    const treb_prong_plan prong = treb_plan_prong(&config, 1000.0);
    EXPECT_NEAR(prong.angle, 30.0, 1e-12);
    EXPECT_NEAR(prong.diameter, 0.016, 0.0);
    config.pin_angle = 300.0;
    EXPECT_NEAR(treb_plan_prong(&config, 0.0).angle, 15.0, 1e-12);
}
END_TEST

START_TEST(boards_allow_for_the_kerf) {
    const treb_board_lengths boards = {{2.4, 3.0, 3.6}, 3};
    const treb_section section = {false, 0.038, 0.089, 0.0};
    treb_cut_list list = {
        {{2, TREB_STOCK_FRAME_TIMBER, section, .length = 1.2},
         {1, TREB_STOCK_FRAME_TIMBER, section, .length = 3.6},
         {1, TREB_STOCK_FRAME_TIMBER, {false, 0.089, 0.089, 0.0}, .length = 2.0}}};
    treb_board_order order = treb_order_boards(&list, section, &boards);
    ck_assert(order.board_counts[0] == 0 && order.board_counts[1] == 1 &&
              order.board_counts[2] == 1);

    list.pieces[1].length = 3.7;
    order = treb_order_boards(&list, section, &boards);
    ck_assert_int_eq(order.board_counts[0] + order.board_counts[1] + order.board_counts[2], 0);
    EXPECT_NEAR(order.total_length, 6.1, 1e-12);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, the_arm_is_drilled_for_its_levers);
    tcase_add_test(tests, a_backyard_frame_is_of_4x4s_and_2x4s);
    tcase_add_test(tests, the_cords_and_pouch_make_a_loop_round_the_stone);
    tcase_add_test(tests, the_box_is_widened_until_it_holds_its_weight_in_sand);
    tcase_add_test(tests, the_pieces_of_any_machine_assemble_to_its_dimensions);
    tcase_add_loop_test(tests, hangers_and_bolts_carry_the_simulated_force, 0, 3);
    tcase_add_test(tests, a_prop_spans_its_angle);
    tcase_add_test(tests, a_floating_arm_has_tracks_and_a_channel_for_its_whole_motion);
    tcase_add_test(tests, a_wheeled_whipper_has_a_seat_under_its_stone_and_no_trough);
    tcase_add_test(tests, the_prong_follows_the_pin_and_does_not_yield);
    tcase_add_test(tests, boards_allow_for_the_kerf);
}
