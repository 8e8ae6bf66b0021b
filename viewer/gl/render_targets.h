// The render targets: material textures, shadow maps and the main framebuffer.
#pragma once

#include "gl/programs.h"

enum {
    VIEW_MATERIAL_LAYERS = 13
};

/// An offscreen framebuffer with colour and depth attachments.
typedef struct view_framebuffer {
    GLuint framebuffer, colour, depth;
    int width, height;
} view_framebuffer;

typedef enum view_shadow_caster {
    VIEW_CASTER_CITY,
    VIEW_CASTER_CAMP,    ///< Static geometry, cached in a separate depth buffer.
    VIEW_CASTER_MACHINE, ///< Drawn over a copy of the camp's map, so redrawn after the camp.
    VIEW_CASTER_COUNT
} view_shadow_caster;

typedef struct view_render_targets {
    GLuint materials, material_framebuffer;
    GLuint shadows;
    GLuint shadow_framebuffers[VIEW_CASTER_COUNT];
    view_framebuffer multisampled, resolved;
    GLint max_framebuffer_size; ///< OpenGL ES 3.0 guarantees only 2048 [px].
    bool has_anisotropic_filter;
} view_render_targets;

view_render_targets view_targets_create(bool is_software);

void view_targets_begin_material(const view_render_targets *targets, int layer);

/// Generates mipmaps. Call after drawing the last layer, and when `is_antialiased` changes.
void view_targets_filter_materials(const view_render_targets *targets, bool is_antialiased);

/// Creates the texture that earth-atlas.glsl fills, and binds it as the render target.
void view_targets_begin_earth_atlas(const view_render_targets *targets);

void view_targets_begin_shadow(const view_render_targets *targets, view_shadow_caster caster);
void view_targets_end_shadow(const view_render_targets *targets);

/// The sizes of the render target and of the window [px].
typedef struct view_frame_size {
    int width, height;
    int window_width, window_height;
    bool is_antialiased;
} view_frame_size;

void view_targets_begin_frame(view_render_targets *targets, view_frame_size size);

/// Blits the frame to the window, and binds the default framebuffer.
void view_targets_end_frame(view_render_targets *targets, view_frame_size size);
