#include "engine/recording.h"

#include "engine/math/random.h"

#include <stdlib.h>
#include <string.h>

static const int initial_tick_capacity = 12 * TREB_TICK_RATE;

const char *treb_get_phase_name(treb_phase phase) {
    static const char *const names[TREB_PHASE_COUNT] = {
        [TREB_PHASE_LOADED] = "loaded", [TREB_PHASE_FALLING] = "falling",
        [TREB_PHASE_SLING] = "sling",   [TREB_PHASE_RELEASED] = "released",
        [TREB_PHASE_FLIGHT] = "flight", [TREB_PHASE_IMPACT] = "impact"};
    return names[phase];
}

treb_recording *treb_recording_create(const treb_machine *machine) {
    treb_recording *recording = malloc(sizeof *recording);
    if (!recording) return NULL;
    *recording = (treb_recording){
        .machine = *machine,
        .result = treb_make_empty_result(),
        .reference_count = 1,
    };
    return recording;
}

treb_tick *treb_recording_append(treb_recording *recording, treb_phase phase) {
    if (recording->tick_count == recording->capacity) {
        const int capacity = (int)treb_max(2 * recording->capacity, initial_tick_capacity);
        treb_tick *ticks = realloc(recording->ticks, (size_t)capacity * sizeof *ticks);
        if (!ticks) return NULL;
        recording->ticks = ticks;
        recording->capacity = capacity;
    }
    recording->phase_tick_counts[phase]++;
    return &recording->ticks[recording->tick_count++];
}

treb_phase treb_recording_get_phase(const treb_recording *recording, int tick) {
    static_assert(TREB_PHASE_FALLING < TREB_PHASE_SLING && TREB_PHASE_SLING < TREB_PHASE_RELEASED &&
                      TREB_PHASE_RELEASED < TREB_PHASE_FLIGHT &&
                      TREB_PHASE_FLIGHT < TREB_PHASE_IMPACT,
                  "phases are in chronological order");
    treb_phase phase = TREB_PHASE_FALLING;
    for (; phase < TREB_PHASE_IMPACT && tick >= recording->phase_tick_counts[phase]; phase++) {
        tick -= recording->phase_tick_counts[phase];
    }
    return phase;
}

void treb_recording_trim(treb_recording *recording) {
    // After realloc(), the block would later leave a hole too small for any new recording.
    const size_t size = (size_t)recording->tick_count * sizeof(treb_tick);
    treb_tick *ticks = malloc(size);
    if (!ticks) return;
    memcpy(ticks, recording->ticks, size);
    free(recording->ticks);
    recording->ticks = ticks;
    recording->capacity = recording->tick_count;
}

static uint64_t hash_triple(uint64_t hash, double first, double second, double third) {
    const double values[] = {first + 0.0, second + 0.0, third + 0.0}; // −0 becomes +0.
    uint64_t bits[TREB_COUNT(values)];
    memcpy(bits, values, sizeof bits);
    for (int i = 0; i < TREB_COUNT(bits); i++) {
        hash = (hash ^ bits[i]) * 0x9e3779b97f4a7c15U;
        hash ^= hash >> 32U;
    }
    return hash;
}

uint64_t treb_recording_compute_hash(const treb_recording *recording) {
    // Four independent hash chains, for instruction-level parallelism.
    uint64_t chains[] = {1, 2, 3, 4};
    for (int i = 0; i < recording->tick_count; i++) {
        const treb_tick *tick = &recording->ticks[i];
        chains[0] = hash_triple(chains[0], tick->beam.sin, tick->beam.cos, tick->beam.rate);
        chains[1] = hash_triple(chains[1], tick->weight.sin, tick->weight.cos, tick->weight.rate);
        chains[2] = hash_triple(chains[2], tick->position.x, tick->position.y, tick->position.z);
        chains[3] = hash_triple(chains[3], tick->velocity.x, tick->velocity.y, tick->velocity.z);
        if (!TREB_IS_FIXED(&recording->machine.model.mechanism))
            chains[0] = hash_triple(chains[0], tick->travel, tick->travel_rate, tick->gap);
    }
    uint64_t hash = 0;
    for (int i = 0; i < TREB_COUNT(chains); i++) {
        hash = treb_mix64(hash ^ chains[i]);
    }
    return hash;
}

treb_recording *treb_recording_retain(treb_recording *recording) {
    recording->reference_count++;
    return recording;
}

void treb_recording_release(treb_recording *recording) {
    if (!recording || --recording->reference_count > 0) return;
    free(recording->ticks);
    free(recording);
}
