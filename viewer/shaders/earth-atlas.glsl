// Generates earth_atlas from the EARTH layer. A texel holds the four corners of one bilinear cell, so
// that a shader filters with one fetch, which takes llvmpipe a third of the time of a filtered one.
// Mip level n is 256 >> n texels wide and starts at x = 512 - (512 >> n). Channel c starts at y = 256 c.
#ifdef VERTEX
void main() {
    gl_Position = vec4(get_quad_corner(), 0.0, 1.0);
}
#else
float fetch_pattern(ivec2 texel, int level) {
    vec4 patterns = texelFetch(materials, ivec3(texel & ((MATERIAL_SIZE >> level) - 1), int(EARTH)), level);
    return patterns[int(gl_FragCoord.y) / MATERIAL_SIZE];
}

void main() {
    // The offset of every level is a multiple of its size, so fetch_pattern() masks it out.
    ivec2 texel = ivec2(gl_FragCoord.xy);
    float width = float(2 * MATERIAL_SIZE);
    int level = min(int(log2(width / (width - gl_FragCoord.x))), MAX_MIP_LEVEL);
    colour = vec4(fetch_pattern(texel, level), fetch_pattern(texel + ivec2(1, 0), level),
                  fetch_pattern(texel + ivec2(0, 1), level), fetch_pattern(texel + 1, level));
}
#endif
