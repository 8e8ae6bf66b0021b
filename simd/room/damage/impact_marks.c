#include "room/damage/impact_marks.h"

#include "world/crater.h"
#include "world/rebound.h"

static const double max_drop = 1000.0;     // Greater than the height of any scenery [m].
static const double surface_margin = 0.05; // Within this distance, pulp is on a surface [m].

int treb_make_impact_marks(treb_collision_query *query, const treb_recording *shot,
                           uint32_t shot_id, uint32_t seed,
                           treb_decal marks[TREB_MAX_IMPACT_MARKS]) {
    const treb_result *result = &shot->result;
    if (result->hit == TREB_HIT_NOTHING) return 0;

    const treb_setting setting = treb_get_setting(&shot->machine.config);
    const double projectile_radius = shot->machine.config.projectile_diameter / 2.0;
    const bool is_ground = result->hit == TREB_HIT_GROUND;
    treb_decal mark = {
        .radius = (float)treb_get_crater_radius(shot),
        .hit = (float)result->hit,
        .shot = (float)shot_id,
        .kind = setting.site == TREB_SITE_CITY ? TREB_DECAL_CITY : TREB_DECAL_FLAT,
        .detail = (float)setting.site,
    };
    treb_pack_vec3(mark.position, treb_add_scaled(result->impact_point, result->impact_normal,
                                                  is_ground ? 0.0 : -projectile_radius));
    treb_pack_vec3(mark.normal, result->impact_normal);

    int count = 0;
    if (is_ground && setting.projectile == TREB_PROJECTILE_STONE && mark.radius > 0.0F)
        marks[count++] = mark;
    mark.kind = TREB_DECAL_PROJECTILE;
    mark.severity = (float)setting.projectile;
    if (setting.projectile == TREB_PROJECTILE_PUMPKIN) {
        marks[count++] = mark;
        return count;
    }

    treb_rebound rebound;
    treb_simulate_rebound(query, shot, seed, &rebound);
    treb_pack_vec3(mark.position, rebound.positions[rebound.count - 1]);
    treb_pack_vec3(mark.normal, (treb_vec3){0.0, 1.0, 0.0});
    mark.radius = (float)projectile_radius;
    mark.hit = rebound.rests_on_part ? TREB_HIT_BUILDING : TREB_HIT_GROUND;
    marks[count++] = mark;
    return count;
}

void treb_drop_projectile(treb_collision_query *query, const treb_static_parts *parts,
                          treb_decal *mark) {
    const treb_vec3 from = treb_unpack_vec3(mark->position);
    const treb_sphere_sweep sweep = {from, {.y = -max_drop}, mark->radius};
    treb_contact contact;
    if (!treb_collision_query_sweep(query, from, treb_add(from, sweep.motion), sweep.radius,
                                    &contact))
        return;
    const bool is_on_part = parts && treb_sweep_static_parts(parts, &sweep, &contact);
    // The ground stops the centre of a sweep, and anything else stops its surface.
    const double clearance = contact.hit == TREB_HIT_GROUND && !is_on_part ? mark->radius : 0.0;
    const double drop = contact.fraction * max_drop - clearance;
    if (drop > 0.25 * mark->radius) mark->position[1] = (float)(from.y - drop);
}

static bool has_surface(treb_collision_query *query, const treb_decal *mark) {
    const treb_vec3 position = treb_unpack_vec3(mark->position);
    const treb_vec3 offset = treb_scale(treb_unpack_vec3(mark->normal), surface_margin);
    return treb_collision_query_sweep(query, treb_add(position, offset), treb_sub(position, offset),
                                      0.5 * surface_margin, &(treb_contact){0});
}

bool treb_settle_mark(treb_collision_query *query, treb_decal *mark) {
    if (mark->kind != TREB_DECAL_PROJECTILE || mark->detail != (float)TREB_SITE_CITY) return true;
    if (mark->severity == (float)TREB_PROJECTILE_PUMPKIN) return has_surface(query, mark);
    if (!treb_is_mark_on_part(mark)) treb_drop_projectile(query, NULL, mark);
    return true;
}
