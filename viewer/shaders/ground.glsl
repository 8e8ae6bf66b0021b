// The terrain. FLAT is only for the blueprint: the same mesh at frame.floor_height, scaled by marker_spacing.
VARYING vec3 ground_position; // x and z in the world, and height.
#ifdef BLUEPRINT
VARYING float line_opacity;
#else
VARYING vec3 sunlit, shaded, haze, tint, machine_shadow_position;
VARYING vec3 city_shadow_position;
VARYING vec3 surface_data; // Distance from the middle of the road [m], muddiness, and whether there is road.
VARYING float mip_level; // The mip level of a pattern that repeats every metre.
#endif

#ifdef VERTEX
layout(location = 0) in vec3 position;
layout(location = 1) in vec2 uv;
layout(location = 2) in vec4 normal;
layout(location = 3) in vec4 vertex_colour;

void main() {
#ifdef FLAT
    vec3 world = position * vec3(1, 0, 1) * constants.marker_spacing / 50.0 + vec3(0, frame.floor_height, 0);
    vec3 world_normal = vec3(0, 1, 0);
#else
    vec3 world = position;
    vec3 world_normal = normalize(normal.xyz);
#endif
    gl_Position = project(world);
    ground_position = world.xzy;
#ifdef BLUEPRINT
    line_opacity = 0.3 + 0.6 * exp(-distance(world, eye) / 1500.0);
#else
    Light light = compute_light(world, world_normal, 0.0);
    sunlit = light.sunlit;
    shaded = light.shaded;
    haze = light.haze;
    machine_shadow_position = project_machine_shadow(world);
    tint = vertex_colour.rgb / 255.0;
    city_shadow_position = project_city_shadow(world + 0.2 * SUN);
    surface_data = vec3(uv, normal.w);
    // The geometric mean of the pixel footprint's width and its length, which a grazing angle stretches.
    float view_cosine = max(abs(dot(world_normal, normalize_or_zero(eye - world))), 0.02);
    mip_level = log2(max(150.0 * pixel_size * distance(world, eye) * inversesqrt(view_cosine), 1e-9));
#endif
}
#elif defined(BLUEPRINT)
void main() {
#ifdef FLAT
    vec2 grid = ground_position.xy * (10.0 / constants.marker_spacing);
#else
    vec2 grid = ground_position.xy / 5.0;
#endif
    float fine = max(get_grid_coverage(grid.x, 1.0), get_grid_coverage(grid.y, 1.0));
    float bold = max(get_grid_coverage(grid.x / 10.0, 1.4), get_grid_coverage(grid.y / 10.0, 1.4));
    vec3 line_colour = mix(vec3(0.22, 0.56, 0.86), vec3(0.40, 0.90, 0.66), smoothstep(0.0, 30.0, ground_position.z));
    line_colour = mix(line_colour, vec3(1.0, 0.86, 0.50), smoothstep(40.0, 300.0, ground_position.z));
    colour = vec4(mix(BLUEPRINT_BACKGROUND, line_colour, line_opacity * max(0.55 * fine, bold) + 0.07), 1.0);
}
#else
const float PATCHES_PERIOD = 61.0, DETAIL_PERIOD = 5.3; // [m]

// Returns `channel` of the EARTH layer, tiled every `period` [m]. A per-vertex mip level saves time.
float sample_tiled(int channel, float period) {
    int level = min(int(max(mip_level - log2(period) + 0.5, 0.0)), MAX_MIP_LEVEL);
    return sample_earth_atlas(channel, ground_position.xy / period, level);
}

// Returns the fine patterns of grass and of mud.
vec2 sample_detail() {
#if defined(FINE)
    return texture(materials, vec3(ground_position.xy / DETAIL_PERIOD, EARTH), -1.3).rb +
           0.7 * (texture(materials, vec3(ground_position.yx / 1.7, EARTH)).rb - 0.5);
#elif defined(COARSE)
    return vec2(0.5);
#else
    return vec2(sample_tiled(GRASS, DETAIL_PERIOD), sample_tiled(MUD, DETAIL_PERIOD));
#endif
}

void main() {
#ifdef FINE
    float patches = texture(materials, vec3(ground_position.xy / PATCHES_PERIOD, EARTH), -1.0).g;
#else
    float patches = sample_tiled(PATCHES, PATCHES_PERIOD);
#endif
    vec2 detail = sample_detail();
    float road_fraction = surface_data.z * smooth_ramp(4.6, 3.6, abs(surface_data.x) + 3.0 * (patches - 0.5));
    float mud_fraction = surface_data.y + 1.7 * (patches - 0.5) + 0.7 * (detail.y - 0.5);

    vec3 grass = tint * (0.42 + 0.66 * detail.x + 0.5 * patches);
    vec3 mud = mix(vec3(0.62, 0.53, 0.37), vec3(0.45, 0.36, 0.26), smoothstep(0.55, 1.05, mud_fraction));
    float rut = smooth_ramp(0.5, 0.1, abs(abs(surface_data.x + patches) - 1.3));
    vec3 road = vec3(0.70, 0.61, 0.46) * (0.72 + 0.56 * detail.y - 0.17 * rut);
    vec3 albedo = mix(mix(grass, mud * (0.55 + 0.9 * detail.y), smoothstep(0.46, 0.6, mud_fraction)), road, road_fraction);
    colour = vec4(albedo * mix(shaded, sunlit, get_sun_visibility(machine_shadow_position, city_shadow_position)) + haze, 1.0);
}
#endif
