#include "room/damage/shot_damage.h"

#include "room/damage/impact_marks.h"
#include "room/damage/rebound_scene.h"
#include "world/crater.h"

static bool are_marks_coincident(const treb_decal *a, const treb_decal *b) {
    const double tolerance = 0.1 * a->radius;
    return a->kind == b->kind && a->hit == b->hit && fabsf(a->radius - b->radius) < tolerance &&
           treb_length(treb_sub(treb_unpack_vec3(a->position), treb_unpack_vec3(b->position))) <
               tolerance;
}

/// Appends `mark`. If it covers TREB_MAX_COINCIDENT_MARKS others, it replaces the last of those.
static void merge_mark(treb_damage *damage, treb_decal mark, int log_number) {
    int coincident_count = 0;
    for (int i = 0; i < damage->mark_count && coincident_count < TREB_MAX_COINCIDENT_MARKS; i++) {
        coincident_count += are_marks_coincident(&mark, &damage->marks[i]);
        if (coincident_count == TREB_MAX_COINCIDENT_MARKS) treb_damage_remove_mark(damage, i);
    }
    treb_damage_append_mark(damage, mark, log_number);
}

/// Returns the new damage fraction of the structure that `shot` struck, or 0 if it struck none.
static double damage_structure(treb_damage *damage, const treb_recording *shot, int log_number) {
    const treb_structure structure = treb_find_struck_structure(&shot->result);
    if (structure == TREB_STRUCTURE_NONE) return 0.0;
    if (treb_damage_is_broken(damage, structure)) return 1.0;
    const double fraction = treb_damage_predict_fraction(damage, structure, shot);
    treb_damage_set_structure(damage, structure,
                              (treb_structure_damage){fraction, fraction < 1.0 ? 0 : log_number});
    return fraction;
}

/// Drops the projectiles, and removes the pulp, whose support is missing from `query`.
static void settle_marks(treb_damage *damage, treb_collision_query *query) {
    for (int i = damage->mark_count - 1; i >= 0; i--) {
        if (!treb_settle_mark(query, &damage->marks[i])) treb_damage_remove_mark(damage, i);
    }
}

/// Records the hit of `shot` on a structure or a building, whose damage fraction is now `severity`.
static void add_scar(treb_damage *damage, const treb_world *world, const treb_recording *shot,
                     treb_shot_key key, double severity) {
    const treb_result *result = &shot->result;
    const treb_config *config = &shot->machine.config;
    const treb_vec3 position = treb_add_scaled(result->impact_point, result->impact_normal,
                                               -config->projectile_diameter / 2.0);
    treb_decal scar = {
        .radius = (float)treb_get_crater_radius(shot),
        .hit = (float)result->hit,
        .shot = (float)key.id,
        .severity = (float)severity,
    };
    treb_pack_vec3(scar.position, position);
    treb_pack_vec3(scar.normal, result->impact_normal);
    if (scar.radius > 0.0F && treb_get_setting(config).projectile != TREB_PROJECTILE_PUMPKIN)
        merge_mark(damage, scar, key.log_number);
    const treb_strike strike = {position, treb_get_impact_energy(shot), key.log_number};
    if (treb_damage_allocate_doses(damage, &world->ruins))
        treb_apply_strike(&world->ruins, strike, damage->doses);
}

void treb_damage_add_shot(treb_damage *damage, const treb_world *world, const treb_recording *shot,
                          treb_shot_key key, bool are_breaches_real, double goal) {
    const treb_rebound_request request = {
        .world = world,
        .damage = damage,
        .machine = &shot->machine,
        .log_number = key.log_number,
        .breaches = are_breaches_real ? treb_damage_get_breaches(damage) : 0,
        .broken_structure = treb_damage_predict_break(damage, shot),
        .goal = goal,
    };
    treb_buffer obstacles = {0};
    treb_collision_query query = treb_make_rebound_query(request, &obstacles);

    const treb_hit hit = shot->result.hit;
    if (hit != TREB_HIT_NOTHING && hit != TREB_HIT_GROUND)
        add_scar(damage, world, shot, key, damage_structure(damage, shot, key.log_number));
    if (query.breaches != request.breaches) settle_marks(damage, &query);
    treb_decal marks[TREB_MAX_IMPACT_MARKS];
    const int count = treb_make_impact_marks(&query, shot, key.id, (uint32_t)key.log_number, marks);
    for (int i = 0; i < count; i++) {
        merge_mark(damage, marks[i], key.log_number);
    }
    treb_buffer_free(&obstacles);
}
