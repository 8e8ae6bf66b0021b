#include "gl/renderer.h"

/// The layout of the shaders' `Scene` uniform block.
typedef struct scene_uniforms {
    vec3s eye;
    float near;
    vec3s right;
    float zoom_x;
    vec3s up;
    float zoom_y;
    vec3s forward;
    float pixel_angle;
    float shift[2], clock, shows_design;
    treb_frame frame;
    treb_shot_constants constants, design;
    treb_linkage linkage;
    treb_wire_setting setting;
} scene_uniforms;

static void set_capability(GLenum capability, bool is_enabled) {
    (is_enabled ? glEnable : glDisable)(capability);
}

static void run_pass(view_renderer *renderer, const cJSON *pass, const char *style_define,
                     const view_model *model) {
    const char *depth = treb_json_get_string(pass, "depth");
    // A program is not compiled until it has something to draw.
    if (view_geometry_is_pass_empty(&renderer->geometry, pass, &model->session)) return;
    if (!view_programs_use(&renderer->programs, treb_json_get_string(pass, "file"), style_define,
                           treb_json_get_string(pass, "define")))
        return;
    set_capability(GL_DEPTH_TEST, strcmp(depth, "off") != 0);
    set_capability(GL_BLEND, view_is_true(pass, "blend"));
    set_capability(GL_CULL_FACE, treb_json_get_member(pass, "group") ||
                                     treb_json_member_equals(pass, "each", "part") ||
                                     treb_json_member_equals(pass, "each", "assembly"));
    glDepthMask(depth[0] == '\0');
    view_geometry_draw(&renderer->geometry, pass, &model->session,
                       model->player.render_state.is_fired);
    // The flush lets a software renderer shade this pass while it transforms later ones.
    if (view_is_true(pass, "flush")) glFlush();
}

static const view_packet *get_displayed_model(const view_model *model) {
    return model->player.render_state.is_fired ? &model->session.frame_store.render_model
                                               : &model->session.design;
}

/// Returns whether the displayed shot moves any piece of a ruin, before or after its impact.
static bool has_moving_pieces(const view_renderer *renderer, const view_render_state *state) {
    const treb_assembly_record *assemblies = renderer->geometry.assemblies.records;
    for (uint32_t i = 0; state->is_fired && i < renderer->geometry.assemblies.count; i++) {
        if (assemblies[i].shot == state->constants.shot) return true;
    }
    return false;
}

static bool is_condition_met(const view_renderer *renderer, const char *condition,
                             const view_render_frame *frame) {
    const view_model *model = frame->model;
    const view_render_state *state = &model->player.render_state;
    const view_packet *shot = &model->session.frame_store.render_model;
    const treb_wire_setting setting = treb_wire_get_setting(&get_displayed_model(model)->message);
    const struct {
        const char *name;
        bool is_met;
    } conditions[] = {
        {"flat", state->constants.is_flat > 0.0F},
        {"city", state->constants.is_flat <= 0.0F},
        {"garden", setting.site == TREB_WIRE_SITE_GARDEN},
        {"indoor", setting.site == TREB_WIRE_SITE_INDOOR},
        {"outdoor", setting.site != TREB_WIRE_SITE_INDOOR},
        {"not_stone", setting.projectile != 0.0F},
        {"blueprint", model->is_blueprint},
        {"textured", !model->is_blueprint},
        {"paths", model->shows_paths},
        {"fired", state->is_fired},
        {"loaded", !state->is_fired},
        {"shot_at_site",
         shot->serial != 0 && treb_wire_get_setting(&shot->message).site == setting.site},
        {"landed", state->time_since_end > 0.0},
        {"collapsing", state->time_since_end > 0.0 && has_moving_pieces(renderer, state)},
        {"has_vegetation", frame->level.has_vegetation},
    };
    for (int i = 0; i < VIEW_COUNT(conditions); i++) {
        if (strcmp(conditions[i].name, condition) == 0) return conditions[i].is_met;
    }
    return false;
}

static void run_pass_list(view_renderer *renderer, const char *list_name, const char *style_define,
                          const view_render_frame *frame) {
    const cJSON *pass = NULL;
    cJSON_ArrayForEach (pass, treb_json_get_member(view_get_pipeline(), list_name)) {
        bool is_enabled = true;
        const cJSON *condition = NULL;
        cJSON_ArrayForEach (condition, treb_json_get_member(pass, "when")) {
            is_enabled = is_enabled && is_condition_met(renderer, condition->valuestring, frame);
        }
        if (is_enabled) run_pass(renderer, pass, style_define, frame->model);
    }
}

void view_renderer_init(view_renderer *renderer, const view_model *model, bool is_software) {
    *renderer = (view_renderer){.targets = view_targets_create(is_software),
                                .geometry = view_geometry_create()};
    GLuint uniform_buffer = 0;
    glGenBuffers(1, &uniform_buffer);
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, uniform_buffer);
    glBufferData(GL_UNIFORM_BUFFER, sizeof(scene_uniforms), &(scene_uniforms){0}, GL_DYNAMIC_DRAW);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glDepthFunc(GL_LEQUAL);
    glClearColor(0.80F, 0.83F, 0.86F, 1.0F);

    const cJSON *pass = view_get_item(view_get_pipeline(), "materials", 0);
    const GLuint program =
        view_programs_use(&renderer->programs, treb_json_get_string(pass, "file"), "", "");
    glBindVertexArray(renderer->geometry.vertex_array);
    for (int layer = 0; program && layer < VIEW_MATERIAL_LAYERS; layer++) {
        view_targets_begin_material(&renderer->targets, layer);
        glUniform1i(glGetUniformLocation(program, "layer"), layer);
        run_pass(renderer, pass, "", model);
    }
    view_targets_filter_materials(&renderer->targets, renderer->is_antialiased);
    view_targets_begin_earth_atlas(&renderer->targets);
    run_pass(renderer, view_get_item(view_get_pipeline(), "earth_atlas", 0), "", model);
}

static void upload_uniforms(const view_render_frame *frame) {
    const view_projection *projection = &frame->projection;
    const view_model *model = frame->model;
    const scene_uniforms uniforms = {
        .eye = projection->eye,
        .near = projection->near,
        .right = projection->right,
        .zoom_x = 2 * projection->focal_length / frame->width,
        .up = projection->up,
        .zoom_y = 2 * projection->focal_length / frame->height,
        .forward = projection->forward,
        .pixel_angle = 1 / projection->focal_length,
        .shift = {2 * projection->x / frame->width - 1, 1 - 2 * projection->y / frame->height},
        .clock = frame->clock,
        .shows_design = model->shows_paths ? 1.0F : 0.0F,
        .frame = model->player.render_state.frame,
        .constants = model->player.render_state.constants,
        .design = *view_packet_get_constants(&model->session.design),
        .linkage = treb_wire_get_linkage(&get_displayed_model(model)->message),
        .setting = treb_wire_get_setting(&get_displayed_model(model)->message),
    };
    glBufferSubData(GL_UNIFORM_BUFFER, 0, sizeof uniforms, &uniforms);
}

static void render_shadow_map(view_renderer *renderer, view_shadow_caster caster,
                              const view_render_frame *frame) {
    static const char *const list_names[] = {"city_shadow", "camp_shadow", "machine_shadow"};
    view_targets_begin_shadow(&renderer->targets, caster);
    run_pass_list(renderer, list_names[caster], "", frame);
    view_targets_end_shadow(&renderer->targets);
}

/// Returns a value that changes whenever the moving pieces need a new shadow map; −1 if none moves.
static int get_collapse_step(const view_renderer *renderer, const view_render_frame *frame) {
    const view_render_state *state = &frame->model->player.render_state;
    if (!frame->level.has_shadows || !has_moving_pieces(renderer, state)) return -1;
    const double rate =
        treb_json_get_number(treb_json_get_member(view_get_pipeline(), "collapse_shadow_rates"),
                             frame->level.is_antialiased ? "fine" : "other");
    return (int)ceil(rate * view_clamp(state->time_since_end, 0.0, 60.0));
}

static void update_city_shadow(view_renderer *renderer, const view_render_frame *frame) {
    const view_session *session = &frame->model->session;
    const bool is_new_scene = view_geometry_prepare(&renderer->geometry, session);
    const bool has_new_ruins = view_geometry_update_ruins(&renderer->geometry, session);
    const int step = get_collapse_step(renderer, frame);
    if (is_new_scene || has_new_ruins || step != renderer->city_shadow_step)
        render_shadow_map(renderer, VIEW_CASTER_CITY, frame);
    if (is_new_scene) renderer->shadow_model_serial = 0;
    renderer->city_shadow_step = step;
}

static bool is_machine_shadow_visible(const view_render_frame *frame) {
    if (frame->model->is_blueprint || !frame->level.has_shadows) return false;
    const cJSON *bounds = treb_json_get_member(view_get_pipeline(), "machine_shadow_bounds");
    const float reach = frame->model->player.render_state.constants.reach;
    return view_is_box_in_frustum(
        &frame->projection, frame->width, frame->height,
        glms_vec3_scale(view_read_vec3(cJSON_GetArrayItem(bounds, 0)), reach),
        glms_vec3_scale(view_read_vec3(cJSON_GetArrayItem(bounds, 1)), reach));
}

static void update_machine_shadow(view_renderer *renderer, const view_render_frame *frame) {
    const view_model *model = frame->model;
    const view_render_state *state = &model->player.render_state;
    const unsigned serial = get_displayed_model(model)->serial;
    const bool is_new_model = serial != renderer->shadow_model_serial;
    if (is_new_model) render_shadow_map(renderer, VIEW_CASTER_CAMP, frame);
    if (is_new_model || state->frame.time != renderer->shadow_frame_time)
        render_shadow_map(renderer, VIEW_CASTER_MACHINE, frame);
    renderer->shadow_model_serial = serial;
    renderer->shadow_frame_time = state->frame.time;
}

/// Clears the depth under `frame->occluders` to 0, so that the depth test skips those pixels.
static void mask_occluded_areas(const view_render_frame *frame, float pixel_scale) {
    glEnable(GL_SCISSOR_TEST);
    for (int i = 0; i < frame->occluder_count; i++) {
        const view_rect rect = frame->occluders[i];
        glScissor((int)(rect.x * pixel_scale) + 2,
                  (int)((frame->height - rect.y - rect.height) * pixel_scale) + 2,
                  (int)fmaxf(rect.width * pixel_scale - 4, 0),
                  (int)fmaxf(rect.height * pixel_scale - 4, 0));
        glClearBufferfv(GL_DEPTH, 0, (const GLfloat[]){0.0F});
    }
    glDisable(GL_SCISSOR_TEST);
}

void view_renderer_draw(view_renderer *renderer, const view_render_frame *frame) {
    const view_quality_level *level = &frame->level;
    if (level->is_antialiased != renderer->is_antialiased)
        view_targets_filter_materials(&renderer->targets, level->is_antialiased);
    renderer->is_antialiased = level->is_antialiased;
    renderer->geometry.projection = frame->projection;
    renderer->geometry.width = frame->width;
    renderer->geometry.height = frame->height;
    upload_uniforms(frame);
    update_city_shadow(renderer, frame);
    if (is_machine_shadow_visible(frame)) update_machine_shadow(renderer, frame);

    const float max_scale =
        (float)renderer->targets.max_framebuffer_size / fmaxf(frame->width, frame->height);
    const float pixel_scale = fminf(frame->scale * level->scale, max_scale);
    const view_frame_size size = {
        .width = (int)lroundf(frame->width * pixel_scale),
        .height = (int)lroundf(frame->height * pixel_scale),
        .window_width = (int)lroundf(frame->width * frame->scale),
        .window_height = (int)lroundf(frame->height * frame->scale),
        .is_antialiased = level->is_antialiased,
    };
    view_targets_begin_frame(&renderer->targets, size);
    mask_occluded_areas(frame, pixel_scale);
    run_pass_list(renderer, "main", frame->model->is_blueprint ? "BLUEPRINT" : level->define,
                  frame);
    view_targets_end_frame(&renderer->targets, size);
}

void view_renderer_clear(void) {
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glClear(GL_COLOR_BUFFER_BIT);
}
