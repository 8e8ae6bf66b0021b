#include "room/damage/damage_document.h"

#include "storage/write_batch.h"

#include <assert.h>
#include <limits.h>
#include <string.h>

enum {
    MARK_FLOAT_COUNT = sizeof(treb_decal) / sizeof(float),
    DOSE_NUMBER_COUNT = 3, ///< Piece index, energy and log number.
};

/// "marks" is the hexadecimal of these, in the byte order of the wire. Printing and parsing
/// thousands of floats with each shot would stall the daemon's main thread.
typedef struct packed_mark {
    treb_decal decal;
    int32_t log_number;
} packed_mark;

static_assert(sizeof(packed_mark) == 52, "a change to a stored mark needs a migration");

static const char hex_digits[] = "0123456789abcdef";

static const double legacy_crater_factor = 0.045; // A mark's radius per ∛J in release 0.1.0.

static cJSON *make_structures_document(const treb_damage *damage) {
    cJSON *document = cJSON_CreateObject();
    for (int i = 0; i < TREB_STRUCTURE_COUNT; i++) {
        const treb_structure_damage *structure = &damage->structures[i];
        if (structure->fraction == 0.0) continue;
        cJSON *entry = cJSON_CreateObject();
        treb_json_put(entry, "fraction", treb_json_make_number(structure->fraction));
        treb_json_put(entry, "broken_by", treb_json_make_number(structure->broken_by));
        treb_json_put(document, treb_structures[i].key, entry);
    }
    return document;
}

static cJSON *make_doses_document(const treb_damage *damage) {
    cJSON *document = cJSON_CreateArray();
    for (int i = 0; i < damage->dose_count; i++) {
        const int numbers[DOSE_NUMBER_COUNT] = {i, damage->doses[i].energy,
                                                damage->doses[i].log_number};
        if (damage->doses[i].energy > 0)
            treb_json_append(document, cJSON_CreateIntArray(numbers, DOSE_NUMBER_COUNT));
    }
    return document;
}

static cJSON *make_marks_document(const treb_damage *damage) {
    treb_buffer text = {0};
    for (int i = 0; i < damage->mark_count; i++) {
        const packed_mark mark = {damage->marks[i], damage->mark_log_numbers[i]};
        const unsigned char *bytes = (const unsigned char *)&mark;
        char *digits = treb_buffer_extend(&text, 2 * sizeof mark);
        for (size_t j = 0; digits && j < sizeof mark; j++) {
            digits[2 * j] = hex_digits[bytes[j] / 16];
            digits[2 * j + 1] = hex_digits[bytes[j] % 16];
        }
    }
    cJSON *document = text.failed ? NULL : cJSON_CreateString(treb_buffer_get_text(&text));
    treb_buffer_free(&text);
    return document;
}

cJSON *treb_make_damage_document(const treb_damage *damage) {
    cJSON *document = cJSON_CreateObject();
    for (int i = 0; i < TREB_TARGET_COUNT; i++) {
        treb_json_put(document, treb_targets[i].key, treb_json_make_number(damage->fractions[i]));
    }
    treb_json_put(document, "marks", make_marks_document(damage));
    treb_json_put(document, "structures", make_structures_document(damage));
    treb_json_put(document, "doses", make_doses_document(damage));
    return document;
}

/// Returns 0 unless `item` is a positive number that fits an int.
static int read_count(const cJSON *item) {
    const double value = cJSON_GetNumberValue(item);
    return value > 0.0 && value < INT_MAX ? (int)value : 0;
}

static bool read_packed_marks(treb_damage *damage, const char *text) {
    const size_t mark_count = text ? strspn(text, hex_digits) / (2 * sizeof(packed_mark)) : 0;
    for (size_t i = 0; i < mark_count; i++) {
        packed_mark mark;
        unsigned char *bytes = (unsigned char *)&mark;
        for (size_t j = 0; j < sizeof mark; j++, text += 2) {
            bytes[j] = (unsigned char)(16 * (strchr(hex_digits, text[0]) - hex_digits) +
                                       (strchr(hex_digits, text[1]) - hex_digits));
        }
        if (!treb_damage_append_mark(damage, mark.decal, mark.log_number)) return false;
    }
    return true;
}

/// Reads "marks" as a list, which is how release 0.1.0 stored it.
static bool read_listed_marks(treb_damage *damage, const cJSON *document) {
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, treb_json_get_member(document, "marks")) {
        float floats[MARK_FLOAT_COUNT];
        if (cJSON_GetArraySize(item) != MARK_FLOAT_COUNT) break;
        for (int i = 0; i < MARK_FLOAT_COUNT; i++) {
            floats[i] = (float)cJSON_GetArrayItem(item, i)->valuedouble;
        }
        treb_decal mark;
        memcpy(&mark, floats, sizeof mark);
        if (!treb_damage_append_mark(damage, mark, 0)) return false;
    }
    return true;
}

static bool read_doses(treb_damage *damage, const treb_ruins *ruins, const cJSON *doses) {
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, doses) {
        if (!treb_damage_allocate_doses(damage, ruins)) return false;
        const int index = read_count(cJSON_GetArrayItem(item, 0));
        if (index >= damage->dose_count) continue;
        damage->doses[index] = (treb_piece_dose){read_count(cJSON_GetArrayItem(item, 1)),
                                                 read_count(cJSON_GetArrayItem(item, 2))};
    }
    return true;
}

/// Shares each target's fraction among its structures in order, and makes a strike of each scar.
static bool derive_from_targets(treb_damage *damage, const treb_ruins *ruins,
                                const cJSON *document) {
    for (int i = 0; i < TREB_TARGET_COUNT; i++) {
        const treb_target *target = &treb_targets[i];
        const double total =
            treb_read_stored_number(document, target->key, 1.0) * target->structure_count;
        for (int j = 0; j < target->structure_count; j++) {
            treb_damage_set_structure(
                damage, target->first_structure + j,
                (treb_structure_damage){.fraction = treb_clamp(total - j, 0.0, 1.0)});
        }
    }
    for (int i = 0; i < damage->mark_count; i++) {
        const treb_decal *mark = &damage->marks[i];
        const double root = mark->radius / legacy_crater_factor;
        if (mark->hit <= TREB_HIT_GROUND) continue;
        if (!treb_damage_allocate_doses(damage, ruins)) return false;
        const treb_strike strike = {treb_unpack_vec3(mark->position), .energy = root * root * root};
        treb_apply_strike(ruins, strike, damage->doses);
    }
    return true;
}

bool treb_damage_restore(treb_damage *damage, const treb_world *world, const cJSON *document) {
    const treb_ruins *ruins = &world->ruins;
    const cJSON *structures = treb_json_get_member(document, "structures");
    treb_damage_clear(damage);
    if (!read_listed_marks(damage, document) ||
        !read_packed_marks(damage, cJSON_GetStringValue(treb_json_get_member(document, "marks"))))
        return false;
    if (!structures) return derive_from_targets(damage, ruins, document);

    for (treb_structure i = 0; i < TREB_STRUCTURE_COUNT; i++) {
        const cJSON *entry = treb_json_get_member(structures, treb_structures[i].key);
        treb_damage_set_structure(
            damage, i,
            (treb_structure_damage){treb_read_stored_number(entry, "fraction", 1.0),
                                    read_count(treb_json_get_member(entry, "broken_by"))});
    }
    return read_doses(damage, ruins, treb_json_get_member(document, "doses"));
}
