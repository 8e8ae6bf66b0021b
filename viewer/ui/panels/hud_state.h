// The state and layout constants that all panels share. Lengths are in window units.
#pragma once

#include "model/viewer_model.h"
#include "net/url.h"
#include "ui/panels/figure_state.h"
#include "ui/widgets/dropdown.h"
#include "ui/widgets/pinch.h"
#include "ui/widgets/rows.h"
#include "ui/widgets/scroller.h"
#include "ui/widgets/text_box.h"

#define VIEW_GAP 10.0F
#define VIEW_LEFT_WIDTH 264.0F
#define VIEW_RIGHT_WIDTH 272.0F
#define VIEW_SIDE_WIDTH 428.0F
#define VIEW_DOCK_HEIGHT 108.0F
#define VIEW_HEADING_HEIGHT 29.0F
#define VIEW_LINE_HEIGHT 16.0F

static const view_text_style view_body_style = {VIEW_FACE_BODY, VIEW_BLACK, VIEW_LEFT};
static const view_text_style view_caption_style = {VIEW_FACE_BODY, VIEW_GREY, VIEW_LEFT};
static const view_text_style view_value_style = {VIEW_FACE_BODY, VIEW_BLACK, VIEW_RIGHT};
static const view_text_style view_title_style = {VIEW_FACE_HEADING, VIEW_GOLD, VIEW_LEFT};
static const view_text_style view_subheading_style = {VIEW_FACE_BOLD, VIEW_BLUE, VIEW_LEFT};

enum {
    VIEW_PANEL_SETUP,
    VIEW_PANEL_ENERGY,
    VIEW_PANEL_RESULT, ///< Also used by the side panel, which replaces the result panel.
    VIEW_PANEL_DOCK,
    VIEW_PANEL_COUNT
};

/// The minimum window size that fits the panels.
enum {
    VIEW_MIN_WIDTH = 900,
    VIEW_MIN_HEIGHT = 600
};

typedef enum view_dialog {
    VIEW_NO_DIALOG,
    VIEW_KEYS_DIALOG,
    VIEW_JOIN_DIALOG,
    VIEW_LANGUAGE_DIALOG
} view_dialog;

/// The text of a page's box that has not been sent, awaits its reply or was rejected.
typedef struct view_box_draft {
    view_id box;            ///< Id of the box; 0 if there is no draft.
    view_id command_hash;   ///< Identifies the box in any language, unlike `box`.
    view_id page_text_hash; ///< The draft ends if the page's text for the box changes.
    bool is_sent, is_rejected;
    view_input_text input;
} view_box_draft;

/// The unsent text of the page's box with `sends_draft`, as of the last layout that included it.
typedef struct view_unsent_text {
    view_id command_hash;
    view_string command_json, field;
    view_input_text input; ///< Empty if there is nothing to send.
} view_unsent_text;

/// Initialise with {0}, then set `model`.
typedef struct view_hud {
    view_ui ui;
    view_model *model;
    view_url url;        ///< The room's URL.
    const char *error;   ///< The renderer's error message; NULL or empty if there is none.
    float width, height; ///< The window's size.
    view_rect panels[VIEW_PANEL_COUNT];
    view_rect viewport;         ///< The area that the panels leave uncovered.
    view_projection projection; ///< Fitted to `viewport`; valid if `model->has_render_state`.

    bool hides_panels;
    view_id previous_page_id; ///< Of the side panel's page in the previous layout.

    view_scroller setup_scroller, result_scroller, side_scroller;
    view_id side_content_hash; ///< A change resets `side_scroller`.
    view_box_draft draft;
    view_unsent_text unsent_text;
    bool should_focus_next_input; ///< Enter was pressed in a box that `advances`.
    bool shows_warning_details;
    view_id plot_cursor_owner; ///< Id of the focused plot, or 0.
    int plot_cursor;           ///< Index of that plot's selected cell or stop.
    view_figure_state figure;
    view_pinch pinch;
    bool was_replaying; ///< A replay was active in the previous layout.
    bool is_preset_list_open;
    unsigned toggled_groups; ///< Bit i is set if parameter group i is not in its default state.
    double drag_value;       ///< The dragged slider's value at the pointer.

    view_dialog dialog;
    view_input_text typed_url; ///< The text of the join dialog.
    view_string join_error;
    bool is_join_requested; ///< The application must join `typed_url`, and clear this flag.
} view_hud;
