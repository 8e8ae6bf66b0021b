#include "ui/pages/explore.h"

#include "ui/pages/controls.h"
#include "ui/pages/explore_optimise.h"
#include "ui/pages/explore_scatter.h"
#include "ui/pages/explore_sweep.h"

static const treb_tool_page *const tools[TREB_TOOL_COUNT] = {&treb_sweep_tool, &treb_optimise_tool,
                                                             &treb_scatter_tool};

static void prepare_page(treb_page_build *build, const treb_viewer *viewer) {
    treb_explore_payload *payload = build->payload;
    payload->state = treb_explore_resolve_state(&treb_viewer_get_workshop(viewer)->explore,
                                                viewer->principal->room->preset);
    payload->config = viewer->principal->room->config;
    for (treb_tool tool = 0; tool < TREB_TOOL_COUNT; tool++) {
        cJSON *command = treb_make_text_command("explore", "tool", treb_tool_names[tool]);
        treb_page_add_toggle(&build->page, treb_translate(tools[tool]->label), command,
                             tool == payload->state.tool);
    }
    treb_page_end_row(&build->page);
    tools[payload->state.tool]->prepare(build, viewer);
}

static void compose_page(treb_page_build *build) {
    const treb_explore_payload *payload = build->payload;
    tools[payload->state.tool]->compose(build);
}

const treb_page_kind treb_explore_page = {"explore",
                                          TREB_ID("Explore"),
                                          TREB_ROLES_MEMBER,
                                          TREB_PAGE_ANALYSES_DESIGN | TREB_PAGE_IS_SLOW,
                                          prepare_page,
                                          compose_page,
                                          sizeof(treb_explore_payload),
                                          .deliver = treb_explore_store_optimum};
