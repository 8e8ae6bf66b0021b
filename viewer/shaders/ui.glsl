// The native viewer's panels: rectangles, discs, strokes, and glyphs copied pixel for pixel from an atlas.
VARYING vec2 texel;
VARYING vec2 offset;     // From a disc's centre, or along and across a stroke from its midpoint [pixels].
flat VARYING vec2 extent; // Half the length of a stroke, and its radius or a disc's [pixels].
flat VARYING vec4 quad_colour;

#ifdef VERTEX
uniform vec2 window;                  // [pixels]
layout(location = 0) in vec4 bounds;   // Left, top, right and bottom, or a stroke's two ends [pixels].
layout(location = 1) in vec2 atlas_position;  // Top left texel; −1 for a fill, −2 a disc, −3 a stroke.
layout(location = 2) in vec4 vertex_colour;

void main() {
    vec2 position = mix(bounds.xy, bounds.zw, 0.5 + 0.5 * get_quad_corner());
    texel = atlas_position.x < 0.0 ? vec2(0.5) : atlas_position + position - bounds.xy;
    offset = vec2(0.0);
    extent = vec2(0.0, 1.0);
    if (atlas_position.x < -2.5) {
        vec2 direction = normalize(bounds.zw - bounds.xy + vec2(1e-3, 0.0));
        extent = vec2(distance(bounds.xy, bounds.zw) / 2.0, atlas_position.y + 0.2);
        offset = get_quad_corner() * (vec2(extent.x, 0.0) + extent.y + 1.0);
        position = (bounds.xy + bounds.zw) / 2.0 + offset.x * direction + offset.y * vec2(-direction.y, direction.x);
    } else if (atlas_position.x < -1.5) {
        extent.y = (bounds.z - bounds.x) / 2.0;
        offset = position - bounds.xy - vec2(extent.y, extent.y - atlas_position.y); // Clipping moves atlas_position.y.
    }
    quad_colour = vertex_colour / 255.0;
    gl_Position = vec4((2.0 * position / window - 1.0) * vec2(1, -1), 0.0, 1.0);
}
#else
uniform sampler2D glyphs; // Texel (0, 0) is opaque.

void main() {
    float axis_distance = length(vec2(max(abs(offset.x) - extent.x, 0.0), offset.y));
    float coverage = texelFetch(glyphs, ivec2(texel), 0).r * clamp(extent.y + 0.3 - axis_distance, 0.0, 1.0);
    colour = vec4(quad_colour.rgb, 1.0) * quad_colour.a * coverage;
}
#endif
