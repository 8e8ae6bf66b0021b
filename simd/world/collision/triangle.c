#include "world/collision/triangle.h"

// Prevents rounding from opening cracks between triangles, or putting y = 0 below the ground [m].
static const double edge_tolerance = 1e-7;

static bool record_contact(treb_contact *contact, double fraction, treb_vec3 normal) {
    if (fraction > 1.0 || fraction >= contact->fraction) return false;
    contact->fraction = fraction;
    contact->normal = treb_normalize(normal);
    return true;
}

/// Returns the fraction of `motion` at which |`offset`| falls to `radius`, or infinity.
static double find_contact_fraction(treb_vec3 offset, treb_vec3 motion, double radius) {
    const double approach = -treb_dot(offset, motion);
    const double clearance = treb_dot(offset, offset) - radius * radius;
    const double discriminant = approach * approach - treb_dot(motion, motion) * clearance;
    if (approach <= 0.0 || discriminant < 0.0) return INFINITY;
    return treb_max(clearance, 0.0) / (approach + sqrt(discriminant));
}

static bool sweep_vertex(const treb_sphere_sweep *sweep, treb_vec3 corner, treb_contact *contact) {
    const treb_vec3 offset = treb_sub(sweep->from, corner);
    const double fraction = find_contact_fraction(offset, sweep->motion, sweep->radius);
    return fraction <= 1.0 &&
           record_contact(contact, fraction, treb_add_scaled(offset, sweep->motion, fraction));
}

static treb_vec3 remove_component(treb_vec3 vector, treb_vec3 direction) {
    return treb_add_scaled(vector, direction, -treb_dot(vector, direction));
}

static bool sweep_edge(const treb_sphere_sweep *sweep, treb_vec3 start, treb_vec3 end,
                       treb_contact *contact) {
    const treb_vec3 direction = treb_normalize(treb_sub(end, start));
    const treb_vec3 offset = treb_sub(sweep->from, start);
    const treb_vec3 offset_across = remove_component(offset, direction);
    const treb_vec3 motion = remove_component(sweep->motion, direction);
    const double fraction = find_contact_fraction(offset_across, motion, sweep->radius);
    if (fraction > 1.0) return false;

    const double position = treb_dot(treb_add_scaled(offset, sweep->motion, fraction), direction);
    if (position < 0.0 || position > treb_length(treb_sub(end, start))) return false;
    return record_contact(contact, fraction, treb_add_scaled(offset_across, motion, fraction));
}

static bool is_over_face(const treb_vec3 corners[3], treb_vec3 normal, treb_vec3 point) {
    for (int i = 0; i < 3; i++) {
        const treb_vec3 inward = treb_cross(normal, treb_sub(corners[(i + 1) % 3], corners[i]));
        if (treb_dot(treb_sub(point, corners[i]), inward) < -edge_tolerance * treb_length(inward))
            return false;
    }
    return true;
}

bool treb_sweep_triangle(const treb_sphere_sweep *sweep, const treb_vec3 corners[3],
                         treb_contact *contact) {
    const treb_vec3 normal = treb_normalize(
        treb_cross(treb_sub(corners[1], corners[0]), treb_sub(corners[2], corners[0])));
    const double height = treb_dot(treb_sub(sweep->from, corners[0]), normal);
    const double side = height < -edge_tolerance ? -1.0 : 1.0;
    const double distance = side * height - sweep->radius;
    const double approach = -side * treb_dot(sweep->motion, normal);
    if (distance > 0.0 && distance > approach) return false; // The plane is out of reach.

    if (approach > 0.0) {
        const double fraction = treb_max(distance, 0.0) / approach;
        if (is_over_face(corners, normal, treb_add_scaled(sweep->from, sweep->motion, fraction))) {
            return record_contact(contact, fraction, treb_scale(normal, side));
        }
    }
    bool has_contact = false;
    for (int i = 0; i < 3 && sweep->radius > 0.0; i++) {
        has_contact |= sweep_vertex(sweep, corners[i], contact);
        has_contact |= sweep_edge(sweep, corners[i], corners[(i + 1) % 3], contact);
    }
    return has_contact;
}
