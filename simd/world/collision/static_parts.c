#include "world/collision/static_parts.h"

#include "world/enclosure.h"
#include "world/machine/parts.h"

static treb_static_part make_static_part(const treb_part *part, treb_sincos aim) {
    const float *const axes[] = {part->axis_x, part->axis_y, part->axis_z};
    treb_static_part result = {
        .centre = treb_rotate_y(treb_unpack_vec3(part->centre), aim),
        .hit = part->body == TREB_BODY_GROUND ? TREB_HIT_GROUND : TREB_HIT_BUILDING,
    };
    treb_vec3 extent = {0};
    for (int i = 0; i < 3; i++) {
        const treb_vec3 axis = treb_rotate_y(treb_unpack_vec3(axes[i]), aim);
        result.half_axes[i] = axis;
        extent = treb_add(extent, (treb_vec3){fabs(axis.x), fabs(axis.y), fabs(axis.z)});
    }
    result.bounds = (treb_bounds){treb_sub(result.centre, extent), treb_add(result.centre, extent)};
    return result;
}

/// Adds the four walls of the hall or fences of the garden of `machine`, if it has them.
static void add_enclosure(const treb_machine *machine, treb_static_parts *parts) {
    const treb_enclosure enclosure = treb_get_enclosure(machine);
    if (enclosure.clearance == 0.0) return;
    // Each wall is one face of a cube that is larger than the enclosure.
    const float half_size = (float)(enclosure.clearance + enclosure.left_clearance);
    const float offset = (float)enclosure.clearance + half_size;
    const float left_offset = (float)enclosure.left_clearance + half_size;
    const float centres[][2] = {{offset, 0}, {-offset, 0}, {0, offset}, {0, -left_offset}};
    for (int i = 0; i < TREB_ENCLOSURE_WALL_COUNT; i++) {
        const treb_part cube = {.centre = {centres[i][0], 0, centres[i][1]},
                                .axis_x = {half_size, 0, 0},
                                .axis_y = {0, half_size, 0},
                                .axis_z = {0, 0, half_size}};
        parts->items[parts->count++] = make_static_part(&cube, (treb_sincos){.cos = 1.0});
    }
}

void treb_collect_static_parts(const treb_recording *shot, treb_static_parts *parts) {
    treb_parts model;
    treb_parts_build(&shot->machine, &shot->result, &model);
    const bool is_frame_static = shot->machine.config.wheeled == 0.0;
    parts->count = 0;
    add_enclosure(&shot->machine, parts);
    for (int i = 0; i < model.count; i++) {
        const treb_part *part = &model.items[i];
        const bool is_static =
            part->body == TREB_BODY_GROUND || (part->body == TREB_BODY_FRAME && is_frame_static);
        const bool is_solid = part->shape == TREB_PART_BOX || part->shape == TREB_PART_CYLINDER;
        if (is_static && is_solid && part->tag == TREB_PART_TAG_NONE)
            parts->items[parts->count++] = make_static_part(part, shot->machine.aim);
    }
}

/// Sweeps against the face of `part` at the end `side` (±1) of its axis `axis_index`.
static bool sweep_face(const treb_static_part *part, int axis_index, double side,
                       const treb_sphere_sweep *sweep, treb_contact *contact) {
    const treb_vec3 outward = treb_scale(part->half_axes[axis_index], side);
    const treb_vec3 centre = treb_add(part->centre, outward);
    if (treb_dot(treb_sub(sweep->from, centre), outward) < 0.0) return false;

    const treb_vec3 u = part->half_axes[(axis_index + 1) % 3];
    const treb_vec3 v = part->half_axes[(axis_index + 2) % 3];
    const treb_vec3 corners[] = {treb_add(centre, treb_sub(u, v)), treb_add(centre, treb_add(u, v)),
                                 treb_sub(centre, treb_add(u, v)),
                                 treb_sub(centre, treb_sub(u, v))};
    const bool touches_first = treb_sweep_triangle(sweep, &corners[0], contact);
    return treb_sweep_triangle(sweep, &corners[1], contact) || touches_first;
}

bool treb_sweep_static_parts(const treb_static_parts *parts, const treb_sphere_sweep *sweep,
                             treb_contact *contact) {
    const treb_bounds swept = treb_get_swept_bounds(sweep);
    bool has_contact = false;
    for (const treb_static_part *part = parts->items; part < parts->items + parts->count; part++) {
        if (!treb_bounds_overlap(&part->bounds, &swept)) continue;
        for (int face = 0; face < 6; face++) {
            if (!sweep_face(part, face / 2, face % 2 ? 1.0 : -1.0, sweep, contact)) continue;
            contact->hit = part->hit;
            has_contact = true;
        }
    }
    return has_contact;
}
