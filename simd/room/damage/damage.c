#include "room/damage/damage.h"

#include "room/damage/impact_marks.h"
#include "world/crater.h"

#include <stdlib.h>
#include <string.h>

void treb_damage_clear(treb_damage *damage) {
    free(damage->doses);
    free(damage->marks);
    free(damage->mark_log_numbers);
    *damage = (treb_damage){0};
}

void treb_damage_move(treb_damage *destination, treb_damage *source) {
    treb_damage_clear(destination);
    *destination = *source;
    *source = (treb_damage){0};
}

double treb_damage_predict_fraction(const treb_damage *damage, treb_structure structure,
                                    const treb_recording *shot) {
    const double increment = treb_get_impact_energy(shot) / treb_structures[structure].toughness;
    return treb_min(damage->structures[structure].fraction + increment, 1.0);
}

void treb_damage_set_structure(treb_damage *damage, treb_structure structure,
                               treb_structure_damage value) {
    damage->structures[structure] = value;
    for (int i = 0; i < TREB_TARGET_COUNT; i++) {
        const treb_target *target = &treb_targets[i];
        double sum = 0.0;
        for (int j = 0; j < target->structure_count; j++) {
            sum += damage->structures[target->first_structure + j].fraction;
        }
        damage->fractions[i] = sum / target->structure_count;
    }
}

void treb_damage_remove_mark(treb_damage *damage, int index) {
    damage->part_mark_count -= treb_is_mark_on_part(&damage->marks[index]);
    const size_t count = (size_t)(--damage->mark_count - index);
    memmove(&damage->marks[index], &damage->marks[index + 1], count * sizeof *damage->marks);
    memmove(&damage->mark_log_numbers[index], &damage->mark_log_numbers[index + 1],
            count * sizeof *damage->mark_log_numbers);
}

static bool grow_marks(treb_damage *damage) {
    const size_t capacity = damage->mark_capacity > 0 ? 2 * (size_t)damage->mark_capacity : 16;
    treb_decal *marks = realloc(damage->marks, capacity * sizeof *marks);
    if (!marks) return false;
    damage->marks = marks;
    int *log_numbers = realloc(damage->mark_log_numbers, capacity * sizeof *log_numbers);
    if (!log_numbers) return false;
    damage->mark_log_numbers = log_numbers;
    damage->mark_capacity = (int)capacity;
    return true;
}

bool treb_damage_append_mark(treb_damage *damage, treb_decal mark, int log_number) {
    if (damage->mark_count == TREB_MAX_MARKS) treb_damage_remove_mark(damage, 0);
    if (damage->mark_count == damage->mark_capacity && !grow_marks(damage)) return false;
    damage->mark_log_numbers[damage->mark_count] = log_number;
    damage->marks[damage->mark_count++] = mark;
    damage->part_mark_count += treb_is_mark_on_part(&mark);
    return true;
}

bool treb_damage_allocate_doses(treb_damage *damage, const treb_ruins *ruins) {
    if (!damage->doses) damage->doses = calloc((size_t)ruins->piece_count, sizeof *damage->doses);
    if (damage->doses) damage->dose_count = ruins->piece_count;
    return damage->doses != NULL;
}

treb_breaches treb_damage_get_breaches(const treb_damage *damage) {
    treb_breaches breaches = TREB_BREACHES_REAL;
    for (treb_structure structure = 0; structure < TREB_STRUCTURE_COUNT; structure++) {
        if (treb_damage_is_broken(damage, structure)) breaches |= treb_get_breach_bit(structure);
    }
    return breaches;
}

treb_structure treb_damage_predict_break(const treb_damage *damage, const treb_recording *shot) {
    const treb_structure structure = treb_find_struck_structure(&shot->result);
    const bool breaks = structure != TREB_STRUCTURE_NONE &&
                        !treb_damage_is_broken(damage, structure) &&
                        treb_damage_predict_fraction(damage, structure, shot) >= 1.0;
    return breaks ? structure : TREB_STRUCTURE_NONE;
}

treb_structure treb_damage_find_break(const treb_damage *damage, int log_number) {
    for (treb_structure structure = 0; structure < TREB_STRUCTURE_COUNT; structure++) {
        if (log_number > 0 && damage->structures[structure].broken_by == log_number)
            return structure;
    }
    return TREB_STRUCTURE_NONE;
}
