// What projectiles leave, from the marks of simd/room/damage/impact_marks.h: craters, pulp and contact
// shadows or, if RESTING, the projectiles themselves. UNDER_STONE is the moving projectile's shadow.
VARYING vec2 local_position;
VARYING vec3 world_position;
flat VARYING vec4 style; // The mark's kind, its seed, its opacity, and the size of a pixel in radii.
flat VARYING vec3 sunlit, shaded, haze;
flat VARYING mat3 basis; // From `local_position` to world axes.

const float SHADOW = 0.0, CRATER = 1.0, PULP = 2.0;

#ifdef VERTEX
layout(location = 4) in vec4 bounds;    // w: radius.
layout(location = 5) in vec4 surface;   // xyz: normal. w: hit kind.
layout(location = 6) in vec4 mark_data; // Shot, projectile kind, −2 unless a crater, site.

// In the order of treb_projectile_kind.
const vec3 PROJECTILE_COLOURS[] = vec3[](vec3(0.46, 0.44, 0.42), vec3(0.94, 0.49, 0.09), vec3(1.0, 0.99, 0.96), vec3(0.94),
                                         vec3(0.82, 0.89, 0.24), vec3(0.62, 0.12, 0.1), vec3(0.95, 0.93, 0.87), vec3(0.16, 0.48, 0.92));

// Moves `world` toward the eye by `lift` [m], to clear uneven surfaces at the same screen position.
vec4 project_lifted(vec3 world, float lift) {
    return project(mix(world, eye, min(lift / distance(world, eye) + 0.002, 0.5)));
}

// A stored crater may have no site. On the flat field, the ground's height varies with the design,
// and the daemon keeps only a projectile that stopped on a part on its support.
bool is_at_this_site() {
    if (max(mark_data.w, mark_data.z) != setting.site) return false;
    return setting.site == SITE_CITY || mark_data.x == constants.shot || surface.w > HIT_GROUND || abs(bounds.y - frame.floor_height) < 1.1 * bounds.w;
}

void main() {
    local_position = get_quad_corner();
#ifdef UNDER_STONE
    vec3 centre = vec3(frame.stone.x, frame.floor_height, frame.stone.z), normal = vec3(0, 1, 0);
    float height = max(frame.stone.y + frame.stone_lift - centre.y, 0.0);
    float radius = max(1.5 * constants.stone_radius + 0.012 * height, (get_time_since_impact() < 0.0 ? 6.0 : 0.0) * get_pixel_size(centre));
    bool has_burst = setting.projectile == PROJECTILE_PUMPKIN && get_time_since_impact() > 0.0;
    bool is_visible = is_flying() && !has_burst;
    style = vec4(SHADOW, 0.0, 1.0, 0.0);
#else
    vec3 centre = bounds.xyz, normal = surface.xyz;
    bool is_crater = mark_data.z >= 0.0 && surface.w == HIT_GROUND;
    bool is_resting = !is_crater && mark_data.y != PROJECTILE_PUMPKIN;
    bool is_displayed_shot = mark_data.x == constants.shot && constants.shot > 0.0;
    float age = is_displayed_shot ? get_time_since_impact() : 1.0;
    float radius = bounds.w * (is_resting ? 1.5 : (is_crater ? 1.8 : 2.8) * smooth_ramp(-0.06, 0.1, age));
    // The frames position the displayed shot's projectile.
    bool is_visible = is_at_this_site() && (is_crater || mark_data.z == -2.0) && !(is_resting && is_displayed_shot);
    style = vec4(is_resting ? SHADOW : is_crater ? CRATER : PULP, abs(mark_data.x), smoothstep(0.0, 0.04, age), 0.0);
#endif

#ifdef RESTING
    vec3 to_eye = normalize(eye - centre);
    vec3 side = normalize(cross(up, to_eye));
    basis = mat3(side, cross(to_eye, side), to_eye);
    style.xw = vec2(mark_data.y, get_pixel_size(centre) / bounds.w);
    local_position *= 1.1 + style.w;
    world_position = centre + basis * vec3(local_position * bounds.w, 0.0);
    gl_Position = is_visible && is_resting ? project_lifted(world_position, 1.5 * bounds.w) : OFF_SCREEN;
    Light light = compute_light(centre, SUN, 0.0);
    vec3 albedo = PROJECTILE_COLOURS[int(clamp(mark_data.y, 0.0, 7.0))];
#else
#ifndef UNDER_STONE
    if (is_resting) centre.y -= 0.8 * bounds.w;
#endif
    basis = make_tangent_basis(normal);
    world_position = centre + basis * vec3(local_position * radius, 0.0);
    gl_Position = is_visible ? project_lifted(world_position, (style.x == SHADOW ? 0.2 : 0.6) * radius) : OFF_SCREEN;
    Light light = compute_light(centre, normal, 0.0);
    vec3 albedo = vec3(1.0);
#endif
    sunlit = light.sunlit * albedo;
    shaded = light.shaded * albedo;
    haze = light.haze;
}
#else
// Returns 0 where the displayed projectile is in front of this fragment, which has been lifted.
float get_stone_mask() {
    vec3 centre = frame.stone + vec3(0.0, frame.stone_lift, 0.0);
    vec3 ray = normalize(world_position - eye);
    bool is_drawn = setting.projectile != PROJECTILE_PUMPKIN || get_time_since_impact() < 0.0;
    return is_drawn && length(cross(centre - eye, ray)) < constants.stone_radius ? 0.0 : 1.0;
}

// Returns noise in 0…1 that varies only with the direction of `local_position`.
float sample_rays(float frequency) {
    return textureLod(materials, vec3(frequency * normalize_or_zero(vec3(local_position, 0.0)).xy + 0.37 * style.y, EARTH), 0.0).g;
}

// A bowl with a raised rim, surrounded by rays of ejected soil.
vec4 shade_crater(vec4 pattern) {
    float radius = length(local_position) * (0.88 + 0.3 * pattern.g);
    vec3 outward = basis * normalize_or_zero(vec3(local_position, 0.0));
    float slope = 1.1 * smoothstep(0.0, 0.3, radius) - 1.6 * smoothstep(0.33, 0.43, radius) + 0.5 * smoothstep(0.45, 0.62, radius);
    float sun = smoothstep(-0.05, 0.9, dot(normalize(basis[2] - slope * outward), SUN) + 0.7 * (pattern.b - 0.5));
    float bowl = smooth_ramp(0.42, 0.25, radius);
    vec3 soil = mix(vec3(0.47, 0.35, 0.23), vec3(0.33, 0.24, 0.16), bowl) * (0.65 + 0.7 * pattern.b);
    float reach = 0.7 + 1.1 * (sample_rays(0.2) - 0.5) + 1.3 * (pattern.r - 0.5);
    return vec4(soil * mix(0.85 * shaded, 1.25 * sunlit, sun) + haze, 1.0) * smooth_ramp(max(reach, 0.5) + 0.08, max(reach, 0.5) - 0.08, radius);
}

// A splash of flesh with rays and drops, pale seeds, and darker pieces of rind.
vec4 shade_pulp(vec4 pattern) {
    float radius = length(local_position);
    float depth = 0.42 + 1.0 * (sample_rays(0.24) - 0.5) + 3.0 * radius * (pattern.b - 0.5) - 0.8 * radius;
    vec3 flesh = mix(vec3(0.80, 0.44, 0.11), vec3(0.90, 0.66, 0.27), smoothstep(0.0, 0.35, depth)) * (0.75 + 0.5 * pattern.r);
    flesh = mix(flesh, vec3(0.80, 0.33, 0.04), smoothstep(0.6, 0.64, pattern.g));
    flesh = mix(flesh, vec3(1.0, 0.96, 0.8), smoothstep(0.68, 0.72, pattern.r));
    return vec4(flesh * sunlit + haze, 1.0) * smoothstep(-0.02, 0.03, depth);
}

vec4 shade_sphere() {
    bool is_stone = style.x == PROJECTILE_STONE;
    float angle = get_polar_angle(local_position) + style.y;
    float radius = length(local_position) * (is_stone ? 1.0 + 0.035 * sin(3.0 * angle) + 0.025 * sin(5.0 * angle + style.y) : 1.0);
    vec3 normal = basis * normalize(vec3(local_position, sqrt(max(1.0 - radius * radius, 0.0)) + 1e-3));
    vec3 grain = sample_material(vec3(0.5 * (normal.xz + normal.y) + 0.37 * style.y, ROCK));
    vec3 lit = mix(shaded * (0.95 + 0.25 * normal.y), sunlit, sqrt(max(dot(normal, SUN), 0.0)));
    return vec4(lit * (is_stone ? grain : vec3(1.0)) + haze, 1.0) * clamp(0.5 + (1.0 - radius) / style.w, 0.0, 1.0);
}

void main() {
    vec4 shadow = vec4(0.0, 0.0, 0.0, 0.5 * smooth_ramp(1.0, 0.35, length(local_position)));
#if defined(RESTING)
    colour = shade_sphere();
#elif defined(UNDER_STONE)
    colour = shadow * get_stone_mask();
#elif defined(BLUEPRINT)
    colour = vec4(ACCENT, 1.0) * get_grid_coverage(min(length(local_position), 0.9) + 0.5, 1.5);
#else
    vec4 pattern = texture(materials, vec3(0.3 * local_position + 0.37 * style.y, EARTH));
    colour = style.x == SHADOW ? shadow : style.x == CRATER ? shade_crater(pattern) : shade_pulp(pattern);
    colour *= smooth_ramp(1.0, 0.9, length(local_position)) * get_stone_mask();
#endif
    colour *= style.z;
}
#endif
