#include "animation/audio_cues.h"

#include "animation/audio_instruments.h"
#include "animation/frames.h"
#include "engine/text.h"
#include "world/machine/dimensions.h"
#include "world/ruins/collapse_times.h"
#include "world/setting.h"
#include "world/structures.h"

#include <string.h>

// The siege engine, for which the instruments are tuned.
static const double reference_arm = 9.0;      // [m]
static const double reference_diameter = 0.4; // [m]
static const double reference_energy = 1e5;   // Of the impact [J].
static const double reference_speed = 48.0;   // [m/s]
static const double reference_air_density = 1.225;

static const double ratchet_tooth_angle = 2.0 * TREB_PI / 8.0;
static const double min_bounce_speed = 0.25; // [m/s]
static const int max_bounce_count = 12;

typedef struct cue_list {
    const treb_recording *shot;
    treb_audio_cue *items;
    int count;
    /// For the machine's own cues. Both vary less than in reality, so that a desk model is audible.
    double machine_gain, machine_pitch;
    double creak_gain; ///< A further factor, since light timber hardly creaks.
} cue_list;

/// `time` is a loop's reference value. `pitch` is a frequency ratio.
static void add_cue(cue_list *list, treb_instrument instrument, double time, treb_vec3 position,
                    double gain, double pitch) {
    if (list->count == TREB_MAX_AUDIO_CUES) return;
    treb_audio_cue *cue = &list->items[list->count++];
    *cue = (treb_audio_cue){.time = (float)time,
                            .gain = (float)gain,
                            .tag = TREB_AUDIO_CUE_TAG,
                            .instrument = (uint8_t)instrument,
                            .detune = (int16_t)lround(1200.0 * log2(pitch))};
    treb_pack_vec3(cue->position, position);
}

/// `position` is in the frame's axes, and `gain` is the siege engine's.
static void add_machine_cue(cue_list *list, treb_instrument instrument, double time,
                            treb_vec3 position, double gain) {
    add_cue(list, instrument, time, treb_rotate_y(position, list->shot->machine.aim),
            gain * list->machine_gain, list->machine_pitch);
}

static void add_reload_cues(cue_list *list, const treb_frame *frames, int frame_count) {
    const treb_part_dimensions sizes = treb_get_part_dimensions(&list->shot->machine);
    const treb_vec3 winch = treb_rotate_y(sizes.winch_pivot, list->shot->machine.aim);
    const treb_frame *last = &frames[frame_count - 1];
    const double mean_power = treb_max(last->weight_potential, 1e-9) / -frames[0].time;
    add_machine_cue(list, TREB_INSTRUMENT_WINCH_CREAK, 2.0 * mean_power, sizes.winch_pivot,
                    0.2 * list->creak_gain);

    // The pawl falls as each tooth passes. The last tooth coincides with the trigger's engagement.
    int tooth = (int)lround(frames[0].winch_angle / ratchet_tooth_angle) - 1;
    for (const treb_frame *frame = frames; frame < last; frame++) {
        for (; tooth >= 0 && frame[1].winch_angle <= tooth * ratchet_tooth_angle; tooth--) {
            const double fraction = (frame->winch_angle - tooth * ratchet_tooth_angle) /
                                    (frame->winch_angle - frame[1].winch_angle);
            const double time = frame->time + fraction * (frame[1].time - frame->time);
            const double variation = (tooth * 3 % 8) / 7.0; // No two teeth of a turn are alike.
            add_cue(list, TREB_INSTRUMENT_RATCHET, time, winch,
                    (0.4 + 0.12 * variation) * list->machine_gain,
                    (0.97 + 0.06 * variation) * list->machine_pitch);
            if (tooth == 0)
                add_machine_cue(list, TREB_INSTRUMENT_TRIGGER, time, sizes.trigger_pivot, 0.35);
        }
    }
}

/// The references depend only on the config, so that they reveal nothing of a redacted shot.
static void add_launch_cues(cue_list *list) {
    const treb_recording *shot = list->shot;
    const treb_config *config = &shot->machine.config;
    const double time_scale = shot->machine.time_scale;
    const treb_vec3 axle = {0.0, config->axle_height, 0.0};
    const double static_moment = config->counterweight_mass * config->gravity * config->short_arm;
    const double speed = reference_speed * pow(config->long_arm / reference_arm, 0.25);
    const double air_gain = treb_min(config->air_density / reference_air_density, 1.0);

    add_machine_cue(list, TREB_INSTRUMENT_TRIGGER, 0.0,
                    treb_get_part_dimensions(&shot->machine).trigger_pivot, 0.7);
    add_machine_cue(list, TREB_INSTRUMENT_BEAM_CREAK, 3.0 * static_moment / time_scale, axle,
                    0.45 * list->creak_gain);
    add_machine_cue(list, TREB_INSTRUMENT_AXLE_CREAK, 3.0 / time_scale, axle,
                    0.16 * list->creak_gain);
    add_machine_cue(list, TREB_INSTRUMENT_WHIP, speed, axle, 0.7 * air_gain);
    add_machine_cue(list, TREB_INSTRUMENT_WIND, speed, axle, 0.22 * air_gain);
    if (isnan(shot->result.release_time)) return;
    const double level = treb_min(treb_length(shot->release_tick.velocity) / speed, 1.0);
    add_cue(list, TREB_INSTRUMENT_RELEASE, shot->result.release_time, shot->release_tick.position,
            0.5 * level * list->machine_gain, list->machine_pitch);
}

static treb_instrument get_surface_instrument(treb_hit hit, treb_site site) {
    if (hit == TREB_HIT_GROUND)
        return site == TREB_SITE_INDOOR ? TREB_INSTRUMENT_FLOOR : TREB_INSTRUMENT_EARTH;
    return hit == TREB_HIT_GATE || hit == TREB_HIT_TARGET ? TREB_INSTRUMENT_TIMBER
                                                          : TREB_INSTRUMENT_MASONRY;
}

/// Adds the cues of the projectile's contact with `hit`, whose gains sum to at most `gain`.
static void add_contact_cues(cue_list *list, treb_hit hit, double time, treb_vec3 position,
                             double gain) {
    const treb_config *config = &list->shot->machine.config;
    const treb_setting setting = treb_get_setting(config);
    const treb_instrument surface = get_surface_instrument(hit, setting.site);
    const double size_pitch =
        treb_clamp(pow(reference_diameter / config->projectile_diameter, 0.4), 0.7, 2.5);
    const double surface_pitch = surface == TREB_INSTRUMENT_FLOOR ? 1.0 : size_pitch;
    const bool is_soft = surface == TREB_INSTRUMENT_EARTH;

    if (setting.projectile == TREB_PROJECTILE_STONE) {
        add_cue(list, surface, time, position, gain, surface_pitch);
    } else if (setting.projectile == TREB_PROJECTILE_PUMPKIN) {
        add_cue(list, TREB_INSTRUMENT_PUMPKIN, time, position, 0.75 * gain, 0.8 * size_pitch);
        add_cue(list, surface, time, position, 0.25 * gain, surface_pitch);
    } else if (setting.projectile == TREB_PROJECTILE_TABLE_TENNIS_BALL && !is_soft) {
        add_cue(list, TREB_INSTRUMENT_HOLLOW_BALL, time, position, gain, 1.0);
    } else {
        add_cue(list, TREB_INSTRUMENT_SOLID_BALL, time, position, is_soft ? gain : 0.4 * gain,
                0.5 * size_pitch);
        if (!is_soft) add_cue(list, surface, time, position, 0.6 * gain, surface_pitch);
    }
}

static treb_vec3 get_drawn_stone(const treb_frame *frame) {
    return (treb_vec3){frame->stone[0], (double)frame->stone[1] + frame->stone_lift,
                       frame->stone[2]};
}

/// Adds a contact wherever the fall of the drawn stone is arrested after the impact of gain `gain`.
static void add_bounce_cues(cue_list *list, const treb_frame *frames, int frame_count,
                            double gain) {
    const double impact_speed = list->shot->result.impact_speed;
    int bounce_count = 0;
    for (int i = list->shot->tick_count + 2; i + 1 < frame_count; i++) {
        const treb_vec3 stone = get_drawn_stone(&frames[i]);
        const double fall_speed = (get_drawn_stone(&frames[i - 1]).y - stone.y) * TREB_FRAME_RATE;
        const double next_speed = (stone.y - get_drawn_stone(&frames[i + 1]).y) * TREB_FRAME_RATE;
        if (fall_speed < min_bounce_speed || next_speed > 0.9 * fall_speed) continue;
        // The fraction of the next tick that precedes the contact, if the rebound is as fast.
        const double fraction = treb_clamp(0.5 + 0.5 * next_speed / fall_speed, 0.0, 1.0);
        add_contact_cues(list, TREB_HIT_GROUND, frames[i].time + fraction / TREB_FRAME_RATE, stone,
                         gain * pow(treb_min(fall_speed / impact_speed, 1.0), 0.7));
        if (++bounce_count == max_bounce_count) return;
        i += 3;
    }
}

static void add_collapse_cues(cue_list *list, treb_structure structure) {
    static const struct {
        treb_structure structure;
        treb_instrument instrument;
        double delay; ///< After the impact [s].
        double gain, pitch;
    } cues[] = {
        {TREB_STRUCTURE_GATE, TREB_INSTRUMENT_TIMBER_COLLAPSE, 0.05, 0.8, 1.0},
        {TREB_STRUCTURE_GATE, TREB_INSTRUMENT_TIMBER,
         TREB_LEFT_DOOR_DELAY + TREB_DOOR_FALL_DURATION, 0.9, 0.75},
        {TREB_STRUCTURE_GATE, TREB_INSTRUMENT_TIMBER,
         TREB_RIGHT_DOOR_DELAY + TREB_DOOR_FALL_DURATION, 0.8, 0.85},
        {TREB_STRUCTURE_WALL, TREB_INSTRUMENT_MASONRY_COLLAPSE, 0.15, 1.1, 1.1},
        {TREB_STRUCTURE_TOWER, TREB_INSTRUMENT_MASONRY_COLLAPSE, 0.15, 1.1, 0.9},
        {TREB_STRUCTURE_TOWER, TREB_INSTRUMENT_TIMBER, TREB_ROOF_DELAY + TREB_ROOF_FALL_DURATION,
         0.7, 0.7},
        {TREB_STRUCTURE_TOWER, TREB_INSTRUMENT_MASONRY,
         TREB_ROOF_DELAY + TREB_ROOF_FALL_DURATION + 0.03, 0.6, 0.85},
        {TREB_STRUCTURE_FIRST_SHIELD, TREB_INSTRUMENT_TIMBER, TREB_SHIELD_FALL_DURATION, 0.5, 1.3},
        {TREB_STRUCTURE_BARRELS, TREB_INSTRUMENT_TIMBER_COLLAPSE, 0.05, 0.7, 1.4},
        {TREB_STRUCTURE_STOREHOUSE, TREB_INSTRUMENT_TIMBER_COLLAPSE, 0.05, 0.9, 0.85},
    };
    const treb_result *result = &list->shot->result;
    if (structure > TREB_STRUCTURE_FIRST_SHIELD && structure < TREB_STRUCTURE_BARRELS)
        structure = TREB_STRUCTURE_FIRST_SHIELD;
    for (int i = 0; i < TREB_COUNT(cues); i++) {
        if (cues[i].structure == structure)
            add_cue(list, cues[i].instrument, result->end_time + cues[i].delay,
                    result->impact_point, cues[i].gain, cues[i].pitch);
    }
}

static void add_impact_cues(cue_list *list, const treb_frame *frames, int frame_count) {
    const treb_result *result = &list->shot->result;
    if (result->hit == TREB_HIT_NOTHING) return;
    const double energy = 0.5 * list->shot->machine.config.projectile_mass * result->impact_speed *
                          result->impact_speed;
    // 1.5 dB for each tenfold energy, instead of 10: the presets' energies span 62 dB.
    const double gain = treb_min(1.2 * pow(energy / reference_energy, 0.075), 1.3);
    add_contact_cues(list, result->hit, result->end_time, result->impact_point, gain);
    // Only a shot that breaks a structure has further frames, in which the structure collapses.
    if (frame_count > list->shot->tick_count + TREB_POST_IMPACT_FRAMES)
        add_collapse_cues(list, treb_find_struck_structure(result));
    add_bounce_cues(list, frames, frame_count, gain);
}

void treb_append_audio_cues(const treb_recording *shot, treb_wire_message *model,
                            treb_box_records *records) {
    treb_wire_section *boxes = &model->sections[TREB_MODEL_PARTS];
    const treb_wire_section frames = model->sections[TREB_MODEL_FRAMES];
    const double size = treb_clamp(shot->machine.config.long_arm / reference_arm, 0.02, 2.0);
    cue_list list = {
        shot, &records->items[boxes->count], 0, pow(size, 0.15), pow(size, -0.3), pow(size, 0.25)};
    memcpy(records->items, boxes->records, boxes->count * sizeof(treb_part));
    if (model->kind == TREB_WIRE_DESIGN) {
        add_reload_cues(&list, frames.records, (int)frames.count);
    } else {
        add_launch_cues(&list);
        add_impact_cues(&list, frames.records, (int)model->first);
    }
    *boxes = (treb_wire_section){records->items, boxes->count + (uint32_t)list.count};
}
