#include "room/impact.h"

#include "room/campaign/attempt.h"
#include "room/campaign/hints.h"
#include "room/damage/shot_damage.h"
#include "room/lesson/step_progress.h"
#include "room/recording_cache.h"
#include "room/room_config.h"

static treb_lesson_shot make_lesson_shot(const treb_recording *recording, int log_number) {
    return (treb_lesson_shot){
        .log_number = log_number, .config = recording->machine.config, .result = recording->result};
}

void treb_room_apply_impact(treb_room *room, const treb_recording *recording, int log_number,
                            uint32_t shot_id) {
    treb_lesson *lesson = room->lesson;
    treb_campaign_level *level = treb_room_get_level(room);
    treb_lesson_shot shot = make_lesson_shot(recording, log_number);
    if (level) {
        shot.verdict = treb_evaluate_level_shot(level, &room->damage, recording);
        shot.verdict.hint_index =
            treb_find_hint(treb_json_get_member(lesson->file, "hints"), &shot.verdict, recording);
    }
    treb_damage_add_shot(&room->damage, room->world, recording,
                         (treb_shot_key){shot_id, log_number}, level != NULL,
                         treb_room_get_rules(room).goal);
    treb_room_mark_changed(room, lesson ? TREB_CHANGED_RULES : TREB_CHANGED_DECALS);
    if (!lesson) return;

    treb_lesson_record_shot(lesson, shot);
    if (level) {
        treb_level_record_verdict(level, &shot.verdict, treb_room_get_breaches(room));
        treb_room_award_stars(room);
        treb_room_update_prediction(room);
    } else if (!room->group->policy && treb_lesson_is_revealed_by_hit(lesson) &&
               treb_rules_is_goal_hit(&lesson->rules, &shot.result)) {
        lesson->is_revealed = true; // Under a policy, only the `reveal` command shows the answer.
    }
}

void treb_room_apply_early_reset(treb_room *room) {
    const treb_fired_shot *shot = &room->shot;
    if (treb_room_get_level(room)) {
        if (treb_room_load_recordings(room, TREB_SHOT_TICKS))
            treb_room_apply_impact(room, shot->recording, shot->log_number, shot->id);
    } else if (room->lesson) {
        treb_lesson_record_shot(room->lesson, make_lesson_shot(shot->recording, shot->log_number));
        treb_room_mark_changed(room, TREB_CHANGED_RULES);
    }
}
