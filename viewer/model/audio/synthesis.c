#include "model/audio/synthesis.h"

#include <stdint.h>
#include <stdlib.h>

static const double two_pi = 6.283185307179586;
static const double ln_1000 = 6.907755278982137; // A fall of 60 dB.
static const double high_pass_ratio = 0.3;       // Of a layer's frequency. Removes its DC response.
static const double fade_fraction = 0.25;        // Of a clip that is not a loop.
static const double min_amplitude = 1e-9;
static const int max_layers = 16;

typedef struct audio_layer {
    double gain, frequency, quality, density, jitter, spread, start, attack, decay;
} audio_layer;

/// Clamps each field, so that any `json` gives a stable resonator and bounded work.
static audio_layer read_layer(const cJSON *json) {
    return (audio_layer){
        .gain = view_clamp(view_get_number_at(json, 0), 0.0, 1.0),
        .frequency = view_clamp(view_get_number_at(json, 1), 20.0, 20000.0),
        .quality = view_clamp(view_get_number_at(json, 2), 0.5, 1e4),
        .density = view_clamp(view_get_number_at(json, 3), 0.0, VIEW_SAMPLE_RATE),
        .jitter = view_clamp(view_get_number_at(json, 4), 0.0, 1.0),
        .spread = view_clamp(view_get_number_at(json, 5), 0.0, 4.0),
        .start = view_clamp(view_get_number_at(json, 6), 0.0, 10.0),
        .attack = view_clamp(view_get_number_at(json, 7), 0.0, 10.0),
        .decay = view_clamp(view_get_number_at(json, 8), 0.0, 100.0),
    };
}

/// Advances the linear congruential generator `*state`, and returns a value in [−1, 1).
static double generate_random(uint32_t *state) {
    *state = *state * 1664525U + 1013904223U;
    return *state / 2147483648.0 - 1.0;
}

/// Returns the amplitude of the impulses of `layer` at `time` after its start [s].
static double get_envelope(const audio_layer *layer, double time) {
    return (layer->attack > 0.0 ? 1.0 - exp(-time / layer->attack) : 1.0) *
           (layer->decay > 0.0 ? exp(-ln_1000 * time / layer->decay) : 1.0);
}

/// A complex one-pole filter, followed by a high-pass filter.
typedef struct resonator {
    double real, imaginary, pole_real, pole_imaginary;
    double high_pass_pole, output;
} resonator;

/// `angle` is in radians per sample.
static void tune_resonator(resonator *filter, double angle, double quality) {
    const double radius = exp(-angle / (2.0 * quality));
    filter->pole_real = radius * cos(angle);
    filter->pole_imaginary = radius * sin(angle);
}

/// Stops before the state becomes subnormal, which is slow.
static void render_resonator(resonator *filter, double impulse, float *out, int count) {
    filter->real += impulse;
    for (int i = 0; i < count && fabs(filter->real) + fabs(filter->imaginary) > min_amplitude;
         i++) {
        const double imaginary =
            filter->real * filter->pole_imaginary + filter->imaginary * filter->pole_real;
        filter->real =
            filter->real * filter->pole_real - filter->imaginary * filter->pole_imaginary;
        filter->output = filter->high_pass_pole * filter->output + imaginary - filter->imaginary;
        filter->imaginary = imaginary;
        out[i] = (float)filter->output;
    }
}

/// A loop is rendered twice with the same impulses, so that its end leads into its start.
static void render_layer(const audio_layer *layer, view_clip out) {
    const double angle = two_pi * layer->frequency / VIEW_SAMPLE_RATE;
    resonator filter = {.high_pass_pole = exp(-high_pass_ratio * angle)};
    tune_resonator(&filter, angle, layer->quality);
    for (int pass = 0; pass < (out.is_loop ? 2 : 1); pass++) {
        uint32_t random = 1;
        double next_impulse = layer->start * VIEW_SAMPLE_RATE;
        double impulse = 0.0;
        memset(out.samples, 0, (size_t)out.count * sizeof *out.samples);
        for (int first = 0; first < out.count;) {
            const int end = (int)view_clamp(ceil(next_impulse), first, out.count);
            render_resonator(&filter, impulse, &out.samples[first], end - first);
            if (layer->spread > 0.0)
                tune_resonator(&filter, angle * exp2(layer->spread * generate_random(&random)),
                               layer->quality);
            impulse = (1.0 - layer->jitter * (1.0 + generate_random(&random))) *
                      get_envelope(layer, (double)end / VIEW_SAMPLE_RATE - layer->start);
            next_impulse += layer->density > 0.0
                                ? (1.0 + layer->jitter * generate_random(&random)) *
                                      VIEW_SAMPLE_RATE / layer->density
                                : out.count;
            first = end;
        }
    }
}

/// Returns the factor that scales the peak of `clip` to 1.
static double get_normalising_gain(view_clip clip) {
    float peak = (float)min_amplitude;
    for (int i = 0; i < clip.count; i++) {
        if (fabsf(clip.samples[i]) > peak) peak = fabsf(clip.samples[i]);
    }
    return 1.0 / peak;
}

double view_get_clip_duration(const cJSON *instrument) {
    return view_clamp(treb_json_get_number(instrument, "duration"), 0.01, 8.0);
}

view_clip view_synthesise_clip(const cJSON *instrument) {
    const int count = (int)round(view_get_clip_duration(instrument) * VIEW_SAMPLE_RATE);
    const bool is_loop = treb_json_get_member(instrument, "control") != NULL;
    const view_clip clip = {calloc((size_t)count, sizeof(float)), count, is_loop};
    const view_clip scratch = {calloc((size_t)count, sizeof(float)), count, is_loop};
    if (!clip.samples || !scratch.samples) {
        free(clip.samples);
        free(scratch.samples);
        return (view_clip){0};
    }
    const cJSON *json = view_get_item(instrument, "layers", 0);
    for (int index = 0; json && index < max_layers; index++, json = json->next) {
        const audio_layer layer = read_layer(json);
        render_layer(&layer, scratch);
        const double gain = layer.gain * get_normalising_gain(scratch);
        for (int i = 0; i < count; i++) {
            clip.samples[i] = (float)(clip.samples[i] + gain * scratch.samples[i]);
        }
    }
    free(scratch.samples);

    const double gain = get_normalising_gain(clip);
    for (int i = 0; i < count; i++) {
        const double fade = is_loop ? 1.0 : fmin((count - 1 - i) / (fade_fraction * count), 1.0);
        clip.samples[i] = (float)(clip.samples[i] * gain * fade);
    }
    return clip;
}
