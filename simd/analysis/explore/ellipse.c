#include "analysis/explore/ellipse.h"

/// 95% of a bivariate normal distribution lies within this many standard deviations: √(−2 ln 0.05).
static const double confidence_radius = 2.447746830680816;

typedef struct ellipse_plane {
    treb_vec3 u_axis, v_axis, normal;
    bool is_upright;
} ellipse_plane;

static ellipse_plane choose_plane(const treb_landing *landings, int count, treb_sincos aim) {
    int upright_majority = 0;
    for (const treb_landing *landing = landings; landing < &landings[count]; landing++) {
        if (landing->is_forward) upright_majority += landing->is_upright ? 1 : -1;
    }
    const treb_vec3 forward = treb_rotate_y((treb_vec3){.x = 1.0}, aim);
    const treb_vec3 right = treb_rotate_y((treb_vec3){.z = 1.0}, aim);
    const treb_vec3 up = {.y = 1.0};
    return upright_majority > 0 ? (ellipse_plane){right, up, forward, true}
                                : (ellipse_plane){forward, right, up, false};
}

/// Returns the mean forward landing, moved along `plane->normal` to the mean depth of the landings
/// whose `is_upright` matches the plane's.
static treb_vec3 compute_centre(const treb_landing *landings, int count,
                                const ellipse_plane *plane) {
    treb_vec3 sum = {0};
    double depth = 0.0;
    double forward_count = 0.0;
    double matching_count = 0.0;
    for (const treb_landing *landing = landings; landing < &landings[count]; landing++) {
        if (!landing->is_forward) continue;
        sum = treb_add(sum, landing->point);
        forward_count++;
        if (landing->is_upright != plane->is_upright) continue;
        depth += treb_dot(landing->point, plane->normal);
        matching_count++;
    }
    const treb_vec3 mean = treb_scale(sum, 1.0 / forward_count);
    return treb_add_scaled(mean, plane->normal,
                           depth / matching_count - treb_dot(mean, plane->normal));
}

typedef struct covariance {
    double uu, uv, vv;
} covariance;

static void set_axes(treb_ellipse *ellipse, treb_vec3 u, treb_vec3 v, covariance matrix) {
    const double mean_variance = (matrix.uu + matrix.vv) / 2.0;
    const double half_difference = (matrix.uu - matrix.vv) / 2.0;
    const double offset = sqrt(half_difference * half_difference + matrix.uv * matrix.uv);
    const treb_sincos tilt =
        treb_sincos_degrees(treb_atan2(matrix.uv, half_difference) / 2.0 / TREB_RADIANS_PER_DEGREE);
    const treb_vec3 major = treb_add_scaled(treb_scale(u, tilt.cos), v, tilt.sin);
    const treb_vec3 minor = treb_add_scaled(treb_scale(v, tilt.cos), u, -tilt.sin);
    // The eigenvalues of `matrix` are mean_variance ± offset.
    ellipse->major = treb_scale(major, confidence_radius * sqrt(mean_variance + offset));
    ellipse->minor =
        treb_scale(minor, confidence_radius * sqrt(treb_max(mean_variance - offset, 0.0)));
}

treb_spread treb_compute_spread(const treb_landing *landings, int count, treb_sincos aim) {
    const treb_vec3 missing = {NAN, NAN, NAN};
    treb_spread spread = {.shots = count, .ellipse = {missing, missing, missing, false}};
    int forward_count = 0;
    for (int i = 0; i < count; i++) {
        forward_count += landings[i].is_forward;
        spread.misfires += landings[i].status != TREB_OK || landings[i].outcome != TREB_OUTCOME_OK;
    }
    if (forward_count < 2) return spread;

    const ellipse_plane plane = choose_plane(landings, count, aim);
    const double weight = 1.0 / (forward_count - 1);
    covariance matrix = {0};
    spread.ellipse.is_upright = plane.is_upright;
    spread.ellipse.centre = compute_centre(landings, count, &plane);
    for (const treb_landing *landing = landings; landing < &landings[count]; landing++) {
        if (!landing->is_forward) continue;
        const treb_vec3 offset = treb_sub(landing->point, spread.ellipse.centre);
        const double u = treb_dot(offset, plane.u_axis);
        const double v = treb_dot(offset, plane.v_axis);
        matrix.uu += weight * u * u;
        matrix.uv += weight * u * v;
        matrix.vv += weight * v * v;
    }
    set_axes(&spread.ellipse, plane.u_axis, plane.v_axis, matrix);
    return spread;
}

treb_vec3 treb_ellipse_get_point(const treb_ellipse *ellipse, double degrees) {
    const treb_sincos angle = treb_sincos_degrees(degrees);
    return treb_add_scaled(treb_add_scaled(ellipse->centre, ellipse->major, angle.cos),
                           ellipse->minor, angle.sin);
}
