#include "model/projection.h"

vec3s view_read_vec3(const cJSON *array) {
    vec3s point;
    for (int axis = 0; axis < 3; axis++) {
        point.raw[axis] = (float)view_clamp(view_get_number_at(array, axis), -1e9, 1e9);
    }
    return point;
}

view_projection view_projection_fit(view_pose pose, view_rect viewport) {
    const vec3s line_of_sight = glms_vec3_sub(pose.target, pose.eye);
    const vec3s forward = glms_vec3_normalize(line_of_sight);
    const vec3s right = glms_vec3_normalize(glms_vec3_cross(forward, (vec3s){{0, 1, 0}}));
    return (view_projection){
        .eye = pose.eye,
        .right = right,
        .up = glms_vec3_cross(right, forward),
        .forward = forward,
        .near = 0.025F * glms_vec3_norm(line_of_sight),
        .focal_length =
            fminf(viewport.width / pose.half_width, viewport.height / pose.half_height) / 2,
        .x = viewport.x + viewport.width / 2,
        .y = viewport.y + viewport.height / 2,
    };
}

bool view_project_point(const view_projection *projection, vec3s point, float *x, float *y) {
    const vec3s offset = glms_vec3_sub(point, projection->eye);
    const float depth = glms_vec3_dot(offset, projection->forward);
    *x =
        projection->x + projection->focal_length * glms_vec3_dot(offset, projection->right) / depth;
    *y = projection->y - projection->focal_length * glms_vec3_dot(offset, projection->up) / depth;
    return depth >= projection->near && isfinite(*x) && isfinite(*y);
}

vec3s view_unproject_point(const view_projection *projection, float x, float y) {
    const vec3s horizontal = glms_vec3_muladds(
        projection->right, (x - projection->x) / projection->focal_length, projection->forward);
    return glms_vec3_muladds(projection->up, (projection->y - y) / projection->focal_length,
                             horizontal);
}

bool view_is_box_in_frustum(const view_projection *projection, float width, float height, vec3s min,
                            vec3s max) {
    const vec3s centre = glms_vec3_sub(glms_vec3_center(min, max), projection->eye);
    const vec3s half_extent = glms_vec3_scale(glms_vec3_sub(max, min), 0.5F);
    // For each window edge: the inward axis, and the distance from the principal point.
    const vec3s inward_axes[] = {projection->right, glms_vec3_negate(projection->right),
                                 glms_vec3_negate(projection->up), projection->up};
    const float edge_distances[] = {projection->x, width - projection->x, projection->y,
                                    height - projection->y};
    for (int edge = 0; edge < VIEW_COUNT(inward_axes); edge++) {
        const vec3s plane_normal =
            glms_vec3_muladds(projection->forward, edge_distances[edge] / projection->focal_length,
                              inward_axes[edge]);
        const float projected_radius = glms_vec3_dot(glms_vec3_abs(plane_normal), half_extent);
        if (glms_vec3_dot(plane_normal, centre) + projected_radius < 0.0F) return false;
    }
    return true;
}
