// Impact dust. Each particle is a closed form of the shot number and the time, so replays match.
VARYING vec2 local_position;
flat VARYING vec4 tint;
flat VARYING float seed;

#ifdef VERTEX
// Returns the colour and the peak opacity of the dust, for the projectile and the material struck.
vec4 get_dust_colour() {
    if (setting.projectile == PROJECTILE_PUMPKIN) return vec4(0.95, 0.80, 0.50, 0.13);
    float opacity = setting.projectile == PROJECTILE_STONE ? 1.0 : 0.3;
    if (constants.hit == HIT_GROUND) return vec4(0.58, 0.51, 0.37, opacity * (setting.site == SITE_GARDEN ? 0.4 : 0.7));
    bool is_timber = constants.hit == HIT_GATE || constants.hit == HIT_TARGET;
    return is_timber ? vec4(0.74, 0.65, 0.52, 0.45 * opacity) : vec4(0.60, 0.55, 0.48, 0.75 * opacity);
}

void main() {
    seed = float(gl_InstanceID);
    vec3 random = hash3(seed + 64.0 * constants.shot);
    // A small cloud disperses sooner, and a pumpkin's spray falls at once.
    float duration = setting.projectile == PROJECTILE_PUMPKIN ? 0.4 : clamp(2.1 * sqrt(constants.crater_radius), 0.5, 2.9);
    float age = clamp(get_time_since_impact() / (duration * (0.8 + 0.2 * random.z)), 0.0, 1.0);
    float expansion = 1.0 - exp(-9.0 * age);

    vec2 radial = vec2(cos(2.4 * seed), sin(2.4 * seed));
    vec3 direction = make_tangent_basis(constants.impact_normal) * vec3(radial * (0.2 + 1.1 * random.x), 0.1 + 1.6 * random.y * (1.0 - 0.7 * random.x));
    vec3 drift = vec3(0.05 * constants.wind.x, 0.55, 0.05 * constants.wind.y) * age;
    vec3 centre = constants.impact + constants.crater_radius * (1.9 * direction * expansion + 1.5 * drift);
    float radius = constants.crater_radius * (0.15 + (0.5 + 0.45 * random.z) * expansion + 0.4 * age);

    tint = get_dust_colour() * vec4(vec3(0.82 + 0.26 * random.y), smooth_ramp(1.0, 0.1, age));
    local_position = get_quad_corner();
    vec3 world = centre + (right * local_position.x + up * local_position.y) * radius;
    gl_Position = get_time_since_impact() > 0.0 && age < 1.0 && constants.crater_radius > 0.0
                      ? project(mix(world, eye, min(radius / distance(centre, eye), 0.5)))
                      : OFF_SCREEN;
}
#else
void main() {
    float billow = sample_earth_atlas(BILLOWS, 0.16 * local_position + 0.37 * seed, 0);
    float density = smooth_ramp(0.95, 0.3, length(local_position) + 1.1 * (0.5 - billow)) * smooth_ramp(1.0, 0.8, length(local_position));
    colour = vec4(tint.rgb * (0.72 + 0.16 * local_position.y + 0.5 * billow), 1.0) * tint.a * density;
}
#endif
