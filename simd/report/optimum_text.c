#include "report/optimum_text.h"

#include "analysis/build/check_text.h"
#include "analysis/explore/parameter_space.h"
#include "report/exploration_options.h"

#include <string.h>

static void add_bounds_warning(const treb_table *table, const treb_vary *vary, treb_page *page) {
    treb_message labels = TREB_LIST(", ", ", ");
    for (int i = 0; i < treb_count_varied(vary); i++) {
        const double value = treb_table_get_cell(table, 1, 1 + i).number;
        const treb_interval limits = treb_param_find(vary[i].key)->limits;
        const bool can_widen = value > limits.min && value < limits.max;
        if (!can_widen || (value != vary[i].from && value != vary[i].to)) continue;
        treb_message_append(&labels, TREB_LABEL(table->columns[1 + i].label));
    }
    if (treb_message_is_empty(&labels)) return;
    treb_page_add_message(
        page, "text",
        TREB_MESSAGE("At a bound: {1}. A wider one may do better.", TREB_NESTED(labels)));
}

/// `change` is the relative change of the goal, or NaN if the starting design has no clean shot.
static const char *select_optimum_id(treb_goal goal, double change) {
    if (goal == TREB_GOAL_RANGE) {
        if (isnan(change)) return TREB_ID("The best range found is {1}.");
        return change < 0.0 ? TREB_ID("The best range found is {1}, {2} less than the starting "
                                      "design at its best pin.")
                            : TREB_ID("The best range found is {1}, {2} more than the starting "
                                      "design at its best pin.");
    }
    if (isnan(change)) return TREB_ID("The best efficiency found is {1}.");
    return change < 0.0 ? TREB_ID("The best efficiency found is {1}, {2} less than the starting "
                                  "design at its best pin.")
                        : TREB_ID("The best efficiency found is {1}, {2} more than the starting "
                                  "design at its best pin.");
}

static bool varies_pin(const treb_vary *vary) {
    for (int i = 0; i < treb_count_varied(vary); i++) {
        if (strcmp(vary[i].key, "pin_angle") == 0) return true;
    }
    return false;
}

static void add_comparison(const treb_table *table, const treb_exploration_options *options,
                           treb_page *page) {
    const int column = treb_table_find_column(table, treb_get_goal_name(options->goal));
    const double before = treb_table_get_cell(table, 0, column).number;
    const double change = 100.0 * (treb_table_get_cell(table, 1, column).number / before - 1.0);
    const treb_short_string best = treb_table_format_cell(table, 1, column, page->units);
    treb_page_add_message(page, "text",
                          TREB_MESSAGE(select_optimum_id(options->goal, change),
                                       TREB_TEXT(best.text), TREB_FIXED(fabs(change), 1, "%")));
    if (isnan(before))
        treb_page_add_text(page, "note",
                           _("The starting design has no figures to compare: its sling goes slack, "
                             "or it misfires."));
    if (!varies_pin(options->vary))
        treb_page_add_text(page, "note",
                           _("The pin was not varied. Varying it too may do better."));
}

/// Says why the starting design was not allowed, which explains a result that throws less far.
static void add_start_faults(const treb_optimum *optimum, const treb_exploration_options *options,
                             treb_page *page) {
    const treb_design_assessment *start = &optimum->start;
    const double caps[TREB_RESULT_LOAD_COUNT] = {[TREB_LOAD_AXLE_FORCE] = options->max_axle_force,
                                                 [TREB_LOAD_BENDING_MOMENT] =
                                                     options->max_bending_moment,
                                                 [TREB_LOAD_TENSION] = options->max_tension};
    bool exceeds_cap = false;
    for (int kind = 0; kind < TREB_RESULT_LOAD_COUNT; kind++) {
        exceeds_cap = exceeds_cap || (caps[kind] > 0.0 && start->any_pin_loads[kind] > caps[kind]);
    }
    if (exceeds_cap)
        treb_page_add_text(page, "text", _("The starting design exceeds a cap with some pins."));

    treb_message labels = TREB_LIST("; ", "; ");
    for (treb_check_kind kind = 0; kind < TREB_CHECK_COUNT; kind++) {
        const bool is_evaluated = optimum->checks_loads || kind == TREB_CHECK_BOX_CLEARANCE;
        if (is_evaluated && start->has_failed[kind] && !optimum->best.has_failed[kind])
            treb_message_append(&labels, TREB_LABEL(treb_get_check_label(kind)));
    }
    if (treb_message_is_empty(&labels)) return;
    treb_page_add_message(page, "text",
                          TREB_MESSAGE("The starting design fails on: {1}.", TREB_NESTED(labels)));
}

static void add_check_status(const treb_optimum *optimum, treb_check_scope scope, treb_page *page) {
    if (optimum->checks_loads) {
        treb_page_add_text(page, "text",
                           _("The best design passes every check of the build sheet."));
        return;
    }
    if (optimum->best.has_failed[TREB_CHECK_BOX_CLEARANCE]) {
        treb_page_add_text(
            page, "warning",
            scope == TREB_CHECKS_NONE
                ? _("The best design's box would not clear the ground.")
                : _("The box would not clear the ground, and none of these parameters can "
                    "lift it. Vary the axle's height or the hanger too."));
    }
    if (optimum->best.has_failed[TREB_CHECK_ARM_CLEARANCE]) {
        treb_page_add_text(page, "warning",
                           _("In the worst swing of any pin or a dry fire, the box may touch the "
                             "arm. The build sheet says what would clear it."));
    }
    treb_page_add_text(page, "note",
                       scope == TREB_CHECKS_NONE
                           ? _("No build check was required.")
                           : _("Strength was not checked, since the design gives no material "
                               "for the arm or the axle."));
}

static void add_robustness(bool is_at_edge, treb_page *page) {
    if (!is_at_edge) {
        treb_page_add_text(page, "text", _("The design is clear of misfires and cliffs."));
        return;
    }
    treb_page_add_text(
        page, "warning",
        _("No design found within those bounds is clear of misfires and cliffs. This "
          "one throws cleanly, but a builder's error of 0.5° or 0.5% can spoil its "
          "throw. Wider bounds, or other parameters, may give a safer one."));
}

void treb_describe_optimum(const treb_optimum *optimum, const treb_table *table,
                           const treb_exploration_options *options, treb_page *page) {
    add_comparison(table, options, page);
    add_start_faults(optimum, options, page);
    add_bounds_warning(table, options->vary, page);
    add_robustness(optimum->is_at_edge, page);
    add_check_status(optimum, options->checks, page);
}
