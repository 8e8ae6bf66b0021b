// The input to a plot that fills the window, between one layout and the next.
#pragma once

#include <stdbool.h>

enum {
    /// More than one, so that a drag is not slowed to one move for each round trip.
    VIEW_MAX_UNANSWERED_DRAGS = 3
};

/// Initialise with {0}.
typedef struct view_figure_state {
    int drag_ids[VIEW_MAX_UNANSWERED_DRAGS]; ///< Of the last drag commands, oldest first.
    bool has_unsent_drag;
    float drag_x, drag_y;   ///< The last position of the pointer in a drag, within the plot.
    double unsent_zoom;     ///< The base-2 logarithm of the zoom factor that is yet to be sent.
    float zoom_x, zoom_y;   ///< The position that this zoom keeps fixed, within the plot.
    int zoom_id;            ///< Of the last zoom command.
    double replay_position; ///< Of the replay, when it was last sent [ticks].
    int replay_id;          ///< Of the last replay command.
    /// Hash of the last size request and the plot's size, which differ if the daemon clamps it.
    unsigned size_request;
} view_figure_state;
