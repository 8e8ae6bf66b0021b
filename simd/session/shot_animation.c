#include "session/shot_animation.h"

#include "animation/break_camera.h"
#include "room/damage/rebound_scene.h"

treb_animation treb_animate_fired_shot(const treb_room *room) {
    const treb_fired_shot *shot = &room->shot;
    // The query and the seed are those from which treb_damage_add_shot() finds the stone's rest.
    const treb_rebound_request request = {
        .world = room->world,
        .damage = &room->damage,
        .machine = &shot->recording->machine,
        .log_number = shot->log_number > 0 ? shot->log_number : shot->replayed_number,
        .breaches = shot->breaches,
        .broken_structure = shot->broken_structure,
        .goal = treb_room_get_rules(room).goal,
    };
    treb_buffer obstacles = {0};
    treb_collision_query query = treb_make_rebound_query(request, &obstacles);
    const treb_animation animation = treb_animate_shot_with_query(
        &query, shot->recording, (uint32_t)request.log_number, shot->was_fired_hidden);
    query.obstacles = (treb_obstacles){0};
    treb_buffer_free(&obstacles);
    if (shot->broken_structure == TREB_STRUCTURE_NONE || !animation.frames) return animation;
    const treb_break event = {shot->broken_structure, shot->recording->result.end_time,
                              shot->was_fired_hidden};
    return treb_animate_break(animation, &query, event);
}
