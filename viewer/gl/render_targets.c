#include "gl/render_targets.h"

// common.glsl expects these sizes, with the city's map in layer 0 and the machine's in layer 1.
enum {
    MATERIAL_SIZE = 256,
    CITY_SHADOW_SIZE = 2048,
    MACHINE_SHADOW_SIZE = 1024,
    SHADOW_LAYERS = 2,
    SAMPLE_COUNT = 4
};

static void attach_renderbuffer(GLuint *buffer, GLenum attachment, GLenum format, int samples,
                                view_frame_size size) {
    if (!*buffer) glGenRenderbuffers(1, buffer);
    glBindRenderbuffer(GL_RENDERBUFFER, *buffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, size.width, size.height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, *buffer);
}

/// Creates and binds a framebuffer with no colour attachment.
static GLuint create_depth_framebuffer(void) {
    GLuint framebuffer = 0;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glDrawBuffers(1, (const GLenum[]){GL_NONE});
    glReadBuffer(GL_NONE);
    return framebuffer;
}

static void create_shadows(view_render_targets *targets) {
    glGenTextures(1, &targets->shadows);
    view_targets_end_shadow(targets);
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_DEPTH_COMPONENT16, CITY_SHADOW_SIZE, CITY_SHADOW_SIZE,
                 SHADOW_LAYERS, 0, GL_DEPTH_COMPONENT, GL_UNSIGNED_SHORT, NULL);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    targets->shadow_framebuffers[VIEW_CASTER_CITY] = create_depth_framebuffer();
    glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, targets->shadows, 0, 0);
    targets->shadow_framebuffers[VIEW_CASTER_MACHINE] = create_depth_framebuffer();
    glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, targets->shadows, 0, 1);

    GLuint camp = 0;
    targets->shadow_framebuffers[VIEW_CASTER_CAMP] = create_depth_framebuffer();
    attach_renderbuffer(
        &camp, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT16, 0,
        (view_frame_size){.width = MACHINE_SHADOW_SIZE, .height = MACHINE_SHADOW_SIZE});
}

view_render_targets view_targets_create(bool is_software) {
    // llvmpipe's anisotropic filter can take minutes on ground that extends to the horizon.
    view_render_targets targets = {.has_anisotropic_filter =
                                       !is_software &&
                                       epoxy_has_gl_extension("GL_EXT_texture_filter_anisotropic")};
    glGetIntegerv(GL_MAX_RENDERBUFFER_SIZE, &targets.max_framebuffer_size);
    glGenTextures(1, &targets.materials);
    glActiveTexture(GL_TEXTURE0 + VIEW_MATERIALS_UNIT);
    glBindTexture(GL_TEXTURE_2D_ARRAY, targets.materials);
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_RGBA8, MATERIAL_SIZE, MATERIAL_SIZE,
                 VIEW_MATERIAL_LAYERS, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    glGenFramebuffers(1, &targets.material_framebuffer);
    create_shadows(&targets);
    return targets;
}

void view_targets_begin_material(const view_render_targets *targets, int layer) {
    glBindFramebuffer(GL_FRAMEBUFFER, targets->material_framebuffer);
    glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, targets->materials, 0, layer);
    glViewport(0, 0, MATERIAL_SIZE, MATERIAL_SIZE);
}

void view_targets_filter_materials(const view_render_targets *targets, bool is_antialiased) {
    glActiveTexture(GL_TEXTURE0 + VIEW_MATERIALS_UNIT);
    glGenerateMipmap(GL_TEXTURE_2D_ARRAY);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER,
                    is_antialiased ? GL_LINEAR_MIPMAP_LINEAR : GL_LINEAR_MIPMAP_NEAREST);
    if (targets->has_anisotropic_filter) {
        glTexParameterf(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAX_ANISOTROPY_EXT,
                        is_antialiased ? 8.0F : 1.0F);
    }
}

void view_targets_begin_earth_atlas(const view_render_targets *targets) {
    const int width = 2 * MATERIAL_SIZE;
    const int height = 4 * MATERIAL_SIZE;
    GLuint atlas = 0;
    glGenTextures(1, &atlas);
    glActiveTexture(GL_TEXTURE0 + VIEW_EARTH_ATLAS_UNIT);
    glBindTexture(GL_TEXTURE_2D, atlas);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, targets->material_framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, atlas, 0);
    glViewport(0, 0, width, height);
}

void view_targets_begin_shadow(const view_render_targets *targets, view_shadow_caster caster) {
    const int size = caster == VIEW_CASTER_CITY ? CITY_SHADOW_SIZE : MACHINE_SHADOW_SIZE;
    glActiveTexture(GL_TEXTURE0 + VIEW_SHADOWS_UNIT);
    glBindTexture(GL_TEXTURE_2D_ARRAY, 0); // Avoids a feedback loop.
    glBindFramebuffer(GL_FRAMEBUFFER, targets->shadow_framebuffers[caster]);
    glViewport(0, 0, size, size);
    glDepthMask(GL_TRUE);
    if (caster == VIEW_CASTER_MACHINE) {
        glBindFramebuffer(GL_READ_FRAMEBUFFER, targets->shadow_framebuffers[VIEW_CASTER_CAMP]);
        glBlitFramebuffer(0, 0, size, size, 0, 0, size, size, GL_DEPTH_BUFFER_BIT, GL_NEAREST);
    } else {
        glClear(GL_DEPTH_BUFFER_BIT);
    }
}

void view_targets_end_shadow(const view_render_targets *targets) {
    glActiveTexture(GL_TEXTURE0 + VIEW_SHADOWS_UNIT);
    glBindTexture(GL_TEXTURE_2D_ARRAY, targets->shadows);
}

static void bind_framebuffer(view_framebuffer *target, int samples, view_frame_size size) {
    if (!target->framebuffer) glGenFramebuffers(1, &target->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    if (target->width == size.width && target->height == size.height) return;
    attach_renderbuffer(&target->colour, GL_COLOR_ATTACHMENT0, GL_RGBA8, samples, size);
    attach_renderbuffer(&target->depth, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, samples, size);
    target->width = size.width;
    target->height = size.height;
}

static bool is_direct_to_window(view_frame_size size) {
    return !size.is_antialiased && size.width == size.window_width &&
           size.height == size.window_height;
}

void view_targets_begin_frame(view_render_targets *targets, view_frame_size size) {
    if (is_direct_to_window(size)) {
        glBindFramebuffer(GL_FRAMEBUFFER, 0);
    } else {
        bind_framebuffer(size.is_antialiased ? &targets->multisampled : &targets->resolved,
                         size.is_antialiased ? SAMPLE_COUNT : 0, size);
    }
    glViewport(0, 0, size.width, size.height);
    glDepthMask(GL_TRUE);
    glClear(GL_DEPTH_BUFFER_BIT); // The sky pass covers the colour buffer.
}

void view_targets_end_frame(view_render_targets *targets, view_frame_size size) {
    if (is_direct_to_window(size)) return;
    if (size.is_antialiased) { // OpenGL ES cannot resolve samples into another format.
        bind_framebuffer(&targets->resolved, 0, size);
        glBindFramebuffer(GL_READ_FRAMEBUFFER, targets->multisampled.framebuffer);
        glBlitFramebuffer(0, 0, size.width, size.height, 0, 0, size.width, size.height,
                          GL_COLOR_BUFFER_BIT, GL_NEAREST);
    }
    glBindFramebuffer(GL_READ_FRAMEBUFFER, targets->resolved.framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    glBlitFramebuffer(0, 0, size.width, size.height, 0, 0, size.window_width, size.window_height,
                      GL_COLOR_BUFFER_BIT, GL_LINEAR);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
}
