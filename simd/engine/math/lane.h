// The number type of the dynamics: one double, or a vector of TREB_LANES doubles, one per shot.
// Code on lanes uses only + − × ÷, sqrt and selection, so a shot has the same bits at any width.
#pragma once

#include <assert.h>
#include <math.h>
#include <stdbool.h>
#include <stddef.h>

#ifndef TREB_LANES
#define TREB_LANES 1
#endif

// Forced inlining keeps the step's long dependency chain in registers.
#define TREB_INLINE static inline __attribute__((always_inline))

#if TREB_LANES == 1

typedef double treb_lane;
typedef int treb_mask; ///< The result of comparing two lanes.

TREB_INLINE treb_lane treb_lane_sqrt(treb_lane value) {
    return sqrt(value);
}

TREB_INLINE treb_lane treb_lane_select(treb_mask mask, treb_lane if_set, treb_lane if_clear) {
    return mask ? if_set : if_clear;
}

TREB_INLINE bool treb_mask_any(treb_mask mask) {
    return mask;
}

#else

#ifdef __SSE2__
#include <immintrin.h>
#endif

typedef double treb_lane __attribute__((vector_size(TREB_LANES * sizeof(double))));
typedef __typeof__((treb_lane){0} < (treb_lane){0}) treb_mask;

TREB_INLINE treb_lane treb_lane_sqrt(treb_lane value) {
#if TREB_LANES == 8 && defined(__AVX512F__)
    return _mm512_sqrt_pd(value);
#elif TREB_LANES == 4 && defined(__AVX__)
    return _mm256_sqrt_pd(value);
#elif TREB_LANES == 2 && defined(__SSE2__)
    return _mm_sqrt_pd(value);
#else
    for (int i = 0; i < TREB_LANES; i++) {
        value[i] = sqrt(value[i]);
    }
    return value;
#endif
}

TREB_INLINE treb_lane treb_lane_select(treb_mask mask, treb_lane if_set, treb_lane if_clear) {
    return (treb_lane)((mask & (treb_mask)if_set) | (~mask & (treb_mask)if_clear));
}

/// Returns one bit per lane of `mask`, with lane 0 in bit 0.
TREB_INLINE unsigned treb_mask_get_bits(treb_mask mask) {
#if TREB_LANES == 8 && defined(__AVX512DQ__)
    return _mm512_movepi64_mask((__m512i)mask);
#elif TREB_LANES == 4 && defined(__AVX__)
    return (unsigned)_mm256_movemask_pd((__m256d)mask);
#elif TREB_LANES == 2 && defined(__SSE2__)
    return (unsigned)_mm_movemask_pd((__m128d)mask);
#else
    unsigned bits = 0;
    for (unsigned i = 0; i < TREB_LANES; i++) {
        bits |= (mask[i] != 0 ? 1U : 0U) << i;
    }
    return bits;
#endif
}

TREB_INLINE bool treb_mask_any(treb_mask mask) {
    return treb_mask_get_bits(mask) != 0;
}

#endif

#define TREB_ZERO ((treb_lane){0})

/// The exact additive identity: the compiler may omit adding −0, but not adding +0.
#define TREB_NEGATIVE_ZERO (-TREB_ZERO)

/// Returns `a` × `b` + `c`, as one instruction with AVX-512 or FMA3. The product must be exact, as
/// when `a` is a power of 2, so that the bits are the same at every width.
TREB_INLINE treb_lane treb_lane_add_exact_product(double a, treb_lane b, treb_lane c) {
#if TREB_LANES == 8 && defined(__AVX512F__)
    return _mm512_fmadd_pd(_mm512_set1_pd(a), b, c);
#elif TREB_LANES == 4 && defined(__FMA__)
    return _mm256_fmadd_pd(_mm256_set1_pd(a), b, c);
#else
    return a * b + c;
#endif
}

TREB_INLINE treb_mask treb_mask_broadcast(bool is_set) {
    return TREB_ZERO < (is_set ? 1.0 : 0.0);
}

TREB_INLINE treb_lane treb_lane_max(treb_lane a, treb_lane b) {
    return treb_lane_select(a > b, a, b);
}

TREB_INLINE treb_lane treb_lane_abs(treb_lane value) {
    return treb_lane_max(value, -value);
}

/// Returns the nearest integer, with ties to even. Requires |`value`| < 2⁵¹.
TREB_INLINE treb_lane treb_lane_round(treb_lane value) {
    return value + 0x1.8p52 - 0x1.8p52;
}

/// A vector in the throwing plane: x along the aim, y up.
typedef struct treb_vec2 {
    treb_lane x, y;
} treb_vec2;

TREB_INLINE treb_lane treb_planar_length_squared(treb_vec2 vector) {
    return vector.x * vector.x + vector.y * vector.y;
}

TREB_INLINE treb_lane treb_planar_length(treb_vec2 vector) {
    return treb_lane_sqrt(treb_planar_length_squared(vector));
}

/// An angle from straight down, stored as its sine and cosine.
typedef struct treb_angle {
    treb_lane sin, cos;
    treb_lane rate; ///< [rad/s]
} treb_angle;

TREB_INLINE treb_angle treb_angle_subtract(treb_angle to, treb_angle from) {
    return (treb_angle){
        .sin = to.sin * from.cos - to.cos * from.sin,
        .cos = to.cos * from.cos + to.sin * from.sin,
        .rate = to.rate - from.rate,
    };
}

/// Returns the time derivative of each field of `angle`.
TREB_INLINE treb_angle treb_angle_differentiate(treb_angle angle, treb_lane acceleration) {
    return (treb_angle){angle.cos * angle.rate, -(angle.sin * angle.rate), acceleration};
}

/// Projects `angle` onto the unit circle. One Newton iteration corrects the drift of one step.
TREB_INLINE void treb_angle_normalize(treb_angle *angle) {
    const treb_lane scale = treb_lane_add_exact_product(
        -0.5, angle->sin * angle->sin + angle->cos * angle->cos, TREB_ZERO + 1.5);
    angle->sin *= scale;
    angle->cos *= scale;
}

/// Returns sign(`speed`), smoothed below `threshold` so that a fixed step can integrate friction.
TREB_INLINE treb_lane treb_smooth_sign(treb_lane speed, treb_lane threshold) {
    return speed / treb_lane_sqrt(speed * speed + threshold * threshold);
}
