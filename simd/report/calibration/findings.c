#include "report/calibration/findings.h"

#include "engine/config/measured_throw.h"
#include "report/calibration/band_text.h"
#include "report/calibration/throws_table.h"

// Beyond these, a fitted value is about two standard deviations of its prior from the ordinary.
static const treb_interval ordinary_losses = {0.2, 5.0};
static const double max_ordinary_offset = 20.0; // [°]

static const double max_ordinary_error = 0.07;
static const double min_time_difference = 0.15; // That a video can resolve [s].

enum {
    MAX_LISTED_THROWS = 5,
    MAX_LISTED_SETTINGS = 6,
};

typedef struct finding_writer {
    const treb_calibration_report *report;
    const treb_calibration *calibration;
    treb_finding_sink *sink;
    void *context;
} finding_writer;

static void add_finding(const finding_writer *out, treb_finding_kind kind, treb_message message) {
    if (!treb_message_is_empty(&message)) out->sink(out->context, kind, message);
}

static void describe_fit(const finding_writer *out) {
    const treb_calibration *calibration = out->calibration;
    const treb_config *design = &calibration->design;
    const char *id =
        design->pin_offset < 0.0
            ? TREB_ID("The fit has {1} times the design's losses, and lets go {2} earlier "
                      "than the pin is set.")
            : TREB_ID("The fit has {1} times the design's losses, and lets go {2} later than "
                      "the pin is set.");
    if (fabs(design->pin_offset) < 0.05)
        id = TREB_ID("The fit has {1} times the design's losses, and lets go as the pin is set.");
    treb_message text = TREB_MESSAGE(id, TREB_MEASURE(design->loss_factor, 2, ""),
                                     TREB_FIXED(fabs(design->pin_offset), 1, "°"));
    if (calibration->used_count > 1 && isfinite(calibration->uncalibrated_rms_error)) {
        text = treb_join_messages(
            text, TREB_MESSAGE("Its typical error is {1}, against {2} without calibration.",
                               TREB_FIXED(100.0 * calibration->rms_error, 1, "%"),
                               TREB_FIXED(100.0 * calibration->uncalibrated_rms_error, 1, "%")));
    }
    add_finding(out, TREB_FINDING_TEXT, text);
    if (calibration->fits_drag) {
        add_finding(
            out, TREB_FINDING_TEXT,
            TREB_MESSAGE(
                "The stones differ enough in mass to fit {@drag_coefficient} too: it is {1}.",
                TREB_MEASURE(design->drag_coefficient, 2, "")));
    }
    const treb_range_band band = out->report->curves.design_band;
    if (isnan(band.range)) return;
    add_finding(
        out, TREB_FINDING_TEXT,
        treb_join_messages(TREB_MESSAGE("With its pin at {1}, the calibrated design throws {2}.",
                                        TREB_SETTING(design->pin_angle, "°"),
                                        TREB_MEASURE(band.range, 3, "m")),
                           treb_describe_range_band(band)));
}

static treb_message describe_deciding_throw(const finding_writer *out) {
    const treb_calibration *calibration = out->calibration;
    if (isnan(calibration->deciding_pin_angle)) {
        return TREB_MESSAGE(
            "Every pin within 15° of these could misfire, so change the pin only in "
            "small steps, and stand well clear.");
    }
    treb_config config = out->report->file.throws[calibration->deciding_throw_index].config;
    config.pin_angle = calibration->deciding_pin_angle;
    return TREB_MESSAGE(
        "To decide, repeat throw {1} with the pin at {2}, which is a prong at {3}. "
        "It will land near {4} if the release is the earlier, and near {5} if it is "
        "the later.",
        TREB_INTEGER(calibration->deciding_throw_index + 1), TREB_SETTING(config.pin_angle, "°"),
        TREB_SETTING(treb_get_prong_angle(&config), "°"),
        TREB_MEASURE(calibration->early.range, 3, "m"),
        TREB_MEASURE(calibration->late.range, 3, "m"));
}

static void describe_ambiguity(const finding_writer *out) {
    const treb_calibration *calibration = out->calibration;
    const treb_release_hypothesis *early = &calibration->early;
    const treb_release_hypothesis *late = &calibration->late;
    if (!calibration->is_release_ambiguous) return;
    add_finding(
        out, TREB_FINDING_WARNING,
        TREB_MESSAGE("These throws cannot tell an early release from a late one: a pin offset of "
                     "{1} fits about as well as one of {2}. Predictions for other pins are "
                     "unreliable.",
                     TREB_FIXED(early->pin_offset, 0, "°"), TREB_FIXED(late->pin_offset, 0, "°")));
    treb_message advice = describe_deciding_throw(out);
    if (fabs(early->flight_time - late->flight_time) >= min_time_difference) {
        advice = treb_join_messages(
            advice,
            TREB_MESSAGE("Or film a repeat of throw {1} as it was set, and enter its flight "
                         "time: about {2} for the earlier release, and {3} for the later.",
                         TREB_INTEGER(calibration->deciding_throw_index + 1),
                         TREB_FIXED(early->flight_time, 1, "s"),
                         TREB_FIXED(late->flight_time, 1, "s")));
    }
    add_finding(out, TREB_FINDING_TEXT, advice);
}

static void describe_fit_warnings(const finding_writer *out) {
    const treb_config *design = &out->calibration->design;
    if (design->loss_factor > ordinary_losses.max) {
        add_finding(out, TREB_FINDING_WARNING,
                    TREB_MESSAGE(
                        "These losses are far above the ordinary. Check the unit of the ranges and "
                        "the masses in the design, and look for something that rubs or flexes."));
    } else if (design->loss_factor < ordinary_losses.min) {
        add_finding(
            out, TREB_FINDING_WARNING,
            TREB_MESSAGE("The real machine throws about as far as the design would with no losses, "
                         "or farther. Check the unit of the ranges, and the design's dimensions."));
    }
    if (fabs(design->pin_offset) > max_ordinary_offset) {
        add_finding(
            out, TREB_FINDING_WARNING,
            TREB_MESSAGE("That offset is unusually large. Check that {@pin_angle} is the sling's "
                         "angle at release, and not the prong's."));
    }
    if (out->calibration->rms_error > max_ordinary_error) {
        add_finding(out, TREB_FINDING_WARNING,
                    TREB_MESSAGE(
                        "The throws are further from the fit than real throws usually scatter. "
                        "Check each throw's settings, and whether the wind or the stone changed."));
    }
    if (out->report->curves.is_design_slack) {
        add_finding(
            out, TREB_FINDING_WARNING,
            TREB_MESSAGE(
                "The calibrated design's sling goes slack before release, so a range card will not "
                "use this setting. Look for a jerk in the real sling, which can break it."));
    }
    add_finding(out, TREB_FINDING_WARNING, treb_get_weight_warning(design));
}

static treb_message describe_exclusion(const finding_writer *out, int index) {
    const treb_measured_throw *measured = &out->report->file.throws[index];
    const treb_fitted_throw *fitted = &out->calibration->throws[index];
    const treb_argument number = TREB_INTEGER(index + 1);
    switch (fitted->status) {
    case TREB_THROW_OUTLIER:
        return TREB_MESSAGE(
            "Throw {1} is left out: it went {2}, where the others predict {3}. Is it "
            "mistyped?",
            number, TREB_MEASURE(measured->range, 3, "m"), TREB_MEASURE(fitted->range, 3, "m"));
    case TREB_THROW_MISFIRED:
        return TREB_MESSAGE("Throw {1} misfired, and is left out.", number);
    case TREB_THROW_UNEXPLAINED:
        return TREB_MESSAGE("Throw {1} is left out: the calibrated design misfires with its "
                            "settings. Are they mistyped?",
                            number);
    default:
        if (fitted->status != TREB_THROW_USED || fitted->is_time_used ||
            !(measured->flight_time > 0.0))
            return (treb_message){0};
        return TREB_MESSAGE("The flight time of throw {1} is left out: it is {2}, where the fit "
                            "predicts {3}. Time a throw from its release, not from the trigger.",
                            number, TREB_MEASURE(measured->flight_time, 3, "s"),
                            TREB_MEASURE(fitted->flight_time, 3, "s"));
    }
}

static void describe_exclusions(const finding_writer *out) {
    int count = 0;
    for (int i = 0; i < out->report->file.throw_count; i++) {
        const treb_message message = describe_exclusion(out, i);
        const bool is_expected = out->calibration->throws[i].status == TREB_THROW_MISFIRED;
        if (!treb_message_is_empty(&message) && ++count <= MAX_LISTED_THROWS)
            add_finding(out, is_expected ? TREB_FINDING_NOTE : TREB_FINDING_WARNING, message);
    }
    if (count <= MAX_LISTED_THROWS) return;
    add_finding(out, TREB_FINDING_WARNING,
                TREB_PLURAL("{1} more measurement is left out.",
                            "{1} more measurements are left out.",
                            TREB_INTEGER(count - MAX_LISTED_THROWS)));
}

bool treb_is_assumed_loss(const treb_calibration_report *report, const treb_param *param) {
    return treb_is_unspecified_loss(param, treb_param_get(param, &report->design)) &&
           treb_param_get(param, &report->calibration.design) != 0.0;
}

static void describe_assumptions(const finding_writer *out) {
    treb_message losses = TREB_LIST(", ", " and ");
    for (const treb_param *param = treb_params; param < &treb_params[TREB_PARAM_COUNT]; param++) {
        if (!treb_is_assumed_loss(out->report, param)) continue;
        const double value = treb_param_get(param, &out->calibration->design);
        treb_message_append(&losses,
                            TREB_NESTED(TREB_MESSAGE("{1} {2}", TREB_KEY(param->key),
                                                     TREB_QUANTITY(value, 4, param->unit))));
    }
    if (treb_message_is_empty(&losses)) return;
    add_finding(
        out, TREB_FINDING_NOTE,
        TREB_MESSAGE("The design has 0 for losses that every real machine has. The calibrated "
                     "design assumes ordinary values: {1}.",
                     TREB_NESTED(losses)));
}

/// Lists the settings that all throws share, and that the design does not.
static void describe_changed_design(const finding_writer *out) {
    const treb_throws_file *file = &out->report->file;
    treb_message keys = TREB_LIST(", ", ", ");
    int count = 0;
    for (const treb_param *param = treb_params; param < &treb_params[TREB_PARAM_COUNT]; param++) {
        const bool is_fitted =
            out->calibration->fits_drag && param->offset == offsetof(treb_config, drag_coefficient);
        if (is_fitted || !treb_describes_machine(param, &out->report->design) ||
            treb_setting_differs(param, file->throws, file->throw_count, &file->throws->config) ||
            !treb_setting_differs(param, file->throws, file->throw_count, &out->report->design))
            continue;
        if (++count <= MAX_LISTED_SETTINGS) treb_message_append(&keys, TREB_KEY(param->key));
    }
    if (count > MAX_LISTED_SETTINGS) {
        add_finding(out, TREB_FINDING_WARNING,
                    TREB_PLURAL("The design differs from the machine that made the throws in {1} "
                                "parameter. A calibration does not carry over to another machine.",
                                "The design differs from the machine that made the throws in {1} "
                                "parameters. A calibration does not carry over to another machine.",
                                TREB_INTEGER(count)));
    } else if (count > 0) {
        add_finding(
            out, TREB_FINDING_NOTE,
            TREB_MESSAGE("No throw was made with the design's value of: {1}. The fit uses each "
                         "throw's own settings.",
                         TREB_NESTED(keys)));
    }
}

void treb_list_findings(const treb_calibration_report *report, treb_finding_sink *sink,
                        void *context) {
    const finding_writer out = {report, &report->calibration, sink, context};
    describe_fit(&out);
    describe_ambiguity(&out);
    describe_fit_warnings(&out);
    describe_exclusions(&out);
    describe_changed_design(&out);
    describe_assumptions(&out);
    for (int i = 0; i < TREB_MAX_THROWS_FILE_NOTES; i++) {
        add_finding(&out, TREB_FINDING_NOTE, report->file.notes[i]);
    }
}
