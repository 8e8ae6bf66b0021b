// Lays out the parts of a machine as they would be built: frame, arm, weight box, hangers, prop,
// trough or seat, and sling. Lengths are in metres, and coordinates are the engine's.
#pragma once

#include "analysis/build/frame.h"
#include "engine/machine.h"

#define TREB_SAND_DENSITY 1600.0 ///< [kg/m³]

/// Positions along the arm are measured from its butt, the end that carries the weight.
typedef struct treb_arm_layout {
    double length, width, depth;
    double axle_position;
    double weight_position; ///< Of the hinge's hole, or of the centre of a bolted box.
} treb_arm_layout;

/// A closed box that is `size` long, high and wide outside. If it would not hold its mass in sand,
/// or at the density of the model's solid cube, it is widened as far as the posts allow. Two bolts
/// join its carrier (the hangers, or a bolted arm) to a panel on each side of the carrier.
typedef struct treb_box_layout {
    double size, width, panel_thickness;
    double carrier_width; ///< Over the carrier, if that is inside the box; otherwise 0.
    bool is_split;        ///< Is two boxes, so that a seated sling can pass between the hangers.
    bool has_partitions;  ///< If false, the bolts pass through the box's sides.
    double peak_force;    ///< Through the bolts and the box's joints [N].
    double bolt_diameter, bolt_length;
    double bolt_offset;     ///< Of each bolt from the centre, along the carrier.
    double ballast_mass;    ///< `counterweight_mass`, less the panels' mass [kg].
    double ballast_density; ///< The minimum at which the ballast fits [kg/m³].
} treb_box_layout;

/// Positions along a hanger are measured from its top.
typedef struct treb_hanger_layout {
    treb_timber stock;
    double length, hinge_position, box_position; ///< `box_position` is of the box's centre.
    double pin_length;
} treb_hanger_layout;

/// A strut on the arm, whose free end meets a stop bolt through both hangers. Zero if there is
/// none.
typedef struct treb_prop_layout {
    treb_timber stock;
    double distance; ///< From the hinge to the strut's foot on the arm's line, and to the bolt.
    double length;   ///< From the arm's face to the bolt.
    double force, bolt_diameter; ///< `force` is along the strut [N].
    treb_vec3 foot, bolt;        ///< When cocked. There is a gap if the prop does not reach.
} treb_prop_layout;

/// A post on a whipper's arm, with a cup that holds the stone. Zero if there is a trough.
typedef struct treb_seat_layout {
    double distance; ///< Along the arm from the tip.
    double height;   ///< From the arm's face to the stone. May be 0.
} treb_seat_layout;

/// Zero if there is a seat.
typedef struct treb_trough_layout {
    double rear, front; ///< Values of x.
    double width;       ///< Over both sides.
    double side_height;
} treb_trough_layout;

typedef struct treb_sling_layout {
    double pouch_length, pouch_width;
    double cord_length; ///< From the tip to the pouch. That of the release cord includes its ring.
} treb_sling_layout;

typedef struct treb_machine_layout {
    treb_config config; ///< With each TREB_AUTO resolved.
    treb_sincos cocked;
    treb_sincos link; ///< Of the cocked box's angle from plumb.
    bool is_hinged;   ///< False only for a bolted weight.
    bool has_prop, has_seat;
    double lever; ///< From the axle to the hinge, or to the centre of a bolted box.
    /// When cocked. A bolted `hinge` is `box_centre`.
    treb_vec3 axle, tip, hinge, box_centre, stone;
    treb_frame_plan frame;
    treb_arm_layout arm;
    treb_box_layout box;
    treb_hanger_layout hanger; ///< Zero for a bolted weight.
    treb_prop_layout prop;
    treb_seat_layout seat;
    treb_trough_layout trough;
    treb_sling_layout sling;
    double axle_length;
    double wheel_bolt_diameter; ///< 0 if the frame has no wheels.
    double clear_width; ///< The widest of the parts that must fit between the posts and rails.
} treb_machine_layout;

/// What a simulation adds to a layout. Initialize with {0} for a drawing of the geometry alone.
typedef struct treb_layout_options {
    double slide_length;       ///< How far the stone slides along the trough.
    double prop_moment;        ///< The peak about the hinge [N·m].
    double hinge_force;        ///< The peak of the weight on the arm [N].
    double track_force;        ///< The peak on all four wheels [N].
    double min_hinge_overhang; ///< Of the arm beyond the hinge's hole.
} treb_layout_options;

/// `config` must have every TREB_AUTO resolved, as that of a treb_machine has.
treb_machine_layout treb_lay_out_machine(const treb_config *config, treb_layout_options options);
