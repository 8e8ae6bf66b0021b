// The payload of the Explore page, and the controls that its tools share.
#pragma once

#include "ui/pages/page_kind.h"

typedef struct treb_explore_payload {
    treb_explore_state state;
    treb_config config;
    bool has_invalid_input; ///< A text box on the page holds rejected text.
} treb_explore_payload;

/// The functions are as in treb_page_kind.
typedef struct treb_tool_page {
    const char *label;
    void (*prepare)(treb_page_build *build, const treb_viewer *viewer);
    void (*compose)(treb_page_build *build);
} treb_tool_page;

/// Adds a text box for the bounds of `param`. Returns the typed bounds, or else the slider's range.
treb_vary treb_explore_add_bounds_box(treb_page_build *build, const treb_room *room,
                                      const treb_param *param);

/// Adds a text box for the option `field`, which is empty if `value` is 0.
void treb_explore_add_number_box(treb_page_build *build, const char *label, const char *field,
                                 double value, const char *base_unit);

void treb_explore_add_goal_buttons(treb_page *page, treb_goal selected_goal);

/// Adds a button that opens or closes `picker`.
void treb_explore_add_picker_button(treb_page_build *build, const char *label, treb_picker picker);

/// Adds the parameter list of the open picker. Returns false if no picker is open.
bool treb_explore_add_picker(treb_page_build *build, const treb_room *room);

/// Queues `request` with progress reports, unless it was cancelled or an input is invalid.
void treb_explore_queue_analysis(treb_page_build *build, treb_analysis_request request);

/// Adds buttons that save the output of the `analyse` `command` as CSV and SVG. Takes `command`.
void treb_explore_add_export_buttons(treb_page *page, cJSON *command);
