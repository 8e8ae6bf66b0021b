// 3D vector and scalar helpers. World axes: x is downrange at traverse 0, y is up, z is right.
#pragma once

#include "engine/math/trig.h"
#include "trebuchet.h"

#include <math.h>

static inline treb_vec3 treb_add(treb_vec3 a, treb_vec3 b) {
    return (treb_vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline treb_vec3 treb_sub(treb_vec3 a, treb_vec3 b) {
    return (treb_vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline treb_vec3 treb_scale(treb_vec3 a, double factor) {
    return (treb_vec3){a.x * factor, a.y * factor, a.z * factor};
}

static inline treb_vec3 treb_add_scaled(treb_vec3 from, treb_vec3 direction, double factor) {
    return treb_add(from, treb_scale(direction, factor));
}

static inline treb_vec3 treb_lerp(treb_vec3 from, treb_vec3 to, double fraction) {
    return treb_add_scaled(from, treb_sub(to, from), fraction);
}

static inline double treb_dot(treb_vec3 a, treb_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline treb_vec3 treb_cross(treb_vec3 a, treb_vec3 b) {
    return (treb_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double treb_length(treb_vec3 a) {
    return sqrt(treb_dot(a, a));
}

/// Returns `a` scaled to unit length, or `a` itself if its length is 0.
static inline treb_vec3 treb_normalize(treb_vec3 a) {
    const double length = treb_length(a);
    return length > 0.0 ? treb_scale(a, 1.0 / length) : a;
}

/// Rotates `a` about the y axis, from +x toward +z.
static inline treb_vec3 treb_rotate_y(treb_vec3 a, treb_sincos rotation) {
    return (treb_vec3){a.x * rotation.cos - a.z * rotation.sin, a.y,
                       a.x * rotation.sin + a.z * rotation.cos};
}

static inline treb_vec3 treb_rotate_y_inverse(treb_vec3 a, treb_sincos rotation) {
    return treb_rotate_y(a, (treb_sincos){-rotation.sin, rotation.cos});
}

// Conversions to and from the float arrays of the wire format.
static inline void treb_pack_vec3(float out[3], treb_vec3 vector) {
    out[0] = (float)vector.x;
    out[1] = (float)vector.y;
    out[2] = (float)vector.z;
}

static inline treb_vec3 treb_unpack_vec3(const float in[3]) {
    return (treb_vec3){in[0], in[1], in[2]};
}

// Unlike fmin() and fmax(), these compile to one instruction.
static inline double treb_min(double a, double b) {
    return a < b ? a : b;
}

static inline double treb_max(double a, double b) {
    return a > b ? a : b;
}

static inline double treb_clamp(double value, double min, double max) {
    return treb_min(treb_max(value, min), max);
}

/// Returns a cubic step from 0 at `from` to 1 at `to`. `from` may exceed `to`.
static inline double treb_smoothstep(double from, double to, double value) {
    const double fraction = treb_clamp((value - from) / (to - from), 0.0, 1.0);
    return fraction * fraction * (3.0 - 2.0 * fraction);
}
