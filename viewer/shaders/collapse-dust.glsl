// The clouds that falling pieces raise, one for each treb_dust_record of proto/wire.h.
VARYING vec2 local_position;
flat VARYING vec4 tint;
flat VARYING vec2 pattern_offset;

#ifdef VERTEX
layout(location = 4) in vec4 bounds;     // w: radius.
layout(location = 5) in vec4 appearance; // The colour, and the delay after the impact.
layout(location = 6) in vec4 event;      // Shot, opacity and record kind.

const float RECORD_DUST = 11.0;
const float END_TIME = 5.9; // Just before the last frame of a collapse [s].

void main() {
    vec3 random = hash3(64.0 * (bounds.x + 3.0 * bounds.z));
    float duration = min(bounds.w * mix(0.45, 0.7, random.x), (bounds.w > 3.0 ? END_TIME : 2.95) - appearance.w);
    float age = (get_time_since_impact() - appearance.w) / duration;
    float expansion = 1.0 - exp(-4.5 * clamp(age, 0.0, 1.0));
    vec3 drift = vec3(-0.9 * random.y, 0.35, 1.4 * random.z - 0.7) * expansion + vec3(0.04 * constants.wind.x, 0.45, 0.04 * constants.wind.y) * age;
    vec3 centre = bounds.xyz + bounds.w * drift;
    float radius = bounds.w * (0.25 + mix(0.55, 0.9, random.y) * expansion);

    tint = vec4(appearance.rgb * mix(0.88, 1.06, random.z), event.y * smoothstep(0.0, 0.06, age) * smooth_ramp(1.0, 0.15, age));
    pattern_offset = random.xy + 0.05 * age;
    local_position = get_quad_corner();
    vec3 world = centre + (right * local_position.x + up * local_position.y) * radius;
    bool is_visible = event.z == RECORD_DUST && event.x == constants.shot && duration > 0.0 && age > 0.0 && age < 1.0;
    gl_Position = is_visible ? project(mix(world, eye, min(radius / distance(centre, eye), 0.5))) : OFF_SCREEN;
}
#else
void main() {
    float billow = sample_earth_atlas(BILLOWS, 0.17 * local_position + pattern_offset, 0);
    float radius = length(local_position);
    float density = smooth_ramp(0.95, 0.25, radius + 1.2 * (0.5 - billow)) * smooth_ramp(1.0, 0.8, radius);
    colour = vec4(tint.rgb * (0.7 + 0.17 * local_position.y + 0.5 * billow), 1.0) * tint.a * density;
}
#endif
