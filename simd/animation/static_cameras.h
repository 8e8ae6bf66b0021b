// Computes the fixed camera poses, and the view geometry that the chase camera shares.
#pragma once

#include "proto/wire.h"
#include "world/world.h"

/// The field of view of the machine views and the chase camera, as tangents of the half-angles.
#define TREB_VIEW_HALF_WIDTH 0.58
#define TREB_VIEW_HALF_HEIGHT 0.46

/// Returns a view of the cocked `machine` from behind and to the right, with the city beyond.
treb_camera_pose treb_make_loaded_view(const treb_machine *machine);

/// Returns a view from behind and to the right that contains the whole swing of `machine`.
treb_camera_pose treb_make_launch_view(const treb_machine *machine);

/// Returns a side view that contains `machine` and the `count` points of `path`.
treb_camera_pose treb_make_wide_view(treb_collision_query *query, const treb_machine *machine,
                                     const treb_path_point *path, int count);

/// Returns a close-up of the pin at the release of `shot`, or the launch view if there is none.
treb_camera_pose treb_make_release_view(const treb_recording *shot);

/// Returns the unit vector from a subject to an eye that is `azimuth` degrees from directly behind
/// the subject, toward the right of the aim, and `elevation` degrees up.
treb_vec3 treb_get_view_direction(const treb_machine *machine, double azimuth, double elevation);

/// Projects `point` for a camera at `eye` that looks along the unit vector `forward`. In the
/// result, x and y are the tangents to the right and up, and z is the depth.
treb_vec3 treb_project_point(treb_vec3 eye, treb_vec3 forward, treb_vec3 point);
