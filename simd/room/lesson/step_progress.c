#include "room/lesson/step_progress.h"

static int count_fired_shots(const treb_room *room) {
    if (!room->owner) return room->group->shot_count;
    return room->lesson->shot_count + treb_room_has_pending_impact(room);
}

bool treb_room_is_result_unseen(const treb_room *room) {
    const treb_step_progress *progress = &room->lesson->progress;
    return progress->opening_shot_counts[progress->step_index] == count_fired_shots(room);
}

void treb_room_begin_steps(treb_room *room) {
    room->lesson->first_shot_number = room->group->shot_count + 1;
    room->lesson->progress = (treb_step_progress){.opening_shot_counts = {count_fired_shots(room)}};
}

void treb_room_record_step_close(treb_room *room) {
    room->lesson->step_close_time = (double)room->group->platform.get_date();
}

void treb_room_open_step(treb_room *room, int index) {
    const treb_lesson_step *steps = room->lesson->steps;
    treb_step_progress *progress = &room->lesson->progress;
    int *counts = progress->opening_shot_counts;
    while (progress->furthest_index < index) {
        const int next = ++progress->furthest_index;
        // Consecutive predictions are about one experiment, so one shot closes them all.
        const bool is_continuation = steps[next - 1].kind == TREB_STEP_PREDICT;
        counts[next] = is_continuation ? counts[next - 1] : count_fired_shots(room);
    }
    progress->step_index = index;
    treb_room_record_step_close(room);
    // The predicted arc shows the result just as a shot does.
    for (int i = 0; !treb_room_get_rules(room).hides_prediction && i < index; i++) {
        counts[i] = TREB_RESULT_SHOWN;
    }
    treb_room_mark_changed(room, TREB_CHANGED_RULES | TREB_CHANGED_DOCUMENT);
}

bool treb_lesson_is_revealed_by_hit(const treb_lesson *lesson) {
    return lesson->step_count == 0 ||
           (lesson->is_built_in && lesson->progress.furthest_index == 0 &&
            treb_answer_list_count(&lesson->answers) == 0);
}
