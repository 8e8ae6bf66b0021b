// Prepended to every shader, in both stages. A viewer defines VERTEX or FRAGMENT, the pass's `define`,
// and one style: BLUEPRINT or, in descending quality, FINE, STANDARD, COARSE or MINIMAL.
precision highp float;
precision highp int;
precision highp sampler2DArray;
precision highp sampler2DArrayShadow;

#ifdef MINIMAL
#define COARSE
#endif

#ifdef VERTEX
#define VARYING out
#else
#define VARYING in
out vec4 colour;
#endif

// Frame, Pose, ShotConstants, Linkage and Setting have the layouts in proto/wire.h.
struct Frame {
    float time, phase, beam_angle, winch_angle;
    vec3 weight; float latch;
    vec3 pouch; float stone_lift;
    vec2 ring; float stone_spin, whip_angle;
    vec3 stone; float speed;
    vec3 velocity; float floor_height;
    vec3 chase_eye; float tension;
    vec3 chase_target; float axle_force;
    vec4 energies[2];
};

struct Pose {
    vec4 eye, target;
};

struct ShotConstants {
    float aim_sin, aim_cos, axle_height, long_arm;
    vec2 winch, trigger;
    vec3 impact; float end_time;
    vec3 impact_normal; float hit;
    float stone_radius, release_time, is_flat, marker_spacing;
    vec2 wind; float reach, weight;
    float shot, crater_radius, is_outcome_ok, gravity;
    Pose views[3];
};

struct Linkage {
    float short_arm, link_length, wheel_radius, motion;
};

struct Setting {
    float site, projectile, left_clearance, clearance;
};

layout(std140) uniform Scene {
    vec3 eye; float near;
    vec3 right; float zoom_x;      // Clip units per unit of tangent.
    vec3 up; float zoom_y;
    vec3 forward; float pixel_size; // The size of a window pixel at a depth of 1 m [m].
    vec2 shift;                    // The principal point, in clip units.
    float clock;                   // Animation time of flags and clouds [s].
    float shows_prediction;        // 1 while the predicted path is enabled.
    Frame frame;
    ShotConstants constants;       // Of the displayed machine.
    ShotConstants design;          // Of the current design.
    Linkage linkage;               // Of the displayed machine; zero if its axle is fixed.
    Setting setting;               // Of the displayed machine.
};

uniform sampler2DArray materials;
uniform sampler2DArrayShadow shadows;
uniform sampler2D earth_atlas;

const int MATERIAL_SIZE = 256, MAX_MIP_LEVEL = 8;
const float PI = 3.14159265;
const float EARTH = 0.0, WOOD = 2.0, ROCK = 8.0, METAL = 10.0, CLOUDS = 12.0;
const int GRASS = 0, PATCHES = 1, MUD = 2, BILLOWS = 3; // The channels of the EARTH layer.
const float HIT_GROUND = 1.0, HIT_GATE = 2.0, HIT_TARGET = 5.0;
const float SITE_CITY = 0.0, SITE_FIELD = 1.0, SITE_GARDEN = 2.0, SITE_INDOOR = 3.0;
const float PROJECTILE_STONE = 0.0, PROJECTILE_PUMPKIN = 1.0; // Greater values are balls: see simd/world/setting.h.
const vec4 OFF_SCREEN = vec4(2.0, 2.0, 2.0, 1.0);
const vec3 ACCENT = vec3(1.0, 0.52, 0.14);
const vec3 BLUEPRINT_BACKGROUND = vec3(0.04, 0.12, 0.26);

// The sun's basis: late afternoon, behind and to the left of the machine.
const vec3 SUN = vec3(-0.580, 0.440, -0.6856);
const vec3 SUN_RIGHT = vec3(-0.7635, 0.0, 0.6459);
const vec3 SUN_UP = vec3(0.2842, 0.8980, 0.3359);
const vec3 HAZE = vec3(0.80, 0.83, 0.86);

// Hermite interpolation from 0 at `zero_edge` to 1 at `one_edge`, in either order. GLSL leaves
// smoothstep undefined unless its edges ascend.
float smooth_ramp(float zero_edge, float one_edge, float value) {
    return smoothstep(0.0, 1.0, (value - zero_edge) / (one_edge - zero_edge));
}

// normalize() for a `vector` that may be zero, for which it returns zero.
vec3 normalize_or_zero(vec3 vector) {
    return vector * inversesqrt(max(dot(vector, vector), 1e-30));
}

// The angle of `point` from +x [rad]. Returns 0 at the origin, where atan is undefined.
float get_polar_angle(vec2 point) {
    return atan(point.y, point == vec2(0.0) ? 1.0 : point.x);
}

float hash(float seed) {
    uint bits = uint(int(seed)) * 747796405u + 2891336453u;
    bits = ((bits >> ((bits >> 28u) + 4u)) ^ bits) * 277803737u;
    return float(((bits >> 22u) ^ bits) >> 8u) / 16777216.0;
}

vec3 hash3(float seed) {
    return vec3(hash(3.0 * seed), hash(3.0 * seed + 1.0), hash(3.0 * seed + 2.0));
}

// Transforms `world` to clip space. The far plane is at infinity, since the ground is unbounded.
vec4 project(vec3 world) {
    vec3 offset = world - eye;
    float depth = dot(offset, forward);
    vec2 tangent = vec2(dot(offset, right) * zoom_x, dot(offset, up) * zoom_y);
    return vec4(tangent + shift * depth, depth - 2.0 * near, depth);
}

vec4 offset_by_pixels(vec4 clip, vec2 pixels) {
    return vec4(clip.xy + pixels * pixel_size * vec2(zoom_x, zoom_y) * clip.w, clip.zw);
}

// Returns the size of a window pixel at the position `world` [m].
float get_pixel_size(vec3 world) {
    return pixel_size * abs(dot(world - eye, forward));
}

// Rotates `local` by the traverse angle, from machine axes to world axes.
vec3 rotate_to_world(vec3 local) {
    return vec3(local.x * constants.aim_cos - local.z * constants.aim_sin, local.y,
                local.x * constants.aim_sin + local.z * constants.aim_cos);
}

// Rotates `local` by `angle` [rad] from +y toward +x, the machine's sign convention.
vec3 rotate_in_plane(vec3 local, float angle) {
    float s = sin(angle), c = cos(angle);
    return vec3(local.x * c + local.y * s, local.y * c - local.x * s, local.z);
}

// Returns the axle's displacement in the throwing plane, from the pose of the weight that it carries.
vec2 get_axle_offset() {
    vec2 hinge = frame.weight.xy + linkage.link_length * vec2(sin(frame.weight.z), cos(frame.weight.z));
    vec2 axle = hinge - linkage.short_arm * vec2(sin(frame.beam_angle), cos(frame.beam_angle));
    return vec2(axle.x, axle.y - constants.axle_height) * step(vec2(0.5, 1.5), vec2(linkage.motion));
}

// Returns an orthonormal basis whose third column is `normal`.
mat3 make_tangent_basis(vec3 normal) {
    vec3 tangent = normalize(cross(abs(normal.y) > 0.95 ? vec3(1, 0, 0) : vec3(0, 1, 0), normal));
    return mat3(tangent, cross(normal, tangent), normal);
}

bool is_flying() {
    return constants.shot > 0.0 && constants.release_time >= 0.0 && frame.time > constants.release_time;
}

float get_time_since_impact() {
    return frame.time - constants.end_time;
}

vec3 get_stone_centre() {
    return frame.stone + vec3(0.0, frame.stone_lift, 0.0);
}

// Returns the factor that keeps a flying projectile's radius at 4.5 pixels or more; 0 once a pumpkin has burst.
float get_stone_scale() {
    if (setting.projectile == PROJECTILE_PUMPKIN && constants.hit > 0.0 && is_flying() && get_time_since_impact() > 0.02) return 0.0;
    float min_radius = is_flying() ? 4.5 * get_pixel_size(get_stone_centre()) * smooth_ramp(0.5, 0.0, get_time_since_impact()) : 0.0;
    return max(1.0, min_radius / constants.stone_radius);
}

// One array texture of 2048², the largest that OpenGL ES 3.0 guarantees, holds both shadow maps:
// the city's, drawn once, is layer 0, and the machine's is the lower left quarter of layer 1. The
// project_*_shadow functions return a position in a map, in −1…1.
vec3 transform_to_light(vec3 offset) {
    return vec3(dot(offset, SUN_RIGHT), dot(offset, SUN_UP), -dot(offset, SUN));
}

vec3 project_city_shadow(vec3 world) {
    return transform_to_light(world - vec3(300, 30, 0)) / vec3(430, 240, 700);
}

vec3 project_machine_shadow(vec3 world) {
    return transform_to_light(world / constants.reach - vec3(0, 0.3, 0)) / vec3(0.8, 0.8, 4.0);
}

// The albedo is multiplied by `sunlit` or `shaded`, and then `haze` is added.
struct Light {
    vec3 sunlit, shaded, haze;
};

vec3 tone_map(vec3 radiance) {
    return sqrt(1.25 * radiance / (1.0 + 0.25 * radiance));
}

Light compute_light(vec3 world, vec3 normal, float gloss) {
    vec3 ambient = mix(vec3(0.22, 0.19, 0.15), vec3(0.29, 0.36, 0.50), 0.55 + 0.45 * normal.y);
    float specular = pow(max(dot(normal, normalize_or_zero(SUN - forward)), 0.0), 12.0);
    vec3 direct = vec3(1.42, 1.10, 0.70) * (max(dot(normal, SUN), 0.0) + 0.9 * gloss * specular);

    float scale = constants.is_flat > 0.5 ? 14.0 * constants.marker_spacing + 8.0 * length(eye) : 2300.0;
    scale = setting.site == SITE_INDOOR ? 1e6 : max(scale, 9.0 * setting.clearance);
    float transmittance = exp(-distance(world, eye) / (scale * (1.0 + max(world.y, 0.0) / 420.0)));
    vec3 haze = mix(HAZE, vec3(0.62, 0.71, 0.86), smoothstep(0.0, 260.0, world.y));
    return Light(tone_map(ambient + direct) * transmittance, tone_map(ambient) * transmittance, haze * (1.0 - transmittance));
}

#ifdef VERTEX
// Returns this vertex's corner, in −1…1, of the quad that a pass without a mesh draws.
vec2 get_quad_corner() {
    return vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
}

// Every scenery face has four vertices, so gl_VertexID modulo 4 identifies the corner.
vec2 get_face_corner() {
    int corner = gl_VertexID & 3;
    return vec2(corner == 1 || corner == 2, corner >= 2);
}

// Returns a corner of the line `from`–`to`, clipped at the near plane. `half_width` is in pixels.
vec4 get_line_vertex(vec3 from, vec3 to, float half_width) {
    vec4 start = project(from), end = project(to);
    float min_depth = 1.5 * near;
    if (max(start.w, end.w) < min_depth) return OFF_SCREEN;
    if (start.w < min_depth) start = mix(start, end, (min_depth - start.w) / (end.w - start.w));
    if (end.w < min_depth) end = mix(end, start, (min_depth - end.w) / (start.w - end.w));

    vec2 direction = normalize((end.xy / end.w - start.xy / start.w) / vec2(zoom_x, zoom_y) + 1e-9);
    vec2 corner = get_quad_corner();
    return offset_by_pixels(corner.x < 0.0 ? start : end, vec2(-direction.y, direction.x) * corner.y * half_width);
}
#endif

#ifdef FRAGMENT
// `coordinates` are s, t, the layer and the depth to compare.
float sample_shadow(vec4 coordinates) {
#if defined(FINE)
    const float texel = 1.0 / 2048.0;
    float sum = 0.0;
    for (int tap = 0; tap < 9; tap++) {
        sum += texture(shadows, coordinates + vec4(tap % 3 - 1, tap / 3 - 1, 0, 0) * texel);
    }
    return sum / 9.0;
#elif defined(MINIMAL)
    return 1.0;
#else
    return texture(shadows, coordinates);
#endif
}

bool is_inside_map(vec3 map_position) {
    return max(max(abs(map_position.x), abs(map_position.y)), abs(map_position.z)) < 0.99;
}

vec4 get_machine_texel(vec3 map_position) {
    return vec4(0.25 * map_position.xy + 0.25, 1.0, 0.5 * map_position.z + 0.5);
}

vec4 get_city_texel(vec3 map_position) {
    return vec4(0.5 * map_position.xy + 0.5, 0.0, 0.5 * map_position.z + 0.5);
}

// Returns 1 in sunlight and 0 in shadow, from the finest shadow map that contains the position.
float get_sun_visibility(vec3 machine_shadow_position, vec3 city_shadow_position) {
    bool is_near = is_inside_map(machine_shadow_position);
    float visibility = sample_shadow(is_near ? get_machine_texel(machine_shadow_position) : get_city_texel(city_shadow_position));
    return is_near || is_inside_map(city_shadow_position) ? visibility : 1.0;
}

// The texture stores half of each factor, which allows factors above 1.
vec3 sample_material(vec3 coordinates) {
    return 2.0 * texture(materials, coordinates, -0.4).rgb;
}

// Returns the bilinear sample of `channel` of the EARTH layer at mip `level`: see earth-atlas.glsl.
float sample_earth_atlas(int channel, vec2 uv, int level) {
    int size = MATERIAL_SIZE >> level;
    vec2 position = uv * float(size) - 0.5;
    vec2 cell = floor(position), weights = position - cell;
    ivec2 origin = ivec2(2 * (MATERIAL_SIZE - size), channel * MATERIAL_SIZE);
    vec4 corners = texelFetch(earth_atlas, origin + (ivec2(cell) & (size - 1)), 0);
    vec2 columns = mix(corners.xy, corners.zw, weights.y);
    return mix(columns.x, columns.y, weights.x);
}

// Returns 1 on lines `width` pixels wide at integer `value`, fading out as their spacing nears a pixel.
float get_grid_coverage(float value, float width) {
    float step_size = max(fwidth(value), 1e-7);
    float pixels = abs(fract(value + 0.5) - 0.5) / step_size;
    return clamp(0.5 * width + 0.5 - pixels, 0.0, 1.0) * clamp(1.3 - 3.5 * step_size, 0.0, 1.0);
}

// Returns the fraction of a pixel of size `pixel` that a stripe covers, whose centre is `offset` away.
float get_stripe_coverage(float offset, float half_width, float pixel) {
    return clamp(min((half_width - abs(offset)) / pixel + 0.5, 2.0 * half_width / pixel), 0.0, 1.0);
}

float get_edge_coverage(vec2 corner) {
    return max(get_grid_coverage(corner.x, 1.2), get_grid_coverage(corner.y, 1.2));
}

float get_segment_distance(vec2 point, vec2 from, vec2 to) {
    vec2 span = to - from;
    return length(point - from - span * clamp(dot(point - from, span) / dot(span, span), 0.0, 1.0));
}

// Shades a shape from its `signed_distance` [pixels], with a dark outline for contrast.
// Like every blended output, the result has premultiplied alpha.
vec4 shade_outlined(vec3 line_colour, float signed_distance) {
    float coverage = clamp(0.5 - signed_distance, 0.0, 1.0);
    return vec4(line_colour * coverage, max(coverage, 0.55 * clamp(1.7 - signed_distance, 0.0, 1.0)));
}
#endif
