#include "report/build_sheet/sheet.h"

#include "engine/math/vec3.h"
#include "report/build_sheet/check_table.h"
#include "report/build_sheet/cut_table.h"
#include "report/build_sheet/end_view.h"
#include "report/build_sheet/lengths.h"
#include "report/build_sheet/prong_template.h"
#include "report/build_sheet/side_view.h"
#include "report/build_sheet/zone_plan.h"

// In drawing units.
static const treb_interval view_heights = {200.0, 400.0};
static const treb_interval template_heights = {150.0, 330.0};
static const double panel_view_height = 300.0;
static const double panel_template_height = 280.0;
static const double zone_height = 160.0;
static const double template_text_height = 80.0; // Its heading and note, with their margins.
static const double drawing_margin = 10.0;

static void add_side_view(treb_page *page, const treb_build_plan *plan, double view_height) {
    const treb_unit_system units = page->units;
    const treb_config *config = &plan->layout.config;
    const double clearance = plan->checks.checks[TREB_CHECK_BOX_CLEARANCE].value;
    const treb_short_string lengths[] = {
        treb_format_cut_length(units, config->long_arm),
        treb_format_cut_length(units, config->short_arm),
        treb_format_cut_length(units, config->link_length),
        treb_format_cut_length(units, config->sling_length),
        treb_format_cut_length(units, config->axle_height),
        treb_format_cut_length(units, plan->layout.lever),
        treb_format_cut_length(units, config->counterweight_size),
        treb_format_cut_length(units, config->base_length),
        treb_format_cut_length(units, config->drop_height),
    };
    const treb_short_string angle = treb_format_setting(round(fabs(config->cocked_angle)), "°");
    const treb_short_string prop_angle = treb_format_setting(config->prop_angle, "°");
    // A whipper's parts all lie along its arm. The cut list has the sizes that are left out.
    const bool omits_dimensions = plan->layout.has_seat;
    const treb_side_view_labels labels = {
        .long_arm = lengths[0].text,
        .short_arm = plan->layout.is_hinged ? lengths[1].text : NULL,
        .link_length = plan->layout.is_hinged ? lengths[2].text : NULL,
        .sling_length = lengths[3].text,
        .axle_height = lengths[4].text,
        .lever = lengths[5].text,
        .counterweight_size = omits_dimensions ? NULL : lengths[6].text,
        .base_length = lengths[7].text,
        .drop_height = lengths[8].text,
        .cocked_angle = angle.text,
        .prop_angle = omits_dimensions ? NULL : prop_angle.text,
        // TRANSLATORS: "Lowest" points to the box at the bottom of its swing.
        .ground_clearance = clearance > 0.0 ? _("Lowest") : _("Too low"),
        .target = _("Target"),
        .title = _("From the side, cocked"),
        .shows_part_marks = true,
    };
    treb_drawing drawing = {0};
    const treb_point2 size = {treb_page_get_drawing_width(page), view_height};
    const double height = treb_draw_side_view(&drawing, &plan->layout, &labels, size);
    treb_page_add_sized_drawing(page, &drawing, TREB_MESSAGE("The cocked machine, from the side"),
                                size.x, height);
}

static void add_views(treb_page *page, const treb_build_plan *plan, double view_height) {
    treb_page_begin_columns(page, 0.58);
    add_side_view(page, plan, view_height);
    treb_page_begin_right_column(page);
    treb_drawing drawing = {0};
    const treb_point2 size = {treb_page_get_drawing_width(page), view_height};
    const double height = treb_draw_end_view(&drawing, &plan->layout, page->units, size);
    treb_page_add_sized_drawing(page, &drawing, TREB_MESSAGE("The machine at rest, from behind"),
                                size.x, height);
    treb_page_end_columns(page);
}

static void add_prong(treb_page *page, const treb_build_plan *plan, double template_height) {
    const treb_prong_plan *prong = &plan->prong;
    treb_drawing drawing = {0};
    const treb_point2 size = {treb_page_get_drawing_width(page), template_height};
    treb_page_add_text(page, "heading",
                       page->paper_writer ? _("Prong, at full size, when cocked") : _("Prong"));
    treb_draw_prong_template(&drawing, prong, &plan->layout.config, page->units, size);
    treb_page_add_sized_drawing(page, &drawing, TREB_MESSAGE("A template for bending the prong"),
                                size.x, size.y);
    const char *id =
        prong->angle >= 0.0
            ? TREB_ID(
                  "Bend it {1} from the arm's line, the way the arm turns, with {2} standing out.")
            : TREB_ID("Bend it {1} from the arm's line, against the arm's turn, with {2} standing "
                      "out.");
    const treb_message bend = TREB_MESSAGE(id, TREB_FIXED(fabs(prong->angle), 1, "°"),
                                           TREB_CUT_LENGTH(page->units, prong->exposed_length));
    const treb_message tuning =
        fabs(prong->angle) > TREB_MAX_PRONG_BEND
            ? TREB_MESSAGE("A ring is unlikely to slip off a prong that is bent so far.")
            : TREB_MESSAGE("That assumes {1} for the ring's friction and delay, so expect to tune "
                           "it: further forward lets go later and throws flatter.",
                           TREB_SETTING(plan->layout.config.release_offset, "°"));
    treb_page_add_message(page, page->paper_writer ? "note" : "text",
                          treb_join_messages(bend, tuning));
}

static void add_safety_zone(treb_page *page, const treb_build_plan *plan,
                            const treb_recording *shot) {
    const treb_unit_system units = treb_get_unfitted_system(page->units);
    const treb_safety_zone *zone = &plan->zone;
    treb_drawing drawing = {0};
    const treb_point2 size = {treb_page_get_drawing_width(page), zone_height};
    const treb_unit wind_unit = treb_get_input_unit(units, "m/s");
    const treb_short_string wind =
        treb_format_measure(treb_convert_to_unit(wind_unit, zone->wind_speed), 2, wind_unit.symbol);
    const treb_message extent =
        TREB_MESSAGE("Keep everyone out of {1} in front, {2} behind and {3} to each side.",
                     TREB_MIN_DISTANCE(units, zone->front), TREB_MIN_DISTANCE(units, zone->rear),
                     TREB_MIN_DISTANCE(units, zone->side));
    treb_page_add_text(page, "heading", _("Safety zone"));
    const double height = treb_draw_zone_plan(&drawing, zone, &shot->result, units, size);
    treb_page_add_sized_drawing(page, &drawing, extent, size.x, height);
    if (!page->paper_writer) treb_page_add_message(page, "text", extent);
    treb_page_add_message(
        page, "note",
        TREB_MESSAGE("Over every pin, this stone lands from {1} behind to {2} in front. The zone "
                     "adds wind up to {3}, {4} for bounce and roll, and {5} of scatter, and holds "
                     "the swinging sling. A lighter stone, a slope or hard ground needs more.",
                     TREB_FIGURE(units, zone->rear_carry, 3, "m"),
                     TREB_FIGURE(units, zone->front_carry, 3, "m"), TREB_TEXT(wind.text),
                     TREB_FIXED(100.0 * TREB_ROLL_FRACTION, 0, "%"),
                     TREB_FIXED(TREB_SIDEWAYS_SCATTER, 0, "°")));
}

static treb_message describe_mechanism_limitations(const treb_machine_layout *layout) {
    treb_message contacts = {0};
    if (layout->has_seat) {
        contacts =
            TREB_MESSAGE("The impact when the prop closes is left out too. Swing it by hand to "
                         "see that the sling clears the hangers and the stop bolt.");
    } else if (layout->has_prop) {
        contacts = TREB_MESSAGE("The impact when the prop closes is left out too.");
    } else if (treb_frame_has_tracks(&layout->frame)) {
        contacts =
            TREB_MESSAGE("The rollers' impacts on the tracks and the slot are left out too.");
    }
    if (!treb_frame_has_wheels(&layout->frame)) return contacts;
    return treb_join_messages(contacts,
                              TREB_MESSAGE("The model never lets a wheel leave the ground."));
}

static void add_limitations(treb_page *page, const treb_machine_layout *layout) {
    treb_page_add_text(page, "heading", _("Not modelled"));
    treb_page_add_text(
        page, page->paper_writer ? "note" : "text",
        _("Snap loads, when a slack sling jerks taut or parts collide, can be several times those "
          "in the checks. Also left out are flexing, fatigue, wear, splits in wood, side loads, "
          "the trigger, and every joint. The frame, hangers, box and prong are proportioned by "
          "rule, and not checked. This sheet certifies nothing, and a trebuchet can kill. Never "
          "stand under the weight or in line with the arm. Test with a part load first, and never "
          "fire it empty."));
    treb_page_add_message(page, page->paper_writer ? "note" : "text",
                          describe_mechanism_limitations(layout));
}

static void add_checks(treb_page *page, const treb_build_plan *plan) {
    treb_page_add_text(page, "heading", _("Checks, for the worst of any pin and a dry fire"));
    treb_page_add_check_table(page, &plan->checks);
}

static void add_checks_and_limitations(treb_page *page, const treb_build_plan *plan) {
    add_checks(page, plan);
    treb_page_add_check_notes(page, &plan->checks);
    add_limitations(page, &plan->layout);
}

typedef void section_writer(treb_page *page, const treb_build_plan *plan);

/// Returns the height that would remain on the current paper page after `add_section`.
static double measure_spare_height(const treb_page *page, const treb_build_plan *plan,
                                   section_writer *add_section) {
    treb_paper_writer writer = {.title = page->paper_writer->title};
    treb_buffer discarded = {0};
    add_section(&(treb_page){.units = page->units, .paper_writer = &writer}, plan);
    const double height = (writer.finished_page_count + 1.0) * TREB_PAPER_BODY_HEIGHT -
                          treb_paper_get_free_height(&writer);
    treb_paper_finish_file(&writer, &discarded);
    treb_buffer_free(&discarded);
    return treb_paper_get_free_height(page->paper_writer) - height - 2.0 * drawing_margin;
}

void treb_page_add_paper_details(treb_page *page, const treb_build_plan *plan,
                                 const treb_recording *shot) {
    const double view_height = measure_spare_height(page, plan, treb_page_add_cut_list);
    add_views(page, plan, treb_clamp(view_height, view_heights.min, view_heights.max));
    treb_page_add_cut_list(page, plan);
    if (page->paper_writer->finished_page_count == 0) treb_page_break_paper(page);

    const double template_height =
        measure_spare_height(page, plan, add_checks_and_limitations) - template_text_height;
    treb_page_begin_columns(page, 0.58);
    add_prong(page, plan, treb_clamp(template_height, template_heights.min, template_heights.max));
    treb_page_begin_right_column(page);
    add_safety_zone(page, plan, shot);
    treb_page_end_columns(page);
    add_checks_and_limitations(page, plan);
}

void treb_page_add_build_details(treb_page *page, const treb_build_plan *plan,
                                 const treb_recording *shot) {
    add_views(page, plan, panel_view_height);
    add_checks(page, plan);
    add_safety_zone(page, plan, shot);
    treb_page_add_text(page, "heading", _("Cut list"));
    treb_page_add_cut_list(page, plan);
    add_prong(page, plan, panel_template_height);
    add_limitations(page, &plan->layout);
    treb_page_add_text(page, "heading", _("How each check is made"));
    treb_page_add_check_notes(page, &plan->checks);
}
