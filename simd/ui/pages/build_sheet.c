#include "ui/pages/build_sheet.h"

#include "analysis/build/check_text.h"
#include "format/design_diff.h"
#include "report/analyses/build_sheet.h"
#include "report/build_sheet/sheet.h"
#include "report/build_sheet/verdict.h"
#include "ui/pages/controls.h"

static void prepare_page(treb_page_build *build, const treb_viewer *viewer) {
    const treb_room *room = viewer->principal->room;
    *(treb_rules *)build->payload = treb_room_get_rules(room);
    treb_queue_add_analysis(build->analyses,
                            treb_make_analysis_request(&treb_build_sheet_analysis, &room->config));
}

/// Adds a button that changes the design to `changed`. Adds nothing if the viewer may not operate
/// the machine, and a note if a parameter is locked.
static void add_change_button(treb_page_build *build, const char *label, const treb_config *changed,
                              bool is_primary) {
    const treb_config *config = &build->analyses->runs->request.config;
    treb_problem problem;
    if (!(build->role & TREB_ROLES_CONTROLLING)) return;
    if (!treb_rules_check_change(build->payload, config, changed, &problem)) {
        treb_page_add_message(&build->page, "note", problem.detail);
        return;
    }
    cJSON *command =
        treb_make_command("config", "values", treb_make_design_diff_json(config, changed));
    if (is_primary) {
        treb_page_add_primary_button(&build->page, label, command);
    } else {
        treb_page_add_button(&build->page, label, command);
    }
}

static void add_fixes(treb_page_build *build, const treb_analysis_run *run) {
    const treb_build_plan *plan = run->result;
    treb_page *page = &build->page;
    int fix_count = 0;
    for (treb_check_kind kind = 0; kind < TREB_CHECK_COUNT; kind++) {
        fix_count += plan->checks.checks[kind].fix.change_count > 0;
    }
    treb_check_kind kinds[TREB_CHECK_COUNT];
    const int remedy_count = treb_list_remedies(&plan->checks, kinds);
    for (int i = 0; i < remedy_count; i++) {
        const treb_check_kind kind = kinds[i];
        const treb_check_fix *fix = &plan->checks.checks[kind].fix;
        treb_page_add_check_remedy(page, &plan->checks, kind);
        if (fix->change_count == 0) continue;
        treb_config fixed = run->request.config;
        treb_apply_fix(fix, &fixed);
        add_change_button(
            build, TREB_FORMAT(page->units, "Fix: {1}", TREB_LABEL(treb_get_check_label(kind))),
            &fixed, fix_count == 1);
    }
    if (fix_count < 2 || !plan->is_repaired) return;
    treb_page_add_text(page, "text", _("Together, these fixes pass every check."));
    add_change_button(build, _("Apply every fix"), &plan->repaired_config, true);
}

static void add_best_pin_button(treb_page_build *build, const treb_build_plan *plan) {
    if (isnan(plan->best_pin_angle)) return;
    treb_config tuned = build->analyses->runs->request.config;
    tuned.pin_angle = plan->best_pin_angle;
    add_change_button(build,
                      TREB_FORMAT(build->page.units, "Set the pin to {1}",
                                  TREB_SETTING(plan->best_pin_angle, "°")),
                      &tuned, false);
}

static cJSON *make_analyse_command(void) {
    return treb_make_text_command("analyse", "analysis", treb_build_sheet_analysis.name);
}

static void compose_page(treb_page_build *build) {
    const treb_analysis_run *run = build->analyses->runs;
    treb_page *page = &build->page;
    if (!treb_page_check_queue(page, build->analyses)) return;

    const treb_build_plan *plan = run->result;
    treb_page_add_build_verdict(page, plan, run->shot);
    add_best_pin_button(build, plan);
    add_fixes(build, run);
    if (plan->checks.failed_count == 0) {
        cJSON *command = treb_make_text_command("explore", "tool", "optimise");
        treb_json_put(command, "checks", treb_json_make_string("all"));
        treb_page_add_button(page, _("Search for a longer throw"), command);
    }
    treb_page_end_row(page);
    treb_page_add_print_button(page, _("Print"), make_analyse_command());
    treb_page_add_export_button(page, _("Save as SVG"), make_analyse_command(), TREB_OUTPUT_SVG);
    treb_page_add_export_button(page, _("Save the cut list as CSV"), make_analyse_command(),
                                TREB_OUTPUT_CSV);
    treb_page_add_build_details(page, plan, run->shot);
}

const treb_page_kind treb_build_sheet_page = {
    .name = "build_sheet",
    .label = TREB_ID("Build sheet"),
    .roles = TREB_ROLES_MEMBER,
    .flags = TREB_PAGE_ANALYSES_DESIGN,
    .prepare = prepare_page,
    .compose = compose_page,
    .payload_size = sizeof(treb_rules),
};
