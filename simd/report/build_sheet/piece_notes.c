#include "report/build_sheet/piece_notes.h"

#include "report/build_sheet/lengths.h"
#include "report/build_sheet/stock_text.h"

static const double run_out_factor = 1.5; // The level run of a wheeled frame, over its travel.

/// The notes that have no arguments.
static const char *const fixed_notes[TREB_PIECE_KIND_COUNT] = {
    [TREB_PIECE_RAIL] = TREB_ID("On edge, across the ties."),
    [TREB_PIECE_END_TIE] = TREB_ID("Flat, under the rails' ends."),
    [TREB_PIECE_MIDDLE_TIE] = TREB_ID("Flat, under the posts."),
    [TREB_PIECE_TROUGH_FOOT] = TREB_ID("Flat, under the trough's ends."),
    [TREB_PIECE_GUSSET] = TREB_ID("Outside each joint of B, C and D."),
    [TREB_PIECE_BOX_SIDE] = TREB_ID("Parallel to the arm."),
    [TREB_PIECE_BOX_FLOOR] = TREB_ID("Inside the sides and ends. Slot the lid to fit."),
    [TREB_PIECE_TROUGH_SIDE] = TREB_ID("On the floor's edges."),
    [TREB_PIECE_AXLE_SPACER] = TREB_ID("Over the axle, to centre the arm."),
    [TREB_PIECE_BOX_BOLT] = TREB_ID("With nuts and wide washers."),
    [TREB_PIECE_POUCH] = TREB_ID("Between its cord holes."),
    [TREB_PIECE_TRACK] = TREB_ID("From the slot, inside B and AG."),
    [TREB_PIECE_TRACK_POST] = TREB_ID("Flush with each track's top and outer end."),
    [TREB_PIECE_ROLLER] = TREB_ID("On the axle's ends."),
};

static treb_message describe_holes(const treb_build_plan *plan, treb_piece_kind kind,
                                   treb_unit_system units) {
    const double *holes = plan->cut_list.pieces[kind].hole_positions;
    const char *id = TREB_ID("Axle hole {1} from the top.");
    if (kind == TREB_PIECE_HANGER) {
        id = TREB_ID("From the top: U at {1}, V at {2} and {3}.");
    } else if (kind == TREB_PIECE_ARM) {
        id = plan->layout.is_hinged
                 ? TREB_ID("From the butt: hinge hole at {1}, axle hole at {2}.")
                 : TREB_ID("From the butt: bolts at {1} and {2}, axle hole at {3}.");
    }
    return TREB_MESSAGE(id, TREB_CUT_LENGTH(units, holes[0]), TREB_CUT_LENGTH(units, holes[1]),
                        TREB_CUT_LENGTH(units, holes[2]));
}

static treb_short_string format_shaft_hole(const treb_build_plan *plan, treb_piece_kind kind,
                                           treb_unit_system units) {
    return treb_format_drill_size(
        units, treb_get_nominal_section(&plan->cut_list.pieces[kind], units).depth);
}

static treb_message describe_arm(const treb_build_plan *plan, treb_unit_system units) {
    const treb_section section = plan->cut_list.pieces[TREB_PIECE_ARM].section;
    const treb_message holes = describe_holes(plan, TREB_PIECE_ARM, units);
    const bool is_timber = treb_materials[treb_get_arm_material(&plan->layout.config)].is_wood &&
                           !section.is_round && section.wall == 0.0;
    treb_message note = holes;
    if (fabs(section.depth - section.width) > 0.001) {
        note = treb_join_messages(holes, TREB_MESSAGE("Drill through the {1} width.",
                                                      TREB_CUT_LENGTH(units, section.width)));
    }
    if (!is_timber || treb_find_stock_label(section)) return note;
    return treb_join_messages(note, treb_describe_nearest_timber(section, units));
}

/// Returns the note of a piece that only some mechanisms have, or that they change; or the empty
/// message.
static treb_message describe_mechanism_piece(const treb_build_plan *plan, treb_piece_kind kind,
                                             treb_unit_system units) {
    const treb_machine_layout *layout = &plan->layout;
    const treb_frame_plan *frame = &layout->frame;
    const treb_config *config = &layout->config;
    const bool has_tracks = treb_frame_has_tracks(frame);
    if (kind == TREB_PIECE_POST && has_tracks) {
        return TREB_MESSAGE("In pairs, with a slot of {1} for the hinge pin.",
                            TREB_CUT_LENGTH(units, frame->track.slot_width));
    }
    if (kind == TREB_PIECE_AXLE && has_tracks) {
        return TREB_MESSAGE("Drill {1}. It rides on the rollers.",
                            TREB_TEXT(format_shaft_hole(plan, kind, units).text));
    }
    if (kind == TREB_PIECE_GUSSET && has_tracks)
        return TREB_MESSAGE("At each joint, and across each slot's top.");
    if (kind == TREB_PIECE_TRIGGER_CORD && has_tracks && config->drop_height > 0.0) {
        const double weight = (config->counterweight_mass + config->arm_mass) * config->gravity;
        return TREB_MESSAGE("The latch holds up {1}, and the arm at its angle.",
                            TREB_FIGURE(units, weight, 2, "N"));
    }
    if (kind == TREB_PIECE_TROUGH_FOOT && treb_frame_has_wheels(frame))
        return TREB_MESSAGE("Flat, under the rails and the trough's ends.");
    if (kind == TREB_PIECE_BOX_SIDE && layout->box.is_split)
        return TREB_MESSAGE("Two boxes, one outside each hanger.");
    if (kind == TREB_PIECE_BOX_FLOOR && (layout->box.is_split || layout->box.carrier_width == 0.0))
        return TREB_MESSAGE("Inside the sides and ends.");
    switch (kind) {
    case TREB_PIECE_WHEEL:
        return TREB_MESSAGE("Leave {1} of level run each way.",
                            TREB_MIN_DISTANCE(units, run_out_factor * plan->travel));
    case TREB_PIECE_WHEEL_BOLT:
        return TREB_MESSAGE("Through the rails, {1} from each end.",
                            TREB_CUT_LENGTH(units, frame->base_length / 2.0 - frame->wheels.x));
    case TREB_PIECE_PROP:
        return TREB_MESSAGE("On the arm, {1} from U. Mitre {2}.",
                            TREB_CUT_LENGTH(units, layout->prop.distance),
                            TREB_FIXED(config->prop_angle / 2.0, 0, "°"));
    case TREB_PIECE_STOP_BOLT:
        return TREB_MESSAGE("In J, {1} from U. Shim it to {2}.",
                            TREB_CUT_LENGTH(units, layout->prop.distance),
                            TREB_SETTING(config->prop_angle, "°"));
    case TREB_PIECE_SEAT:
        return TREB_MESSAGE("On the arm, {1} from the tip. Add a cup.",
                            TREB_CUT_LENGTH(units, layout->seat.distance));

    default:
        return (treb_message){0};
    }
}

treb_message treb_describe_piece(const treb_build_plan *plan, treb_piece_kind kind,
                                 treb_unit_system units) {
    const treb_machine_layout *layout = &plan->layout;
    const double mitre_angle = round(plan->cut_list.pieces[kind].mitre_angle);
    const treb_message special = describe_mechanism_piece(plan, kind, units);
    if (!treb_message_is_empty(&special)) return special;
    switch (kind) {
    case TREB_PIECE_ARM:
        return describe_arm(plan, units);
    case TREB_PIECE_POST:
    case TREB_PIECE_HANGER:
        return describe_holes(plan, kind, units);
    case TREB_PIECE_MAIN_BRACE:
    case TREB_PIECE_SIDE_BRACE:
        return TREB_MESSAGE("Long edge. Mitre: foot {1}, top {2}.", TREB_FIXED(mitre_angle, 0, "°"),
                            TREB_FIXED(90.0 - mitre_angle, 0, "°"));
    case TREB_PIECE_BOX_PARTITION:
        return TREB_MESSAGE("Centred in the box, {1} apart.",
                            TREB_CUT_LENGTH(units, layout->box.carrier_width));
    case TREB_PIECE_BOX_END:
        return TREB_MESSAGE("Between the sides. Build the box to hold {1}.",
                            TREB_MIN_FIGURE(units, layout->box.peak_force, "N"));
    case TREB_PIECE_TROUGH_FLOOR:
        return TREB_MESSAGE("Starts {1} behind the frame's middle.",
                            TREB_CUT_LENGTH(units, -layout->trough.rear));
    case TREB_PIECE_HINGE_PIN:
        return TREB_MESSAGE("Drill {1}. Hangers {2} apart.",
                            TREB_TEXT(format_shaft_hole(plan, kind, units).text),
                            TREB_CUT_LENGTH(units, layout->config.hinge_span));
    case TREB_PIECE_AXLE:
        return TREB_MESSAGE("Drill {1}. Fix it in the posts.",
                            TREB_TEXT(format_shaft_hole(plan, kind, units).text));
    case TREB_PIECE_PRONG:
        return TREB_MESSAGE(layout->config.arm_wall_thickness > 0.0
                                ? TREB_ID("{1} goes into a plug in the tip.")
                                : TREB_ID("{1} goes into the tip."),
                            TREB_CUT_LENGTH(units, plan->prong.embedded_length));
    case TREB_PIECE_CORD:
        return TREB_MESSAGE(
            "Tie to {1} from tip to pouch, any ring included. Strength {2} or more.",
            TREB_CUT_LENGTH(units, layout->sling.cord_length),
            TREB_MIN_FIGURE(units, layout->config.cord_strength, "N"));
    case TREB_PIECE_TRIGGER_CORD:
        return TREB_MESSAGE("The latch holds {1} at the tip.",
                            TREB_FIGURE(units, plan->trigger_force, 2, "N"));
    default:
        return fixed_notes[kind] ? TREB_MESSAGE(fixed_notes[kind]) : (treb_message){0};
    }
}
