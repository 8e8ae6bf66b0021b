#include "ui/pages/lesson_list.h"

#include "room/lesson/lesson_file.h"
#include "ui/pages/controls.h"

void treb_page_add_lesson_list(treb_page *page) {
    treb_page_add_text(page, "text",
                       _("Each lesson sets up a machine and locks most of it. You predict, "
                         "experiment and explain. Your own machine comes back when you leave."));
    for (int i = 0; treb_lesson_files[i].name; i++) {
        const treb_short_string key = treb_get_lesson_key(&treb_lesson_files[i]);
        cJSON *json = cJSON_Parse(treb_lesson_files[i].data);
        const treb_string label = treb_format_string(
            "%d. %s", i + 1, treb_translate(treb_json_get_string(json, "title")));
        treb_page_add_button(page, label.text,
                             treb_make_text_command("lesson", "lesson", key.text));
        treb_page_add_text(page, "note", treb_translate(treb_json_get_string(json, "summary")));
        cJSON_Delete(json);
    }
    treb_page_add_file_chooser(page, _("A lesson file of your own"), "lesson");
}

treb_short_string treb_find_next_lesson_key(const treb_lesson *lesson) {
    const char *title = treb_json_get_string(lesson->file, "title");
    for (const treb_embedded_file *file = treb_lesson_files; file[1].name; file++) {
        cJSON *json = cJSON_Parse(file->data);
        const bool is_current = treb_json_member_equals(json, "title", title);
        cJSON_Delete(json);
        if (is_current) return treb_get_lesson_key(&file[1]);
    }
    return (treb_short_string){""};
}
