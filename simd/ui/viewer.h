// Per-viewer state: units, open page and selection. With the room, it is the input of the ui layer.
#pragma once

#include "classroom/principal.h"
#include "ui/calibrate_state.h"
#include "ui/explore_state.h"
#include "ui/machine_form.h"
#include "ui/measure/state.h"
#include "ui/range_card_state.h"

typedef struct treb_view_state {
    treb_unit_system units;
    const struct treb_page_kind *page;          ///< NULL while the side panel is closed.
    const struct treb_page_kind *workshop_page; ///< The last open workshop page, or NULL.
    double distance;                            ///< To aim at; 0 for the room's target [m].
    const treb_preset *distance_preset;         ///< The room's preset when `distance` was typed.
    int utc_offset;                             ///< Of the viewer's time zone [minutes].
    int selected_shot, selected_pupil_id;       ///< 0 for none.
    int log_page_end; ///< The Shots page lists shots numbered below this; 0 for the newest.
} treb_view_state;

/// Why a viewer that had a secret is now a visitor.
typedef enum treb_notice {
    TREB_NOTICE_NONE,
    TREB_NOTICE_REMOVED,        ///< The teacher removed the pupil during this connection.
    TREB_NOTICE_UNKNOWN_SECRET, ///< The `enter` command was refused.
} treb_notice;

/// The forms of the workshop, which are large and which few viewers use.
typedef struct treb_workshop_state {
    treb_explore_state explore;
    treb_calibrate_state calibrate;
    treb_card_state range_card;
    treb_machine_form machine_form;
} treb_workshop_state;

typedef struct treb_viewer {
    const treb_principal *principal;
    int number;     ///< Unique within the room, from 1.
    bool has_moved; ///< The viewer has been reassigned to another room.
    treb_notice notice;
    treb_view_state view;
    treb_workshop_state *workshop; ///< Owned. NULL until it is first changed.
    treb_measure_state measure;
    uint32_t auto_open_event; ///< The last event that opened the side panel.
    uint32_t page_version;    ///< Of the inputs of the newest page; 0 forces a rebuild.
} treb_viewer;

enum {
    TREB_CLOSED_PAGE_VERSION = 1
};

/// Returns `viewer->workshop`, or the initial state if that is NULL.
const treb_workshop_state *treb_viewer_get_workshop(const treb_viewer *viewer);

/// Allocates `viewer->workshop`, unless it is allocated.
bool treb_viewer_allocate_workshop(treb_viewer *viewer, treb_problem *problem);

/// Returns the distance typed in Aim if it is private to `viewer`, or else 0 [m].
static inline double treb_viewer_get_private_distance(const treb_viewer *viewer) {
    const treb_view_state *view = &viewer->view;
    return view->distance_preset == viewer->principal->room->preset ? view->distance : 0.0;
}
