// Proportions a braced timber frame. Two rails lie on three cross ties, which rest on the ground or
// are carried by wheels. A post stands on each rail, with a brace fore and aft, and one to the long
// middle tie. For a floating arm, each post is a pair that forms the channel, and carries a track.
//
// The sizes follow from rules of proportion (docs/building.md) and need no simulation. Coordinates
// are the engine's, in metres: y = 0 is the centre of the stone in its trough.
#pragma once

#include "analysis/build/stock.h"
#include "trebuchet.h"

#define TREB_TIMBER_AXIAL_STRESS 8e6 ///< The limit that the rules use along the grain [Pa].

/// A brace's long edge runs from its foot up by `rise`, and toward the post's face by `run`.
typedef struct treb_brace {
    double run, rise;
} treb_brace;

/// Four wheels on stub axles, outside the rails. Zero if the frame has none.
typedef struct treb_wheel_plan {
    double radius;
    double x, y; ///< Of the centre of a front wheel. The rear ones are at −`x`.
} treb_wheel_plan;

/// The four level timbers that a floating arm's axle rolls on. Each runs from the channel to a post
/// at its outer end, on the inner faces of both. Zero for a fixed axle.
typedef struct treb_track_plan {
    double slot_width; ///< Of the channel, which the hinge pin slides in.
    double roller_radius;
    double top, end; ///< The y of the rolling surface, and the x of a front track's outer end.
} treb_track_plan;

typedef struct treb_frame_plan {
    treb_timber post_stock;  ///< Posts, and rails on edge. The depth is in the throwing plane.
    treb_timber brace_stock; ///< Braces, and cross ties laid flat.
    double panel_thickness;  ///< Gussets and the trough.

    double ground_depth;                ///< Of the ground below y = 0.
    double tie_top, rail_top, post_top; ///< Values of y.
    double base_length;                 ///< Of the rails, which are centred under the axle.
    double width;                       ///< Over both posts; the length of an end tie.
    double outrigger_length;            ///< Of the middle tie.
    treb_brace main_brace, side_brace;
    double main_brace_x; ///< Of the face that a front main brace meets.
    treb_wheel_plan wheels;
    treb_track_plan track;
    double gusset_size;
    double mass; ///< Of rails, ties, posts, braces, tracks and wheels [kg].
} treb_frame_plan;

/// `config` must have every TREB_AUTO resolved.
treb_frame_plan treb_plan_frame(const treb_config *config);

static inline bool treb_frame_has_wheels(const treb_frame_plan *frame) {
    return frame->wheels.radius > 0.0;
}

static inline bool treb_frame_has_tracks(const treb_frame_plan *frame) {
    return frame->track.end > 0.0;
}

double treb_get_brace_length(treb_brace brace);

/// Returns the peak force of `mass` [kg] during a throw [N], as a rule of proportion assumes it.
double treb_estimate_peak_force(const treb_config *config, double mass);

/// Returns the net area of each of two timbers that share `force` [N] along their grain [m²].
double treb_get_required_timber_area(double force);
