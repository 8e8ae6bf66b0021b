#include "ui/pages/author.h"

#include "room/lesson/lesson_check.h"
#include "room/lesson/lesson_file.h"
#include "room/lesson/lesson_url.h"
#include "ui/authoring/basics_form.h"
#include "ui/authoring/form_controls.h"
#include "ui/authoring/reveal_form.h"
#include "ui/authoring/sharing.h"
#include "ui/authoring/step_form.h"
#include "ui/pages/lesson_step.h"
#include "ui/pages/reveal.h"

typedef struct author_payload {
    treb_draft draft;
    treb_lesson *lesson; ///< Of the previewed section; NULL if that is incomplete or invalid.
    treb_reveal reveal;
    bool hides_figures; ///< A running lesson or level hides predictions from the author.
    bool has_classes;
} author_payload;

static cJSON *make_section_command(treb_draft_section section, int step_index) {
    cJSON *command = treb_make_text_command("author", "section", treb_draft_section_names[section]);
    if (section == TREB_SECTION_STEP)
        treb_json_put(command, "step", treb_json_make_number(step_index + 1));
    return command;
}

static void add_section_button(treb_page *page, const treb_draft *draft, const char *label,
                               treb_draft_section section, int step_index) {
    const bool is_open = section == draft->section &&
                         (section != TREB_SECTION_STEP || step_index == draft->step_index);
    treb_page_add_toggle(page, label, make_section_command(section, step_index), is_open);
}

static void add_navigation(treb_page *page, const treb_draft *draft) {
    const int step_count = treb_draft_count_items(draft->file, "steps");
    add_section_button(page, draft, _("Basics"), TREB_SECTION_BASICS, 0);
    for (int i = 0; i < step_count; i++) {
        add_section_button(page, draft, TREB_FORMAT(page->units, "Step {1}", TREB_INTEGER(i + 1)),
                           TREB_SECTION_STEP, i);
    }
    if (step_count < TREB_MAX_STEPS)
        treb_page_add_button(page, _("Add a step"), treb_make_edit_command("add_step", 0, 0));
    treb_page_end_row(page);
    add_section_button(page, draft, _("The reveal"), TREB_SECTION_REVEAL, 0);
    add_section_button(page, draft, _("Teacher's note"), TREB_SECTION_NOTE, 0);
    add_section_button(page, draft, _("Save or start"), TREB_SECTION_USE, 0);
    treb_page_end_row(page);
}

/// Returns a copy of the file of `draft` without the parts that its section does not show, so that
/// an unfinished part cannot block the preview of another.
static cJSON *make_preview_file(const treb_draft *draft) {
    cJSON *file = cJSON_Duplicate(draft->file, true);
    if (draft->section == TREB_SECTION_USE) return file;
    if (draft->section != TREB_SECTION_NOTE) treb_draft_set_member(file, "note", NULL);
    if (draft->section != TREB_SECTION_REVEAL)
        treb_draft_set_member(file, "reveal", cJSON_CreateArray());
    for (int i = 0; i < treb_draft_count_items(file, "steps"); i++) {
        if (draft->section == TREB_SECTION_STEP && i == draft->step_index) continue;
        cJSON *stub = cJSON_CreateObject();
        cJSON_AddStringToObject(stub, "kind", treb_step_kind_names[TREB_STEP_EXPLAIN]);
        cJSON_AddStringToObject(stub, "text", "-");
        cJSON_ReplaceItemInArray(treb_draft_require_list(file, "steps"), i, stub);
    }
    return file;
}

/// Adds a warning and a navigation button for each incomplete section of `file`. Returns whether
/// there is one.
static bool add_missing_field_warnings(treb_page *page, const cJSON *file) {
    bool is_incomplete = false;
    for (int index = -1; index < treb_draft_count_items(file, "steps"); index++) {
        const treb_draft_section section = index < 0 ? TREB_SECTION_BASICS : TREB_SECTION_STEP;
        const treb_message missing_field = treb_draft_describe_missing_field(file, section, index);
        if (treb_message_is_empty(&missing_field)) continue;
        treb_page_add_message(page, "warning", missing_field);
        treb_page_add_button(page, _("Fill it in"), make_section_command(section, index));
        is_incomplete = true;
    }
    return is_incomplete;
}

static void prepare_preview(treb_page_build *build, const treb_draft *draft) {
    author_payload *payload = build->payload;
    const treb_message missing_field =
        treb_draft_describe_missing_field(draft->file, draft->section, draft->step_index);
    if (draft->section == TREB_SECTION_USE) {
        if (add_missing_field_warnings(&build->page, draft->file)) return;
    } else if (draft->section == TREB_SECTION_STEP) {
        treb_page_add_message(&build->page, "note", missing_field);
        if (!treb_message_is_empty(&missing_field)) return;
    } else if (draft->section != TREB_SECTION_NOTE) {
        treb_page_add_text(&build->page, "heading", _("What pupils will see"));
        treb_page_add_message(&build->page, "note", missing_field);
    }
    treb_problem problem;
    payload->lesson = treb_lesson_create(make_preview_file(draft), &problem);
    if (!payload->lesson) {
        treb_page_add_problem(&build->page, &problem);
        return;
    }
    const bool is_checked_later =
        draft->section == TREB_SECTION_USE || draft->section == TREB_SECTION_REVEAL;
    if (!is_checked_later && !treb_lesson_check_prose(payload->lesson, &problem))
        treb_page_add_problem(&build->page, &problem);
    const bool runs_studies = draft->section == TREB_SECTION_USE ||
                              (draft->section == TREB_SECTION_REVEAL && !payload->hides_figures);
    treb_reveal_prepare(&payload->reveal, build, payload->lesson, &payload->lesson->rules,
                        runs_studies);
}

static void prepare_page(treb_page_build *build, const treb_viewer *viewer) {
    const treb_room *room = viewer->principal->room;
    author_payload *payload = build->payload;
    treb_page *page = &build->page;
    const treb_draft draft = payload->draft = treb_draft_load(room);
    payload->hides_figures =
        !treb_principal_check_prediction(viewer->principal, &(treb_problem){0});
    payload->has_classes = room->group->platform.generate_secret != NULL;

    add_navigation(page, &draft);
    if (draft.previous) {
        treb_page_add_button(page, _("Undo the last change to the draft"),
                             treb_make_text_command("author", "from", "previous"));
        treb_page_end_row(page);
    }
    if (draft.section == TREB_SECTION_BASICS) treb_page_add_basics_form(page, draft.file, room);
    if (draft.section == TREB_SECTION_STEP)
        treb_page_add_step_form(page, draft.file, draft.step_index);
    if (draft.section == TREB_SECTION_REVEAL) treb_page_add_reveal_form(page, draft.file);
    if (draft.section == TREB_SECTION_NOTE) treb_page_add_note_form(page, draft.file);
    prepare_preview(build, &draft);
}

static void add_hidden_prediction_note(treb_page *page) {
    treb_page_add_text(page, "note",
                       _("The lesson that is running hides predictions. Leave it to see the "
                         "engine's figures here."));
}

static void add_expected_value(treb_page *page, const treb_lesson_step *step) {
    treb_page_add_message(
        page, "text",
        TREB_MESSAGE("The engine's answer is {1}. Answers from {2} to {3} will be marked right.",
                     TREB_MEASURE(step->expected, 4, step->unit),
                     TREB_MEASURE(step->expected - step->tolerance, 4, step->unit),
                     TREB_MEASURE(step->expected + step->tolerance, 4, step->unit)));
}

static void add_step_preview(treb_page_build *build) {
    const author_payload *payload = build->payload;
    const treb_lesson_step *step = &payload->lesson->steps[payload->draft.step_index];
    treb_page *page = &build->page;
    treb_problem problem;
    if (!treb_lesson_compute_expected_values(payload->lesson, build->analyses->world, &problem)) {
        treb_page_add_problem(page, &problem);
        return;
    }
    if (step->answer_type == TREB_ANSWER_NUMBER && payload->hides_figures) {
        add_hidden_prediction_note(page);
    } else if (step->answer_type == TREB_ANSWER_NUMBER) {
        add_expected_value(page, step);
    }
    treb_page_add_text(page, "heading", _("What pupils will see"));
    treb_page_add_step_preview(page, payload->lesson, payload->draft.step_index);
}

static void add_use_buttons(treb_page_build *build) {
    const author_payload *payload = build->payload;
    const bool is_teacher = build->role == TREB_ROLE_TEACHER;
    treb_page *page = &build->page;
    treb_buffer text = {0};
    treb_buffer link_path = {0};
    treb_lesson_write_url(payload->lesson, &link_path);
    const char *link = treb_buffer_get_text(&link_path);
    treb_json_write(cJSON_Duplicate(payload->lesson->file, true), &text);
    treb_page_add_text(page, "text", _("The lesson is ready."));
    treb_page_add_lesson_file_button(page, payload->lesson->file);
    treb_page_add_lesson_link(page, link);
    treb_page_add_text(page, "note",
                       _("A link holds the whole lesson, with its solutions and your notes. To "
                         "collect answers, use a class."));
    treb_page_add_primary_button(
        page, is_teacher ? _("Start it for the class") : _("Start it here"),
        treb_make_text_command("lesson", "text", treb_buffer_get_text(&text)));
    if (!is_teacher && payload->has_classes) {
        treb_json_put(treb_page_add_local_button(page, _("Start a class with it"), "link", link),
                      "does", treb_json_make_string("start_class"));
    }
    treb_buffer_free(&text);
    treb_buffer_free(&link_path);
}

static void add_preview(treb_page_build *build) {
    author_payload *payload = build->payload;
    treb_page *page = &build->page;
    treb_problem problem;
    treb_reveal_tabulate(&payload->reveal, build);
    if (payload->draft.section == TREB_SECTION_BASICS) {
        const char *title = treb_json_get_string(payload->lesson->file, "title");
        if (title[0]) treb_page_add_text(page, "heading", title);
        treb_reveal_add_question(&payload->reveal, build);
    } else if (payload->draft.section == TREB_SECTION_STEP) {
        add_step_preview(build);
    } else if (payload->draft.section == TREB_SECTION_REVEAL && payload->hides_figures) {
        add_hidden_prediction_note(page);
    } else if (payload->draft.section != TREB_SECTION_NOTE) {
        const bool is_valid = treb_lesson_check_results(payload->lesson, build->analyses, &problem);
        if (!is_valid) treb_page_add_problem(page, &problem);
        if (payload->draft.section == TREB_SECTION_USE && is_valid) add_use_buttons(build);
        if (payload->draft.section == TREB_SECTION_REVEAL &&
            !treb_queue_get_problem(build->analyses))
            treb_reveal_add_blocks(&payload->reveal, build);
    }
}

static void compose_page(treb_page_build *build) {
    const author_payload *payload = build->payload;
    treb_page *page = &build->page;
    if (payload->lesson) add_preview(build);
    if (payload->draft.section == TREB_SECTION_STEP)
        treb_page_add_step_footer(page, payload->draft.file, payload->draft.step_index);
    if (payload->draft.section != TREB_SECTION_USE) return;
    treb_page_add_text(page, "heading", _("Work on another lesson"));
    treb_page_add_text(page, "note", _("The draft is kept in this room until you replace it."));
    treb_page_add_file_chooser(page, _("A lesson file to edit"), "author");
    treb_page_add_text_box(page, _("A lesson's link to edit"), "", treb_json_make_message("author"),
                           "text", _("Edit"));
    treb_page_add_button(page, _("Start a new draft"),
                         treb_make_text_command("author", "from", "setup"));
}

static void free_payload(void *data) {
    author_payload *payload = data;
    treb_draft_free(&payload->draft);
    treb_lesson_destroy(payload->lesson);
    treb_reveal_free(&payload->reveal);
}

const treb_page_kind treb_author_page = {"author",
                                         TREB_ID("Make a lesson"),
                                         TREB_ROLES_OWNER,
                                         TREB_PAGE_USES_DESIGN | TREB_PAGE_RUNS_ANALYSES,
                                         prepare_page,
                                         compose_page,
                                         sizeof(author_payload),
                                         .free_payload = free_payload};
