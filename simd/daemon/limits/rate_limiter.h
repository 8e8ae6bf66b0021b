// A rate limiter that uses the generic cell rate algorithm (GCRA), which is equivalent to a token
// bucket. Each `now` is a monotonic time [s].
#pragma once

#include <math.h>
#include <stdbool.h>

typedef struct treb_rate_limit {
    double burst;      ///< The capacity of the bucket [tokens].
    double per_second; ///< The refill rate [tokens/s].
} treb_rate_limit;

/// {0} initializes a full bucket.
typedef struct treb_rate_limiter {
    double refill_time; ///< When the bucket will be full again [s].
} treb_rate_limiter;

static inline bool treb_rate_limiter_has_token(const treb_rate_limiter *limiter,
                                               treb_rate_limit limit, double now) {
    return (limiter->refill_time - now) * limit.per_second <= limit.burst - 1.0;
}

/// Takes `token_count` tokens, even if the balance becomes negative.
static inline void treb_rate_limiter_consume(treb_rate_limiter *limiter, treb_rate_limit limit,
                                             double token_count, double now) {
    limiter->refill_time = fmax(limiter->refill_time, now) + token_count / limit.per_second;
}
