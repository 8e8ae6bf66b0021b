// Transcendental functions built from exactly specified IEEE 754 operations. Unlike libm's, they
// give the same bits on every platform.
#pragma once

#define TREB_PI 3.14159265358979323846
#define TREB_RADIANS_PER_DEGREE (TREB_PI / 180.0)

typedef struct treb_sincos {
    double sin, cos;
} treb_sincos;

/// Exact at multiples of 90°.
treb_sincos treb_sincos_degrees(double degrees);

/// Returns the angle of (`x`, `y`) in −π…π [rad], or 0 for the origin.
double treb_atan2(double y, double x);

/// Returns the angle of (`x`, `y`), unwrapped to within π of `reference_angle` [rad].
double treb_atan2_near(double y, double x, double reference_angle);

/// Returns the cube root of `value`, which must be positive and finite.
double treb_cbrt(double value);
