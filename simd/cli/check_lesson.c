#include "cli/check_lesson.h"

#include "library/file_reader.h"
#include "proto/wire.h"
#include "room/lesson/lesson_check.h"
#include "room/lesson/lesson_url.h"

#include <string.h>

static treb_lesson *load_lesson(const char *path, treb_problem *problem) {
    if (treb_is_lesson_url(path)) return treb_lesson_parse_text_or_url(path, strlen(path), problem);
    treb_buffer text = {0};
    const int error = treb_read_bounded_file(path, TREB_MAX_FILE_SIZE, &text);
    treb_lesson *lesson = NULL;
    if (error) {
        TREB_FAIL(problem, TREB_ERR_MALFORMED, "Cannot read the lesson {1}: {2}.",
                  TREB_QUOTED(path), TREB_TEXT(strerror(error)));
    } else if (text.failed) {
        treb_fail_memory(problem);
    } else {
        lesson = treb_lesson_parse_text_or_url(treb_buffer_get_text(&text), text.size, problem);
    }
    treb_buffer_free(&text);
    return lesson;
}

static void write_line(treb_message message, treb_buffer *out) {
    treb_buffer_printf(out, "%s\n", treb_format_message(message, TREB_METRIC).text);
}

static void write_summary(const treb_lesson *lesson, treb_buffer *out) {
    write_line(TREB_MESSAGE(lesson->level ? TREB_ID("The level {1} has no faults.")
                                          : TREB_ID("The lesson {1} has no faults."),
                            TREB_QUOTED(treb_lesson_get_text(lesson, "title"))),
               out);
    for (int i = 0; i < lesson->step_count; i++) {
        const treb_lesson_step *step = &lesson->steps[i];
        if (step->answer_type != TREB_ANSWER_NUMBER) continue;
        write_line(TREB_MESSAGE("Step {1} expects {2}, to within {3}.", TREB_INTEGER(i + 1),
                                TREB_MEASURE(step->expected, 4, step->unit),
                                TREB_MEASURE(step->tolerance, 3, step->unit)),
                   out);
    }
}

bool treb_cli_check_lesson(treb_cli_options *options, treb_buffer *out, treb_problem *problem) {
    treb_lesson *lesson = load_lesson(options->lesson_path, problem);
    if (!lesson) return false;
    treb_world *world = treb_world_create_for_collision();
    const bool is_valid =
        world ? treb_lesson_check(lesson, world, problem) : treb_fail_memory(problem);
    if (is_valid) write_summary(lesson, out);
    treb_world_destroy(world);
    treb_lesson_destroy(lesson);
    return is_valid;
}
