#include "model/audio/sequencer.h"

#include "model/actions.h"
#include "model/audio/synthesis.h"

static const double lookahead = 0.1;       // A voice is scheduled this long before it starts [s].
static const double max_step = 0.5;        // A longer display frame counts as a jump [s].
static const double max_speed_ratio = 1.5; // Faster motion than this counts as a jump.
static const double derivative_window = 0.04; // [s]
static const double max_overrun = 20.0;       // [s]
static const double max_rate = 8.0;

/// The displayed render model and its frames, which are evenly spaced from `start` to `end` [s].
typedef struct audio_timeline {
    const view_packet *render_model;
    const treb_frame *frames;
    int last_index;
    double start, end;
} audio_timeline;

typedef struct audio_context {
    const view_model *model;
    const cJSON *description;
    audio_timeline timeline;
    double previous_time, time; ///< Both include the overrun [s].
    double speed;
} audio_context;

static audio_timeline get_timeline(const view_model *model) {
    const view_frame_store *store = &model->session.frame_store;
    if (model->player.render_state.is_fired) {
        return (audio_timeline){&store->render_model, store->frames, store->count - 1, 0.0,
                                (float)((store->count - 1.0) / TREB_FRAME_RATE)};
    }
    const view_packet *design = &model->session.design;
    const treb_frame *frames = view_packet_get_frames(design);
    const int last_index = view_packet_count_frames(design) - 1;
    return (audio_timeline){design, frames, last_index, frames[0].time, 0.0};
}

static treb_frame sample_frame(const audio_timeline *timeline, double time) {
    const double fraction = (time - timeline->start) / (timeline->end - timeline->start);
    return view_interpolate_frame(timeline->frames,
                                  view_clamp(fraction, 0.0, 1.0) * timeline->last_index);
}

static double sample_channel(const audio_timeline *timeline, double channel, double time) {
    const treb_frame frame = sample_frame(timeline, time);
    return view_get_frame_channel(&frame, channel);
}

/// Returns the level of the loop `cue`, which has `control`, at `time`; 0 outside its phases.
static double get_loop_level(const audio_timeline *timeline, const treb_audio_cue *cue,
                             const cJSON *control, double time) {
    const double phase = sample_frame(timeline, time).phase;
    if (time < timeline->start || time >= timeline->end ||
        phase < treb_json_get_number(control, "first_phase") ||
        phase > treb_json_get_number(control, "last_phase"))
        return 0.0;
    const double channel = treb_json_get_number(control, "channel");
    double value = sample_channel(timeline, channel, time);
    if (view_is_true(control, "is_derivative"))
        value = (value - sample_channel(timeline, channel, time - derivative_window)) /
                derivative_window;
    return fabs(value) / cue->reference;
}

/// Updates all fields of `voice` but `id`, and returns whether `cue` is audible.
static bool update_voice(view_voice *voice, const treb_audio_cue *cue,
                         const audio_context *context) {
    const cJSON *description = context->description;
    const cJSON *instrument = view_get_item(description, "instruments", cue->instrument);
    const cJSON *control = treb_json_get_member(instrument, "control");
    const view_render_state *state = &context->model->player.render_state;
    const view_pose *pose = &context->model->pose;
    if (!instrument || cue->instrument >= VIEW_MAX_INSTRUMENTS) return false;

    const float *source =
        view_is_true(control, "follows_stone") ? state->frame.stone : cue->position;
    const vec3s direction = glms_vec3_sub(view_make_vec3(source), pose->eye);
    const vec3s right = glms_vec3_crossn(glms_vec3_sub(pose->target, pose->eye), GLMS_YUP);
    const double distance = glms_vec3_norm(direction);
    const double travel_time = distance / view_get_tuning_value(description, "wave_speed");
    const double near_distance =
        view_get_tuning_value(description, "near_distance") +
        view_get_tuning_value(description, "near_distance_per_reach") * state->constants.reach;
    const double pitch = exp2(cue->detune / 1200.0);
    double gain = cue->gain * near_distance / fmax(distance, near_distance);
    double rate =
        pitch * pow(context->speed, view_get_tuning_value(description, "slow_motion_exponent"));

    bool is_audible = false;
    if (control) {
        const double level =
            get_loop_level(&context->timeline, cue, control, context->time - travel_time);
        gain *= pow(fmin(level, view_get_tuning_value(description, "max_level")),
                    treb_json_get_number(control, "gain_exponent"));
        rate *= pow(level, treb_json_get_number(control, "pitch_exponent"));
        is_audible = level > 0.0 && context->time > context->previous_time;
        if (voice->id == 0) *voice = (view_voice){.fades_in = true};
    } else {
        if (voice->id == 0) {
            // A cue that arrived before the last update resumes in the middle of its clip.
            voice->arrival = cue->time + travel_time;
            voice->fades_in = voice->arrival < context->previous_time;
            voice->delay = fmax(voice->arrival - context->time, 0.0) / context->speed;
            voice->offset = voice->fades_in ? (context->time - voice->arrival) * pitch : 0.0;
        }
        is_audible = voice->delay <= lookahead &&
                     (context->time - voice->arrival) * pitch < view_get_clip_duration(instrument);
    }
    voice->instrument = cue->instrument;
    voice->gain = view_clamp(gain, 0.0, 2.0);
    voice->rate = view_clamp(rate, 1.0 / max_rate, max_rate);
    voice->pan = view_clamp(view_get_tuning_value(description, "stereo_width") *
                                glms_vec3_dot(direction, right) / fmax(distance, 1e-6),
                            -1.0, 1.0);
    return is_audible;
}

static void stop_voices(view_sequencer *sequencer) {
    memset(sequencer->voices, 0, sizeof sequencer->voices);
    sequencer->active_count = 0;
    sequencer->is_running = false;
    sequencer->overrun = 0.0;
}

/// Sets `context->previous_time`, `time` and `speed`. Returns false after a pause or a jump.
static bool advance_clock(view_sequencer *sequencer, view_model *model, double seconds,
                          audio_context *context) {
    const view_render_state *state = &model->player.render_state;
    const view_replay *replay = view_get_replay(model);
    const double time = state->frame.time;
    if (state->constants.shot != sequencer->shot || time < sequencer->frame_time) {
        stop_voices(sequencer);
        sequencer->frame_time = fmin(time, 0.0);
    }
    const double step = time - sequencer->frame_time;
    context->previous_time = sequencer->frame_time + sequencer->overrun;
    context->speed = replay ? view_replay_get_speed(replay) : 1.0;
    sequencer->shot = state->constants.shot;
    sequencer->frame_time = time;

    // The clock overruns the last frame, so that a distant impact arrives, and a clip plays out.
    const bool is_overrunning = sequencer->is_running && time >= context->timeline.end;
    if (is_overrunning && step == 0.0) sequencer->overrun += seconds * context->speed;
    context->time = time + sequencer->overrun;

    // A reconnection shows the reload animation until the shot is sent again.
    const bool is_live_playing = state->is_fired
                                     ? !view_session_is_paused(&model->session)
                                     : view_session_is_in_phase(&model->session, "loaded");
    const bool is_playing = is_overrunning || (replay ? replay->is_playing : is_live_playing);
    return is_playing && (step > 0.0 || sequencer->is_running) && seconds <= max_step &&
           step <= max_speed_ratio * context->speed * seconds + 1.0 / TREB_FRAME_RATE;
}

void view_sequencer_update(view_sequencer *sequencer, view_model *model, double seconds,
                           bool is_audible) {
    if (!model->has_render_state) {
        stop_voices(sequencer);
        return;
    }
    audio_context context = {.model = model,
                             .description = treb_json_get_member(model->session.hello, "audio"),
                             .timeline = get_timeline(model)};
    sequencer->is_running = advance_clock(sequencer, model, seconds, &context) && is_audible;
    if (!sequencer->is_running) {
        stop_voices(sequencer);
        return;
    }
    const treb_wire_section cues =
        treb_wire_get_audio_cues(&context.timeline.render_model->message);
    sequencer->active_count = 0;
    for (uint32_t i = 0; i < TREB_MAX_AUDIO_CUES; i++) {
        view_voice *voice = &sequencer->voices[i];
        if (i < cues.count &&
            update_voice(voice, (const treb_audio_cue *)cues.records + i, &context)) {
            if (voice->id == 0) voice->id = ++sequencer->last_id;
            sequencer->active_count++;
        } else {
            voice->id = 0;
        }
    }
    // An idle scene then skips the loop above.
    if (sequencer->overrun > max_overrun) stop_voices(sequencer);
}
