#include "model/audio/mixer.h"

#include <stdlib.h>

static const double smoothing_time = 0.015; // The time constant of each change of a level [s].
static const double silence_level = 1e-5;   // A channel that fades below this gain is freed.
static const double limiter_range = 4.0;    // Larger sums are clamped before the limiter.

void view_mixer_prepare_clips(view_mixer *mixer, const view_sequencer *sequencer,
                              const cJSON *description) {
    for (int i = 0; i < VIEW_COUNT(sequencer->voices); i++) {
        const view_voice *voice = &sequencer->voices[i];
        view_clip *clip = &mixer->clips[voice->instrument];
        if (voice->id != 0 && !clip->samples)
            *clip =
                view_synthesise_clip(view_get_item(description, "instruments", voice->instrument));
    }
}

/// Pans with equal power.
static view_channel_levels get_levels(const view_voice *voice) {
    const double angle = (voice->pan + 1.0) * GLM_PI_4;
    return (view_channel_levels){voice->gain * cos(angle), voice->gain * sin(angle), voice->rate};
}

/// Drops `voice` if no channel is free.
static void start_channel(view_mixer *mixer, const view_voice *voice) {
    const view_clip *clip = &mixer->clips[voice->instrument];
    for (int i = 0; i < VIEW_COUNT(mixer->channels) && clip->samples; i++) {
        if (mixer->channels[i].clip) continue;
        mixer->channels[i] = (view_channel){
            .clip = clip,
            .voice_id = voice->id,
            .delay = (int)round(voice->delay * VIEW_SAMPLE_RATE),
            .position = voice->offset * VIEW_SAMPLE_RATE,
            .levels =
                voice->fades_in ? (view_channel_levels){.rate = voice->rate} : get_levels(voice),
        };
        return;
    }
}

static void update_channel(view_channel *channel, const view_sequencer *sequencer) {
    for (int i = 0; i < VIEW_COUNT(sequencer->voices) && channel->voice_id != 0; i++) {
        if (sequencer->voices[i].id != channel->voice_id) continue;
        channel->targets = get_levels(&sequencer->voices[i]);
        return;
    }
    channel->voice_id = 0;
    channel->targets.left = channel->targets.right = 0.0;
    if (!channel->has_played) channel->clip = NULL;
}

void view_mixer_update(view_mixer *mixer, const view_sequencer *sequencer) {
    for (int i = 0; i < VIEW_COUNT(sequencer->voices); i++) {
        if (sequencer->voices[i].id > mixer->last_voice_id)
            start_channel(mixer, &sequencer->voices[i]);
    }
    mixer->last_voice_id = sequencer->last_id;
    for (int i = 0; i < VIEW_COUNT(mixer->channels); i++) {
        if (mixer->channels[i].clip) update_channel(&mixer->channels[i], sequencer);
    }
}

/// Adds `channel` to `out`, and frees `channel` at the end of its clip or its fade.
static void mix_channel(view_channel *channel, float *out, int frame_count) {
    const view_clip *clip = channel->clip;
    const double blend_fraction = 1.0 - exp(-1.0 / (smoothing_time * VIEW_SAMPLE_RATE));
    view_channel_levels *levels = &channel->levels;
    for (int i = 0; i < frame_count; i++, out += 2) {
        levels->left += blend_fraction * (channel->targets.left - levels->left);
        levels->right += blend_fraction * (channel->targets.right - levels->right);
        levels->rate += blend_fraction * (channel->targets.rate - levels->rate);
        if (channel->delay > 0) {
            channel->delay--;
            continue;
        }
        if (clip->is_loop && channel->position >= clip->count) channel->position -= clip->count;
        const bool has_faded =
            channel->voice_id == 0 && levels->left + levels->right < silence_level;
        if (has_faded || !(channel->position >= 0.0 && channel->position < clip->count)) {
            channel->clip = NULL;
            return;
        }
        const int index = (int)channel->position;
        const double earlier = clip->samples[index];
        const int wrapped_index = clip->is_loop ? 0 : index;
        const double later = clip->samples[index + 1 < clip->count ? index + 1 : wrapped_index];
        const double sample = earlier + (later - earlier) * (channel->position - index);
        out[0] += (float)(levels->left * sample);
        out[1] += (float)(levels->right * sample);
        channel->position += levels->rate;
        channel->has_played = true;
    }
}

void view_mixer_render(view_mixer *mixer, float *out, int frame_count) {
    memset(out, 0, 2 * (size_t)frame_count * sizeof *out);
    for (int i = 0; i < VIEW_COUNT(mixer->channels); i++) {
        if (mixer->channels[i].clip) mix_channel(&mixer->channels[i], out, frame_count);
    }
    for (int i = 0; i < 2 * frame_count; i++) {
        out[i] = (float)tanh(view_clamp(out[i], -limiter_range, limiter_range));
    }
}

void view_mixer_clear(view_mixer *mixer) {
    for (int i = 0; i < VIEW_COUNT(mixer->clips); i++) {
        free(mixer->clips[i].samples);
    }
    *mixer = (view_mixer){0};
}
