#include "report/range_card/card_notes.h"

#include "analysis/build/prong.h"
#include "analysis/calibration/range_band.h"
#include "report/range_card/card_table.h"

static const double min_effect = 1e-3; // Of a parameter over its bounds, relative to the range.
static const double weight_tolerance = 1.01;

/// What the rows of a card have among them.
typedef struct row_survey {
    bool has_reach[TREB_REACH_COUNT];
    bool has_unreached, has_other_branch, has_misfire_risk, has_untested_weight;
    bool has_gap; ///< A distance between the shortest and the longest throw has no setting.
    bool has_downward_throw, has_steep_throw, has_hooked_prong;
    double max_weight; ///< [kg]
} row_survey;

static row_survey scan_rows(const treb_card_result *result) {
    row_survey survey = {0};
    for (int i = 0; i < result->card.row_count; i++) {
        const treb_range_card_row *row = &result->card.rows[i];
        survey.has_reach[row->reach] = true;
        survey.has_unreached |= row->reach != TREB_REACH_OK;
        survey.has_gap |= row->reach != TREB_REACH_OK && row->distance > result->card.min_range &&
                          row->distance < result->card.max_range;
        if (row->reach != TREB_REACH_OK) continue;
        const treb_config config = treb_make_row_config(result, row, row->setting);
        survey.has_other_branch |= treb_card_row_is_on_other_branch(result, i);
        survey.has_misfire_risk |= row->may_misfire;
        survey.has_untested_weight |= treb_has_untested_weight(&config);
        survey.has_downward_throw |= row->launch_angle < 0.0;
        survey.has_steep_throw |= row->launch_angle > TREB_MAX_USEFUL_LAUNCH_ANGLE;
        survey.has_hooked_prong |= fabs(treb_get_prong_bend(&config)) > TREB_MAX_PRONG_BEND;
        survey.max_weight = fmax(survey.max_weight, row->counterweight_mass);
    }
    return survey;
}

static treb_message describe_reach(const treb_card_result *result, bool has_gap,
                                   treb_unit_system units) {
    const treb_range_card *card = &result->card;
    const treb_unit setting_unit = treb_card_get_setting_unit(result, units);
    const treb_unit distance_unit = treb_card_get_distance_unit(&result->options, units);
    const treb_string min = treb_format_card_quantity(setting_unit, card->min, 4);
    const treb_string max = treb_format_card_quantity(setting_unit, card->max, 4);
    const treb_string shortest = treb_format_card_quantity(distance_unit, card->min_range, 3);
    const treb_string longest = treb_format_card_quantity(distance_unit, card->max_range, 4);
    const char *id = TREB_ID("Clean throws reach from {4} to {5} ({1}: {2} to {3}).");
    if (isnan(card->max_range)) {
        id = TREB_ID("No throw is clean ({1}: {2} to {3}).");
    } else if (card->max_range - card->min_range < min_effect * card->max_range) {
        id = TREB_ID("{1} does not change the range of {5}. Adjust another parameter.");
    } else if (has_gap) {
        id = TREB_ID("Clean throws reach from {4} to {5}, with gaps ({1}: {2} to {3}).");
    } else if (treb_card_has_weights(&result->options)) {
        id = TREB_ID("With these weights, clean throws reach from {4} to {5}.");
    }
    return TREB_MESSAGE(id, TREB_KEY(result->param->key), TREB_TEXT(min.text), TREB_TEXT(max.text),
                        TREB_TEXT(shortest.text), TREB_TEXT(longest.text));
}

static treb_string format_weight(const treb_card_result *result, double mass,
                                 treb_unit_system units) {
    const treb_unit unit = treb_card_has_weights(&result->options)
                               ? result->options.weight_units[0]
                               : treb_get_input_unit(units, "kg");
    return treb_format_card_quantity(unit, mass, 4);
}

static void add_weight_warnings(treb_page *page, const treb_card_result *result,
                                const row_survey *survey) {
    const treb_config *config = &result->config;
    if (survey->max_weight > weight_tolerance * config->counterweight_mass) {
        treb_page_add_message(
            page, "warning",
            TREB_MESSAGE(
                "The card goes up to {1}, but the design has {2}. Check the build sheet "
                "with the greater weight before you load it.",
                TREB_TEXT(format_weight(result, survey->max_weight, page->units).text),
                TREB_TEXT(format_weight(result, config->counterweight_mass, page->units).text)));
    }
    if (survey->has_untested_weight) {
        treb_page_add_message(
            page, "warning",
            TREB_MESSAGE(
                "The calibration was made with {1}. Rows over 20% from that may land "
                "outside their band: measure some throws with them.",
                TREB_TEXT(format_weight(result, config->calibrated_weight, page->units).text)));
    }
}

void treb_page_add_card_warnings(treb_page *page, const treb_card_result *result) {
    const row_survey survey = scan_rows(result);
    if (survey.has_unreached || result->card.row_count == 0) {
        treb_page_add_message(page, survey.has_reach[TREB_REACH_OK] ? "text" : "warning",
                              describe_reach(result, survey.has_gap, page->units));
    }
    if (!survey.has_reach[TREB_REACH_OK]) return;
    if (!treb_is_calibrated(&result->config)) {
        treb_page_add_text(page, "warning",
                           _("This design is not calibrated, and a real machine usually throws "
                             "shorter. Measure some throws and calibrate it before a contest."));
    }
    add_weight_warnings(page, result, &survey);
    if (result->has_low_box) {
        treb_page_add_text(page, "warning",
                           _("At the size assumed for its weight, the design's box would hit the "
                             "ground. Give the real box's size, so that each row can be checked."));
    }
    if (survey.has_hooked_prong)
        treb_page_add_text(page, "warning",
                           _("A ring is unlikely to slip off a prong that is bent over 90°."));
    if (survey.has_steep_throw) {
        treb_page_add_text(
            page, "warning",
            _("The shortest throws leave at over 75°. A gust or an early release can "
              "bring one down on the crew."));
    }
}

static void add_obstacle_notes(treb_page *page, const row_survey *survey) {
    static const char *const notes[TREB_REACH_COUNT] = {
        [TREB_REACH_BOUND] = TREB_ID("Out of bounds: wider bounds may reach it."),
        [TREB_REACH_CLIFF] =
            TREB_ID("At a cliff: the range jumps there, or within 0.5° or 0.5% of there."),
        [TREB_REACH_MISFIRE] =
            (TREB_ID("Misfires: the sling would go slack or the release would fail, "
                     "there or within 0.5° or 0.5% of there.")),
        [TREB_REACH_TOO_LOW] = TREB_ID("Too low: the stone would not rise to the target's height."),
        [TREB_REACH_UNBUILDABLE] = TREB_ID("Unbuildable: the parts would no longer fit together.")};
    for (int reach = 0; reach < TREB_REACH_COUNT; reach++) {
        if (survey->has_reach[reach] && notes[reach])
            treb_page_add_text(page, "note", treb_translate(notes[reach]));
    }
}

void treb_page_add_card_notes(treb_page *page, const treb_card_result *result) {
    const row_survey survey = scan_rows(result);
    add_obstacle_notes(page, &survey);
    if (survey.has_reach[TREB_REACH_BOX_GROUNDED] &&
        result->config.counterweight_size == TREB_AUTO) {
        treb_page_add_text(page, "note",
                           _("Box hits ground: at the size assumed for its weight. Give the real "
                             "box's size if it is smaller."));
    }
    if (!survey.has_reach[TREB_REACH_OK]) return;
    if (survey.has_other_branch) {
        treb_page_add_message(page, "note",
                              TREB_MESSAGE("{1} On another part of the curve: do not "
                                           "interpolate between this row and an unmarked one.",
                                           TREB_TEXT(TREB_OTHER_BRANCH_MARK)));
    }
    if (survey.has_misfire_risk) {
        treb_page_add_message(page, "note",
                              TREB_MESSAGE("{1} Within the calibration's error of a misfire.",
                                           TREB_TEXT(TREB_MISFIRE_RISK_MARK)));
    }
    if (survey.has_downward_throw)
        treb_page_add_text(page, "note",
                           _("The shortest throws leave downward, and will skip and roll."));
    treb_message notes = TREB_MESSAGE(
        "Distances run from the axle to the first impact, on level ground. In the model, each "
        "setting as printed lands within 0.5%.");
    if (treb_card_adjusts_pin(result)) {
        notes = treb_join_messages(
            notes,
            TREB_MESSAGE("The prong's angle is its lean from the arm's line toward the target."));
    }
    if (treb_is_calibrated(&result->config)) {
        notes = treb_join_messages(
            notes,
            TREB_MESSAGE("The band, from the calibration, should hold nine real throws in ten."));
    }
    treb_page_add_message(page, "note", notes);
}
