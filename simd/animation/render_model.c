#include "animation/render_model.h"

#include "animation/audio_cues.h"
#include "animation/static_cameras.h"
#include "world/crater.h"
#include "world/enclosure.h"
#include "world/machine/dimensions.h"
#include "world/machine/parts.h"
#include "world/setting.h"

#include <assert.h>
#include <string.h>

static_assert(sizeof(treb_part) == TREB_PART_SIZE, "treb_part is the wire layout");
static_assert(TREB_MODEL_PARTS + TREB_PART_SHAPE_COUNT == TREB_MODEL_SECTION_COUNT,
              "one section per shape");
static_assert((int)TREB_SITE_GARDEN == (int)TREB_WIRE_SITE_GARDEN &&
                  (int)TREB_SITE_INDOOR == (int)TREB_WIRE_SITE_INDOOR,
              "treb_site has the wire values");

void treb_append_render_model(const treb_buffer *model, const treb_machine *machine,
                              treb_unit_system units, treb_buffer *out) {
    const size_t start = out->size;
    treb_wire_message message;
    treb_buffer_append(out, model->data, model->size);
    out->failed =
        out->failed || model->failed || !treb_wire_decode(model->data, model->size, &message);
    if (out->failed) return;

    const treb_shot_constants *constants = message.sections[TREB_MODEL_CONSTANTS].records;
    const float spacing = (float)treb_get_marker_spacing(machine, units);
    memcpy(&out->data[start] + ((const char *)&constants->marker_spacing - model->data), &spacing,
           sizeof spacing);
}

static treb_shot_constants make_constants(const treb_recording *shot, uint32_t id) {
    const treb_machine *machine = &shot->machine;
    const treb_config *config = &machine->config;
    const treb_result *result = &shot->result;
    const treb_part_dimensions sizes = treb_get_part_dimensions(machine);
    const treb_sincos wind = treb_sincos_degrees(config->wind_direction);
    treb_shot_constants constants = {
        .aim_sin = (float)machine->aim.sin,
        .aim_cos = (float)machine->aim.cos,
        .axle_height = (float)config->axle_height,
        .long_arm = (float)config->long_arm,
        .winch = {(float)sizes.winch_pivot.x, (float)sizes.winch_pivot.y},
        .trigger = {(float)sizes.trigger_pivot.x, (float)sizes.trigger_pivot.y},
        .end_time = (float)result->end_time,
        .hit = (float)result->hit,
        .stone_radius = (float)sizes.stone_radius,
        .release_time = isnan(result->release_time) ? -1.0F : (float)result->release_time,
        .is_flat = config->field == TREB_FIELD_FLAT ? 1.0F : 0.0F,
        .wind = {(float)(config->wind_speed * wind.cos), (float)(config->wind_speed * wind.sin)},
        .reach = (float)(config->axle_height + config->long_arm + config->sling_length),
        .weight = (float)(config->counterweight_mass * config->gravity),
        .shot = (float)id,
        .crater_radius = (float)treb_get_crater_radius(shot),
        .is_outcome_ok = result->outcome == TREB_OUTCOME_OK ? 1.0F : 0.0F,
        .gravity = (float)config->gravity,
        .machine_view = id > 0 ? treb_make_launch_view(machine) : treb_make_loaded_view(machine),
        .release_view = treb_make_release_view(shot),
    };
    treb_pack_vec3(constants.impact, result->impact_point);
    treb_pack_vec3(constants.impact_normal, result->impact_normal);
    return constants;
}

/// Inserts the treb_wire_setting of `machine` in `parts`, as the first cylinder.
static void insert_setting(const treb_machine *machine, treb_parts *parts) {
    const treb_setting setting = treb_get_setting(&machine->config);
    const treb_enclosure enclosure = treb_get_enclosure(machine);
    const int index = parts->shape_counts[TREB_PART_BOX];
    assert(parts->count < TREB_MAX_PARTS);
    memmove(&parts->items[index + 1], &parts->items[index],
            (size_t)(parts->count++ - index) * sizeof(treb_part));
    parts->shape_counts[TREB_PART_CYLINDER]++;
    parts->items[index] = (treb_part){
        .centre = {(float)setting.site, (float)setting.projectile, (float)enclosure.left_clearance},
        .extra = (float)enclosure.clearance,
        .shape = TREB_PART_CYLINDER,
        .tag = TREB_PART_TAG_SETTING,
    };
}

/// Encodes `message`, whose header and frames are set. If `view_path` is not NULL, the wide view is
/// fitted to `view_path`, and the path of `shot` is omitted.
static void encode_model(const treb_world *world, const treb_recording *shot,
                         const treb_path *view_path, treb_wire_message message, treb_buffer *out) {
    const treb_path path = view_path ? (treb_path){0} : treb_make_path(shot);
    treb_collision_query query = treb_make_floor_query(world, &shot->machine.config);
    treb_shot_constants constants = make_constants(shot, message.shot);
    if (!view_path) view_path = &path;
    constants.wide_view =
        treb_make_wide_view(&query, &shot->machine, view_path->points, view_path->count);
    message.sections[TREB_MODEL_CONSTANTS] = (treb_wire_section){&constants, 1};
    message.sections[TREB_MODEL_PATH] = (treb_wire_section){path.points, (uint32_t)path.count};

    treb_parts parts;
    treb_parts_build(&shot->machine, &shot->result, &parts);
    insert_setting(&shot->machine, &parts);
    const treb_part *next = parts.items;
    for (int shape = 0; shape < TREB_PART_SHAPE_COUNT; shape++) {
        const int count = parts.shape_counts[shape];
        message.sections[TREB_MODEL_PARTS + shape] = (treb_wire_section){next, (uint32_t)count};
        next += count;
    }
    treb_box_records boxes;
    treb_append_audio_cues(shot, &message, &boxes);
    treb_wire_encode(&message, out);
}

static void encode_design(const treb_world *world, const treb_recording *prediction,
                          const treb_path *view_path, treb_buffer *out) {
    treb_frame reload_frames[TREB_RELOAD_FRAMES];
    treb_animate_reload(prediction, reload_frames);
    treb_wire_message message = {.kind = TREB_WIRE_DESIGN};
    message.sections[TREB_MODEL_FRAMES] = (treb_wire_section){reload_frames, TREB_RELOAD_FRAMES};
    encode_model(world, prediction, view_path, message, out);
}

void treb_encode_design(const treb_world *world, const treb_recording *prediction,
                        treb_buffer *out) {
    encode_design(world, prediction, NULL, out);
}

/// Returns `shot` with only its first tick and an empty result. Borrows `shot->ticks`.
static treb_recording redact_recording(const treb_recording *shot) {
    treb_recording start = {.machine = shot->machine, .ticks = shot->ticks, .tick_count = 1};
    start.result = treb_make_empty_result();
    start.result.end_time = 0.0;
    return start;
}

void treb_encode_redacted_shot(const treb_world *world, const treb_recording *shot, uint32_t id,
                               treb_animation animation, double nominal_range, bool is_released,
                               treb_buffer *out) {
    treb_recording redacted = redact_recording(shot);
    const treb_path view_path = treb_make_nominal_path(&shot->machine, nominal_range);
    treb_frame first = animation.frames[0];
    first.phase = TREB_PHASE_FALLING; // Even if the shot has only one tick.
    redacted.result.end_time = (double)TREB_MAX_FRAMES / TREB_FRAME_RATE;
    if (is_released) {
        redacted.result.release_time = shot->result.release_time;
        redacted.release_tick = shot->release_tick;
    }
    treb_wire_message message = {.kind = TREB_WIRE_SHOT, .shot = id, .first = TREB_MAX_FRAMES};
    message.sections[TREB_MODEL_FRAMES] = (treb_wire_section){&first, 1};
    encode_model(world, &redacted, &view_path, message, out);
}

void treb_encode_redacted_design(const treb_world *world, const treb_recording *prediction,
                                 double nominal_range, treb_buffer *out) {
    const treb_recording start = redact_recording(prediction);
    const treb_path view_path = treb_make_nominal_path(&start.machine, nominal_range);
    encode_design(world, &start, &view_path, out);
}

void treb_encode_shot(const treb_world *world, const treb_recording *shot, uint32_t id,
                      treb_animation animation, treb_buffer *out) {
    treb_wire_message message = {
        .kind = TREB_WIRE_SHOT, .shot = id, .first = (uint32_t)animation.count};
    message.sections[TREB_MODEL_FRAMES] = (treb_wire_section){animation.frames, 1};
    encode_model(world, shot, NULL, message, out);
}
