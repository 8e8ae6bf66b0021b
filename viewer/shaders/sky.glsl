// The sky, drawn at the far plane after all opaque geometry.
VARYING vec3 ray;

#ifdef VERTEX
// Returns a clip-space y below which the ground covers the sky. The horizon dips as the eye rises.
float get_horizon_clip_y() {
    float rim = 80000.0 * (constants.is_flat > 0.5 ? constants.marker_spacing / 50.0 : 1.0);
    float dip = 0.02 + 2.0 * abs(eye.y) / max(rim - length(eye.xz), 1e-3);
    return shift.y - zoom_y * (forward.y + dip) / max(up.y, 1e-3);
}

void main() {
    vec2 corner = get_quad_corner();
    corner.y = max(corner.y, min(get_horizon_clip_y(), 1.0));
    ray = forward + right * (corner.x - shift.x) / zoom_x + up * (corner.y - shift.y) / zoom_y;
    gl_Position = vec4(corner, 1.0, 1.0);
}
#elif defined(BLUEPRINT)
void main() {
    colour = vec4(BLUEPRINT_BACKGROUND, 1.0);
}
#else
void main() {
    vec3 direction = normalize(ray);
    float height = max(direction.y, 0.0);
    vec3 sky = mix(vec3(0.60, 0.75, 0.92), vec3(0.22, 0.44, 0.80), smoothstep(0.05, 0.65, height));
    vec3 glow = mix(vec3(0.95, 0.88, 0.78), vec3(1.0, 0.86, 0.62), max(dot(direction, SUN), 0.0));
    sky = mix(mix(HAZE, glow, smoothstep(0.0, 0.04, height)), sky, smoothstep(0.02, 0.24, height));

    vec2 cloud_uv = direction.xz / (height + 0.16) * 0.17 + vec2(0.13, 0.42 + 0.0008 * clock);
    vec4 cloud = textureLod(materials, vec3(cloud_uv, CLOUDS), 0.0);
    float coverage = smoothstep(0.52, 0.66, cloud.a) * smoothstep(0.03, 0.2, height);
    colour = vec4(mix(sky, cloud.rgb, 0.92 * coverage), 1.0);
}
#endif
