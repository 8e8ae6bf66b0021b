// Fuzzes lesson and level files. An accepted one is played to its reveal, which fills its
// placeholders.
#include "fuzz/fuzz.h"
#include "fuzz/scenario_runner.h"
#include "room/lesson/lesson_file.h"
#include "room/lesson/lesson_url.h"

#include <stdlib.h>

/// What follows the `lesson` command. Each input gets one of these, since a reveal is slow.
static const struct {
    bool is_class;
    const char *script;
} scenarios[] = {
    {false, "a{\"type\":\"fire\"}\n"
            "a{\"type\":\"step\",\"seconds\":3600}\n"
            "a{\"type\":\"reveal\"}\n"},
    {false, "a{\"type\":\"view\",\"units\":\"imperial\"}\n"
            "a{\"type\":\"reveal\"}\n"},
    {false, "a{\"type\":\"fire\"}\n"
            "@\n"
            "b{\"type\":\"view\",\"page\":\"none\"}\n"
            "c{\"type\":\"view\",\"page\":\"none\"}\n"
            "a{\"type\":\"reveal\"}\n"},
    {false, "a{\"type\":\"fire\"}\n"
            "a{\"type\":\"reset\"}\n"
            "a{\"type\":\"config\",\"values\":{\"pin_angle\":6}}\n"
            "a{\"type\":\"fire\"}\n"
            "a{\"type\":\"step\",\"seconds\":3600}\n"
            "@\n"
            "a{\"type\":\"view\",\"page\":\"campaign\"}\n"
            "a{\"type\":\"level\"}\n"},
    {true, "c{\"type\":\"enter\",\"token\":\"secret1\",\"projector\":true}\n"
           "a{\"type\":\"class\",\"mode\":\"lab\",\"projector\":\"lesson\"}\n"
           "b{\"type\":\"fire\"}\n"
           "a{\"type\":\"view\",\"page\":\"board\"}\n"
           "a{\"type\":\"reveal\"}\n"},
};

static void play_lesson(const char *file, size_t scenario_index) {
    treb_buffer script = {0};
    cJSON *command = treb_json_make_message("lesson");
    treb_json_put(command, "text", treb_json_make_string(file));
    treb_buffer_printf(&script, "a");
    treb_json_write(command, &script);
    treb_buffer_printf(&script,
                       "\nb{\"type\":\"view\",\"page\":\"none\"}\n"
                       "c{\"type\":\"view\",\"page\":\"none\"}\n%s",
                       scenarios[scenario_index].script);
    open_scenario(scenarios[scenario_index].is_class, NULL);
    run_script(script.data);
    close_scenario();
    treb_buffer_free(&script);
}

static void require_url_round_trip(const treb_lesson *lesson) {
    treb_problem problem = {0};
    treb_buffer url = {0};
    treb_lesson_write_url(lesson, &url);
    treb_lesson *reparsed = treb_lesson_parse_text_or_url(url.data, url.size, &problem);
    require_true(reparsed != NULL, "a lesson's URL can be parsed", problem.message);
    treb_lesson_destroy(reparsed);
    treb_buffer_free(&url);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    treb_problem problem = {0};
    char *file = copy_to_exact_buffer(data, size);
    treb_lesson *lesson = treb_lesson_parse(file, size, &problem);
    if (lesson) {
        require_url_round_trip(lesson);
        play_lesson(file, size % TREB_COUNT(scenarios));
    } else {
        require_error_message(&problem);
    }
    treb_lesson_destroy(lesson);
    free(file);
    return 0;
}
