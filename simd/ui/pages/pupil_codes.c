#include "ui/pages/pupil_codes.h"

#include "ui/pages/controls.h"

#include <string.h>

void treb_page_add_code_box(treb_page *page) {
    treb_page_add_text(page, "text",
                       _("Joined before? Type your personal code to go on where you stopped. Your "
                         "teacher can look it up."));
    treb_page_add_text_box(page, _("Personal code"), "", treb_json_make_message("enter"), "code",
                           // TRANSLATORS: A button, with which a pupil returns to their class.
                           _("Come back"));
}

treb_message treb_describe_own_code(const treb_pupil *pupil) {
    return TREB_MESSAGE("Your personal code is {1}. Write it down, and keep it secret: it lets you "
                        "go on from another device.",
                        TREB_TEXT(pupil->code));
}

static void add_code_buttons(treb_page *page, const treb_pupil *pupil) {
    const treb_message confirmation = TREB_MESSAGE(
        "{1} will be signed out on every device, and the old code will stop working. Their work is "
        "kept. Go on?",
        TREB_TEXT(pupil->nickname));
    cJSON *command = treb_make_number_command("pupil", "pupil", pupil->id);
    treb_json_put(command, "new_code", cJSON_CreateTrue());
    treb_json_put(treb_page_add_button(page, _("Issue a new code"), command), "confirm",
                  treb_make_message_json(confirmation, page->units));
    treb_page_add_button(page, _("Hide the code"), treb_make_number_command("view", "pupil", 0));
}

/// Returns raw JSON, since the teacher's page is built again for each pupil who joins or guesses.
static cJSON *make_pupil_options(const treb_classroom *classroom) {
    static const char value_key[] = "{\"value\":";
    static const char label_key[] = ",\"label\":";
    treb_buffer text = {0};
    TREB_FOREACH_PUPIL (pupil, classroom) {
        char id[TREB_DOUBLE_TEXT_SIZE];
        treb_format_double(pupil->id, id);
        treb_buffer_append(&text, text.size == 0 ? "[" : ",", 1);
        treb_buffer_append(&text, value_key, strlen(value_key));
        treb_buffer_append(&text, id, strlen(id));
        treb_buffer_append(&text, label_key, strlen(label_key));
        treb_json_write_string(pupil->nickname, &text);
        treb_buffer_append(&text, "}", 1);
    }
    treb_buffer_append(&text, "]", 1);
    return treb_json_make_raw(&text);
}

void treb_page_add_code_lookup(treb_page *page, const treb_classroom *classroom, int selected_id) {
    const treb_pupil *selected = treb_classroom_find_pupil(classroom, selected_id);
    if (classroom->pupil_count == 0) return;
    treb_page_add_text(page, "heading", _("Personal codes"));
    treb_page_add_text(page, "note",
                       _("Each pupil has a code on their Class tab, with which they can come back "
                         "on another device."));
    // Above the list, which may be the last line in view.
    if (selected) treb_page_add_text(page, "address", selected->code);
    cJSON *choice = treb_page_add_choice(page, _("Show the code of"), NULL,
                                         treb_json_make_message("view"), "pupil");
    cJSON_DeleteItemFromObjectCaseSensitive(choice, "options");
    treb_json_put(choice, "options", make_pupil_options(classroom));
    if (!selected) return;
    treb_json_put(choice, "value", treb_json_make_number(selected->id));
    add_code_buttons(page, selected);
}
