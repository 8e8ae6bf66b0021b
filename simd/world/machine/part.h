// A part of the drawn machine: a unit shape, scaled and attached to one rigid body.
#pragma once

#include "world/mesh/mesh.h"

typedef enum treb_part_shape {
    TREB_PART_BOX,
    TREB_PART_CYLINDER,
    TREB_PART_BALL,
    TREB_PART_HOOP,
    TREB_PART_ROPE,
    TREB_PART_SHAPE_COUNT,
} treb_part_shape;

/// Each body has its own axes, equal to the aim's at angle 0. Angles rotate +y toward +x.
typedef enum treb_body {
    TREB_BODY_FRAME,   ///< Origin on the ground below the axle; moves with a wheeled machine.
    TREB_BODY_BEAM,    ///< Origin at the axle, with the tip at −y.
    TREB_BODY_WEIGHT,  ///< Origin at its centre, with the hinge at +y.
    TREB_BODY_POUCH,   ///< Origin at the stone's centre, with the cords at +y.
    TREB_BODY_RING,    ///< Origin at its centre.
    TREB_BODY_WINCH,   ///< Origin on the drum's axis.
    TREB_BODY_TRIGGER, ///< Origin at its pivot.
    TREB_BODY_STONE,   ///< Origin at its centre.
    TREB_BODY_GROUND,  ///< As the frame at the trigger, but never moves.
    TREB_BODY_WHEEL,   ///< As the ground, plus the axle's offset. Each part turns about its own
                       ///< centre.
} treb_body;

/// A tagged part is not drawn, and starts with a record of proto/wire.h.
typedef enum treb_part_tag {
    TREB_PART_TAG_NONE,
    TREB_PART_TAG_LINKAGE, ///< A treb_linkage.
    TREB_PART_TAG_SETTING, ///< A treb_wire_setting.
} treb_part_tag;

/// A unit shape's point (x, y, z) lies at centre + x axis_x + y axis_y + z axis_z in its body.
/// A rope runs from `centre` to the point `axis_x` in `end_body`, with radius `axis_y[0]`.
typedef struct treb_part {
    float centre[3];
    float extra; ///< Section scale at y = −1. For a rope: its length, or 0 if always taut.
    float axis_x[3];
    float axis_y[3];
    float axis_z[3];
    treb_surface surface;
    uint8_t body;
    union {
        uint8_t end_body;   ///< Of a rope.
        uint8_t smoothness; ///< Of another shape: see treb_finish.
    };
    uint8_t shape;
    uint8_t detaches; ///< Nonzero for a rope that retracts to `centre` when the trigger is pulled.
    uint32_t tag;     ///< A treb_part_tag.
} treb_part;

enum {
    TREB_MAX_PARTS = 320
};

typedef struct treb_parts {
    treb_part items[TREB_MAX_PARTS]; ///< Sorted by shape.
    int count;
    int shape_counts[TREB_PART_SHAPE_COUNT];
} treb_parts;
