// Grass tufts, of four blades each, on the level ground around the machine except on mud.
VARYING vec3 tint;

#ifdef VERTEX
void main() {
    vec3 tuft = hash3(float(gl_InstanceID / 4));
    vec3 blade = hash3(float(gl_InstanceID) + 9000.0);
    float radius = 7.0 + 36.0 * tuft.x * tuft.x;
    vec3 root = vec3(radius * cos(2.0 * PI * tuft.y), 0.0, radius * sin(2.0 * PI * tuft.y));
    float patches = textureLod(materials, vec3(root.xz / 61.0, EARTH), 0.0).g;
    float height = (0.22 + 0.3 * blade.y) * smooth_ramp(0.5, 0.42, patches);

    vec2 corner = get_quad_corner();
    float height_fraction = 0.5 + 0.5 * corner.y;
    vec3 lean = vec3(blade.x - 0.5, 0.0, blade.z - 0.5);
    vec3 sway = vec3(0.1 + 0.02 * constants.wind.x, 0.0, 0.02 * constants.wind.y) * (1.0 + sin(2.0 * clock + root.x));
    vec3 world = root + 0.25 * lean + right * corner.x * 0.11 * height * (1.0 - height_fraction) +
                 (vec3(0, 1, 0) + 1.3 * lean + sway) * height * height_fraction;
    gl_Position = project(world);

    Light light = compute_light(world, vec3(0, 1, 0), 0.0);
    tint = mix(vec3(0.27, 0.36, 0.15), vec3(0.56 + 0.15 * tuft.z, 0.64, 0.28), height_fraction) * light.sunlit + light.haze;
}
#else
void main() {
    colour = vec4(tint, 1.0);
}
#endif
