#include "engine/config/scatter.h"

#include "engine/math/random.h"
#include "engine/math/vec3.h"

bool treb_has_scatter(const treb_config *config) {
    return config->gust_speed > 0.0 || config->release_scatter > 0.0;
}

treb_config treb_remove_scatter(const treb_config *config) {
    treb_config nominal = *config;
    nominal.gust_speed = 0.0;
    nominal.release_scatter = 0.0;
    return nominal;
}

static double clamp_to_limits(const char *key, double value) {
    const treb_interval limits = treb_param_find(key)->limits;
    return treb_clamp(value, limits.min, limits.max);
}

treb_config treb_sample_scatter(const treb_config *config) {
    // Always draw three values, so that enabling one kind of scatter does not change the other.
    treb_random random = {treb_mix64((uint64_t)config->seed)};
    const double pin_error = config->release_scatter * treb_random_normal(&random);
    const double gust_x = config->gust_speed * treb_random_normal(&random);
    const double gust_z = config->gust_speed * treb_random_normal(&random);

    treb_config sampled = treb_remove_scatter(config);
    if (config->release_scatter > 0.0) {
        sampled.pin_angle = clamp_to_limits("pin_angle", config->pin_angle + pin_error);
    }
    if (config->gust_speed > 0.0) {
        const treb_sincos heading = treb_sincos_degrees(config->wind_direction);
        const double wind_x = config->wind_speed * heading.cos + gust_x;
        const double wind_z = config->wind_speed * heading.sin + gust_z;
        sampled.wind_speed = clamp_to_limits("wind_speed", sqrt(wind_x * wind_x + wind_z * wind_z));
        sampled.wind_direction = treb_atan2(wind_z, wind_x) / TREB_RADIANS_PER_DEGREE;
    }
    return sampled;
}
