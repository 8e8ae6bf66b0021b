#include "ui/pages/page_build.h"

#include "ui/pages/classroom.h"
#include "ui/pages/controls.h"
#include "ui/pages/explore.h"
#include "ui/pages/registry.h"
#include "ui/pages/view_settings.h"

#include <stdatomic.h>
#include <stdlib.h>

typedef struct counted_queue {
    treb_analysis_queue queue;
    atomic_int reference_count; ///< A cancelled build is freed on a worker.
} counted_queue;

treb_analysis_queue *treb_page_analyses_retain(treb_analysis_queue *analyses) {
    if (analyses) ((counted_queue *)analyses)->reference_count++;
    return analyses;
}

void treb_page_analyses_release(treb_analysis_queue *analyses) {
    if (!analyses || --((counted_queue *)analyses)->reference_count > 0) return;
    treb_queue_free(analyses);
    free(analyses);
}

void treb_page_build_set_analyses(treb_page_build *build, treb_analysis_queue *analyses) {
    treb_page_analyses_retain(analyses);
    treb_page_analyses_release(build->analyses);
    build->analyses = analyses;
}

static bool allocate_inputs(treb_page_build *build, const treb_world *world) {
    if (build->kind->flags & TREB_PAGE_RUNS_ANALYSES) {
        counted_queue *analyses = calloc(1, sizeof *analyses);
        if (!analyses) return false;
        build->analyses = treb_page_analyses_retain(&analyses->queue);
        build->analyses->world = world;
    }
    if (build->kind->payload_size == 0) return true;
    build->payload = calloc(1, build->kind->payload_size);
    return build->payload != NULL;
}

void treb_page_build_prepare(treb_page_build *build, const treb_viewer *viewer) {
    const treb_page_kind *kind = viewer->view.page;
    build->kind = kind;
    build->role = viewer->principal->role;
    build->page = treb_make_page(viewer->view.units);
    if (!kind) return;
    treb_page_add_steps(&build->page, kind, build->role);

    treb_problem problem;
    if ((kind->flags & TREB_PAGE_SHOWS_PREDICTION) &&
        !treb_principal_check_prediction(viewer->principal, &problem)) {
        treb_page_add_message(&build->page, "text", problem.detail);
    } else if (!allocate_inputs(build, viewer->principal->room->world)) {
        treb_fail_memory(&problem);
        treb_page_add_problem(&build->page, &problem);
    } else {
        kind->prepare(build, viewer);
        build->is_prepared = true;
    }
}

/// Takes ownership of `page->blocks`.
static void write_message(const treb_page_build *build, treb_page *page, treb_buffer *out) {
    cJSON *message = treb_make_page_header(build->kind, build->role);
    if (build->is_wide) treb_json_put(message, "wide", cJSON_CreateTrue());
    treb_json_put(message, "blocks", page->blocks);
    page->blocks = NULL;
    treb_json_write(message, out);
}

void treb_page_build_write(treb_page_build *build, treb_buffer *out) {
    if (build->is_prepared && build->kind->compose) build->kind->compose(build);
    write_message(build, &build->page, out);
}

bool treb_page_build_is_composed(const treb_page_build *build) {
    return !build->is_prepared || !(build->kind->compose || build->kind->deliver);
}

void treb_page_build_write_progress(treb_page_build *build, treb_buffer *out) {
    treb_page page = {.blocks = cJSON_Duplicate(build->page.blocks, true)};
    treb_page_add_progress(&page, treb_queue_get_progress(build->analyses));
    if (build->kind == &treb_explore_page) // Other pages have no state in which they are cancelled.
        treb_page_add_button(&page, _("Cancel"), treb_make_flag_command("explore", "run", false));
    write_message(build, &page, out);
}

void treb_page_build_deliver(const treb_page_build *build, treb_viewer *viewer) {
    if (build->is_prepared && build->kind->deliver) build->kind->deliver(build, viewer);
}

void treb_page_build_free(treb_page_build *build) {
    if (build->is_prepared && build->kind->free_payload) build->kind->free_payload(build->payload);
    treb_page_analyses_release(build->analyses);
    free(build->payload);
    treb_buffer_free(&build->decals);
    cJSON_Delete(build->page.blocks);
    treb_buffer_free(&build->studies_key);
}

void treb_viewer_record_workshop_page(treb_viewer *viewer) {
    if (treb_get_panel_group(viewer->view.page, viewer->principal->role) == TREB_PANEL_WORKSHOP)
        viewer->view.workshop_page = viewer->view.page;
}

void treb_viewer_write_page_fields(const treb_viewer *viewer, treb_buffer *out) {
    cJSON *fields = cJSON_CreateObject();
    treb_json_put(fields, "cue", treb_json_make_number(viewer->auto_open_event));
    treb_json_put(fields, "restore", treb_make_restore_commands(viewer));
    treb_json_write(fields, out);
}

uint32_t treb_viewer_compute_page_version(const treb_viewer *viewer) {
    const treb_page_kind *kind = viewer->view.page;
    if (!kind) return TREB_CLOSED_PAGE_VERSION;
    const treb_room *room = viewer->principal->room;
    const treb_pupil *pupil = viewer->principal->pupil;
    const treb_classroom *classroom = treb_get_classroom(room->group);
    const treb_role role = viewer->principal->role;
    const bool is_teacher_page = role == TREB_ROLE_TEACHER && kind == &treb_classroom_page;
    const bool can_view_roster = classroom && (role & (TREB_ROLE_TEACHER | TREB_ROLE_PROJECTOR));
    uint32_t sum =
        room->pages_version + (classroom ? classroom->version : 0) + (pupil ? pupil->version : 0);
    if ((kind->flags & TREB_PAGE_USES_DESIGN) || is_teacher_page) sum += room->design_version;
    if ((kind->flags & TREB_PAGE_USES_ROSTER) && can_view_roster) sum += classroom->roster_version;
    // In a lab, other pupils' shots do not change the page.
    if (kind->flags & TREB_PAGE_USES_LOG)
        sum += room->owner ? room->decals_version + room->state_version : room->group->log_version;
    if (kind->get_version) sum += kind->get_version(viewer);
    return sum << 8U | role << 1U;
}

bool treb_viewer_should_finish_page(const treb_viewer *viewer) {
    const treb_page_kind *kind = viewer->view.page;
    treb_problem problem;
    if (!kind || viewer->page_version == 0) return false;
    if (kind->flags & TREB_PAGE_IS_SLOW)
        return treb_principal_check_prediction(viewer->principal, &problem);
    return !(kind->flags & TREB_PAGE_USES_DESIGN);
}
