#include "report/build_sheet/verdict.h"

#include "analysis/build/check_text.h"
#include "report/build_sheet/lengths.h"
#include "report/misfire.h"

static const double min_impact_fraction = 0.02; // Of the energy of the weight's longest fall.

static treb_message describe_throw(const treb_build_plan *plan, const treb_recording *shot) {
    const treb_config *config = &plan->layout.config;
    const treb_message masses = TREB_MESSAGE("Counterweight {1}, stone {2}.",
                                             TREB_MEASURE(config->counterweight_mass, 3, "kg"),
                                             TREB_MEASURE(config->projectile_mass, 3, "kg"));
    if (shot->result.outcome != TREB_OUTCOME_OK) return masses;
    const treb_message range = TREB_MESSAGE(
        config->air_density > 0.0 ? TREB_ID("With the pin at {1}, it throws {2}.")
                                  : TREB_ID("With the pin at {1}, it throws {2} in a vacuum."),
        TREB_SETTING(config->pin_angle, "°"), TREB_MEASURE(shot->result.range, 3, "m"));
    if (isnan(plan->best_pin_angle)) return treb_join_messages(masses, range);
    return treb_join_messages(treb_join_messages(masses, range),
                              TREB_MESSAGE("At {1}, it would throw {2}.",
                                           TREB_SETTING(plan->best_pin_angle, "°"),
                                           TREB_MEASURE(plan->best_range, 3, "m")));
}

static treb_message describe_verdict(const treb_check_results *results) {
    if (results->failed_count == 0) {
        return TREB_MESSAGE("This design passes every check below. That is an estimate from a "
                            "rigid model, and certifies nothing.");
    }
    treb_message labels = TREB_LIST("; ", "; ");
    for (treb_check_kind kind = 0; kind < TREB_CHECK_COUNT; kind++) {
        if (!results->checks[kind].passed)
            treb_message_append(&labels, TREB_LABEL(treb_get_check_label(kind)));
    }
    return TREB_PLURAL("Do not build this yet. It fails {1} check: {2}.",
                       "Do not build this yet. It fails {1} checks: {2}.",
                       TREB_INTEGER(results->failed_count), TREB_NESTED(labels));
}

static treb_message describe_misfire(const treb_build_plan *plan, const treb_recording *shot) {
    if (shot->result.outcome == TREB_OUTCOME_OK) return (treb_message){0};
    if (isnan(plan->best_pin_angle)) {
        return treb_join_messages(TREB_MESSAGE("No pin gives this design a clean throw."),
                                  treb_explain_misfire(shot));
    }
    return TREB_MESSAGE("This design misfires with its pin at {1}, for which the prong is drawn. "
                        "Set the pin to {2} for its longest throw.",
                        TREB_SETTING(shot->machine.config.pin_angle, "°"),
                        TREB_SETTING(plan->best_pin_angle, "°"));
}

/// The checks cover the box. This covers the parts that only the cut list has.
static treb_message describe_interference(const treb_build_plan *plan, treb_unit_system units) {
    const treb_machine_layout *layout = &plan->layout;
    if (layout->is_hinged && layout->config.hinge_span < layout->arm.width) {
        return TREB_MESSAGE(
            "The arm does not fit between the hangers: {@hinge_span} must be over {1}.",
            TREB_CUT_LENGTH(units, layout->arm.width));
    }
    if (layout->clear_width < layout->config.axle_span ||
        !plan->checks.checks[TREB_CHECK_FRAME_CLEARANCE].passed)
        return (treb_message){0};
    return TREB_MESSAGE("The parts do not fit between the posts: {@axle_span} must be over {1}.",
                        TREB_CUT_LENGTH(units, layout->clear_width));
}

/// The checks have no force for an impact, so a throw that has one gets its own warning.
static treb_message describe_impacts(const treb_recording *shot) {
    const treb_config *config = &shot->machine.config;
    const double *energies = shot->ticks[shot->tick_count - 1].energy.joules;
    const double loss = energies[TREB_IMPACT_LOSS] + energies[TREB_SNAP_LOSS];
    const double weight_energy =
        2.0 * config->counterweight_mass * config->gravity * treb_get_effective_short_arm(config);
    if (shot->result.outcome != TREB_OUTCOME_OK || loss < min_impact_fraction * weight_energy)
        return (treb_message){0};
    return TREB_MESSAGE(
        "Each throw has impacts of {1}, which the checks leave out. Pad the contact.",
        TREB_MEASURE(loss, 2, "J"));
}

void treb_page_add_build_verdict(treb_page *page, const treb_build_plan *plan,
                                 const treb_recording *shot) {
    treb_page_add_message(page, "text", describe_throw(plan, shot));
    treb_page_add_message(page, plan->checks.failed_count > 0 ? "warning" : "text",
                          describe_verdict(&plan->checks));
    treb_page_add_message(page, "warning", describe_misfire(plan, shot));
    treb_page_add_message(page, "warning", describe_impacts(shot));
    treb_page_add_message(page, "warning", describe_interference(plan, page->units));
}

int treb_list_remedies(const treb_check_results *results, treb_check_kind *kinds) {
    int count = 0;
    for (int passed = 0; passed <= 1; passed++) {
        for (treb_check_kind kind = 0; kind < TREB_CHECK_COUNT; kind++) {
            const treb_check *check = &results->checks[kind];
            if (check->passed == passed && (!passed || check->fix.change_count > 0))
                kinds[count++] = kind;
        }
    }
    return count;
}

void treb_page_add_check_remedy(treb_page *page, const treb_check_results *results,
                                treb_check_kind kind) {
    treb_page_add_message(page, "text",
                          TREB_MESSAGE("{1}: {2}", TREB_LABEL(treb_get_check_label(kind)),
                                       TREB_NESTED(treb_describe_check_fix(results, kind))));
}
