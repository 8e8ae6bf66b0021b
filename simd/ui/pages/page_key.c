#include "ui/pages/page_key.h"

#include "ui/pages/aim.h"
#include "ui/pages/build_sheet.h"
#include "ui/pages/calibrate.h"
#include "ui/pages/campaign.h"
#include "ui/pages/compare.h"
#include "ui/pages/design.h"
#include "ui/pages/explore.h"
#include "ui/pages/measure.h"
#include "ui/pages/range_card.h"
#include "ui/pages/view_settings.h"
#include "ui/pages/workshop.h"

/// A page that reads nothing of a viewer's principal but its role and room.
typedef struct shared_page {
    const treb_page_kind *kind;
    unsigned roles;          ///< For other roles, the page reads more of the viewer.
    bool reads_only_config;  ///< Of the room, so viewers in different rooms can share it.
    const char *settings[2]; ///< The members of treb_make_view_settings() that it reads.
} shared_page;

static const shared_page shared_pages[] = {
    {&treb_dial_page, TREB_ROLES_ALL, .reads_only_config = true},
    {&treb_energy_page, TREB_ROLES_ALL, .reads_only_config = true},
    {&treb_loads_page, TREB_ROLES_ALL, .reads_only_config = true},
    {&treb_aim_page, TREB_ROLES_ALL, .settings = {"distance"}},
    {&treb_explore_page, TREB_ROLES_ALL, .settings = {"explore", "distance"}},
    {&treb_measure_page, TREB_ROLES_ALL, .settings = {"measure"}},
    {&treb_lesson_measure_page, TREB_ROLES_ALL, .settings = {"measure"}},
    {&treb_range_card_page, TREB_ROLES_ALL, .settings = {"range_card"}},
    {&treb_build_sheet_page, .roles = TREB_ROLES_ALL},
    {&treb_compare_page, .roles = TREB_ROLES_ALL},
    {&treb_design_page, .roles = TREB_ROLES_ALL},
    {&treb_calibrate_page, .roles = TREB_ROLE_SPECTATOR},
    {&treb_campaign_page, .roles = TREB_ROLE_SPECTATOR},
};

/// Returns NULL if the page of `viewer` is personal.
static const shared_page *find_shared_page(const treb_viewer *viewer) {
    // Each viewer keeps their own optimum.
    if (viewer->view.page == &treb_explore_page &&
        treb_viewer_get_workshop(viewer)->explore.tool == TREB_TOOL_OPTIMISE)
        return NULL;
    for (int i = 0; i < TREB_COUNT(shared_pages); i++) {
        const shared_page *page = &shared_pages[i];
        if (page->kind == viewer->view.page && (page->roles & viewer->principal->role)) return page;
    }
    return NULL;
}

static void append_room(treb_buffer *key, const treb_room *room) {
    const treb_classroom *classroom = treb_get_classroom(room->group);
    const uintptr_t values[] = {(uintptr_t)room,      room->state_version,
                                room->design_version, room->decals_version,
                                room->pages_version,  classroom ? classroom->version : 0};
    treb_buffer_append(key, values, sizeof values);
}

/// Appends the inputs of the measuring view that are neither settings nor in a room's versions.
static void append_measure_inputs(treb_buffer *key, const treb_viewer *viewer) {
    const treb_room *room = viewer->principal->room;
    const treb_measure_state *state = &viewer->measure;
    const double values[] = {
        state->size.x, state->size.y, viewer->page_version != 0 ? state->backdrop_key : 0,
        treb_room_is_in_flight(room) ? treb_room_get_tick(room) : 0, room->kept.presented_version};
    treb_buffer_append(key, values, sizeof values);
}

static void append_settings(treb_buffer *key, const treb_viewer *viewer, const shared_page *page) {
    cJSON *settings = treb_make_view_settings(viewer);
    key->failed = key->failed || !settings;
    for (int i = 0; i < TREB_COUNT(page->settings) && page->settings[i]; i++) {
        cJSON *member = cJSON_DetachItemFromObjectCaseSensitive(settings, page->settings[i]);
        if (member) treb_json_write(member, key);
        treb_buffer_append(key, "\n", 1);
    }
    cJSON_Delete(settings);
}

void treb_viewer_write_page_key(const treb_viewer *viewer, treb_buffer *key) {
    const shared_page *page = find_shared_page(viewer);
    if (!page) return;
    const treb_principal *principal = viewer->principal;
    const bool uses_config =
        page->reads_only_config && treb_principal_check_prediction(principal, &(treb_problem){0});
    const uintptr_t header[] = {(uintptr_t)page->kind, (uintptr_t)treb_get_language(),
                                principal->role, viewer->view.units, uses_config};
    treb_buffer_append(key, header, sizeof header);
    if (uses_config) {
        treb_buffer_append(key, &principal->room->config, sizeof(treb_config));
    } else {
        append_room(key, principal->room);
    }
    if (page->kind == &treb_measure_page || page->kind == &treb_lesson_measure_page)
        append_measure_inputs(key, viewer);
    if (page->settings[0]) append_settings(key, viewer, page);
}
