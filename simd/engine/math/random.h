// Seeded random numbers with the same sequence on every platform (the SplitMix64 generator).
#pragma once

#include <stdint.h>

typedef struct treb_random {
    uint64_t state; ///< Any value is a valid seed.
} treb_random;

/// SplitMix64's finalizer: each bit of `word` affects every bit of the result.
static inline uint64_t treb_mix64(uint64_t word) {
    word = (word ^ (word >> 30U)) * 0xbf58476d1ce4e5b9U;
    word = (word ^ (word >> 27U)) * 0x94d049bb133111ebU;
    return word ^ (word >> 31U);
}

static inline double treb_random_uniform(treb_random *random, double min, double max) {
    random->state += 0x9e3779b97f4a7c15U;
    const double fraction = (double)(treb_mix64(random->state) >> 11U) * 0x1p-53;
    return min + (max - min) * fraction;
}

/// Returns an approximately standard normal sample within ±6: a sum of 12 uniform samples
/// (Irwin–Hall), which needs no logarithm.
static inline double treb_random_normal(treb_random *random) {
    double sum = 0.0;
    for (int i = 0; i < 12; i++) {
        sum += treb_random_uniform(random, -0.5, 0.5);
    }
    return sum;
}
