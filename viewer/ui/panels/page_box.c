#include "ui/panels/page_box.h"

static const float input_height = 24.0F;

/// Returns the widget id of `block`, and focuses it if `hud->should_focus_next_input`.
static view_id claim_input_id(view_hud *hud, const cJSON *block) {
    const view_id id =
        view_make_id(treb_json_get_string(block, "label"), treb_json_get_string(block, "field"));
    if (hud->should_focus_next_input) {
        hud->should_focus_next_input = false;
        hud->ui.focus = id;
        hud->ui.has_focus_moved = hud->ui.is_focus_visible = true;
    }
    return id;
}

static view_id hash_page_text(const cJSON *box) {
    return view_make_id("text", treb_json_get_string(box, "text"));
}

/// Returns the `command` of `box` as JSON text, which the caller frees.
static treb_buffer serialize_command(const cJSON *box) {
    treb_buffer text = {0};
    treb_json_write(cJSON_Duplicate(treb_json_get_member(box, "command"), true), &text);
    return text;
}

static view_id hash_command(const cJSON *box) {
    treb_buffer command = serialize_command(box);
    const view_id hash =
        view_make_id(treb_buffer_get_text(&command), treb_json_get_string(box, "field"));
    treb_buffer_free(&command);
    return hash;
}

/// Applies the reply to the draft of the box `id`, and ends the draft once it is outdated.
static void update_draft(view_hud *hud, view_id id, const cJSON *box) {
    view_box_draft *draft = &hud->draft;
    const view_model *model = hud->model;
    // A change of language changes the label, and thus the id.
    if (draft->box && treb_json_get_member(box, "button") &&
        draft->command_hash == hash_command(box))
        draft->box = id;
    if (draft->box != id) return;
    if (draft->is_sent && !view_session_is_awaiting(&model->session, model->tracked_id)) {
        draft->is_sent = false;
        draft->is_rejected = model->is_tracked_rejected;
        if (!draft->is_rejected) draft->box = 0;
    }
    const bool is_cancelled = hud->ui.focus == id && view_ui_has_key(&hud->ui, SDLK_ESCAPE);
    if (is_cancelled || draft->page_text_hash != hash_page_text(box)) draft->box = 0;
}

static void send_draft(view_hud *hud, const cJSON *box) {
    view_box_draft *draft = &hud->draft;
    view_model *model = hud->model;
    if (treb_json_member_equals(box, "kind", "chooser")) {
        draft->is_sent = view_send_chosen_file(model, box, draft->input.text);
    } else {
        cJSON *command = cJSON_Duplicate(treb_json_get_member(box, "command"), true);
        cJSON_AddStringToObject(command, treb_json_get_string(box, "field"), draft->input.text);
        view_send_command(model, command);
        draft->is_sent = true;
    }
    draft->is_rejected = !draft->is_sent;
    model->tracked_id = model->session.last_id;
    model->is_tracked_rejected = true; // A success reply clears this flag.
}

/// Makes `text` the draft of `box`, and sends it unless `box` awaits a press of its `button`.
static void commit_text(view_hud *hud, view_id id, const cJSON *box, const char *text,
                        bool is_submitted) {
    const char *button = treb_json_get_string(box, "button");
    const view_input_text input = view_make_input_text(text);
    hud->draft = (view_box_draft){.box = id,
                                  .command_hash = hash_command(box),
                                  .page_text_hash = hash_page_text(box),
                                  .input = input};
    const bool needs_text = button[0] || treb_json_member_equals(box, "kind", "chooser");
    if ((is_submitted || !button[0]) && (input.text[0] || !needs_text)) send_draft(hud, box);
}

static void record_unsent_text(view_hud *hud, view_id id, const cJSON *box) {
    const view_text_edit_state *edit = &hud->ui.text_edit;
    const char *text = hud->draft.box == id && !hud->draft.is_sent ? hud->draft.input.text : "";
    if (edit->owner == id && edit->is_modified) text = edit->text;
    treb_buffer command = serialize_command(box);
    hud->unsent_text = (view_unsent_text){
        hash_command(box), view_sprintf("%s", treb_buffer_get_text(&command)),
        view_sprintf("%s", treb_json_get_string(box, "field")), view_make_input_text(text)};
    treb_buffer_free(&command);
}

void view_send_removed_box_text(view_hud *hud) {
    view_unsent_text *unsent = &hud->unsent_text;
    char *text = unsent->input.text;
    if (!text[strspn(text, " \t\r\n")]) return;
    const cJSON *block = NULL;
    cJSON_ArrayForEach (block, treb_json_get_member(hud->model->session.page, "blocks")) {
        if (view_is_true(block, "sends_draft") && hash_command(block) == unsent->command_hash)
            return;
    }
    cJSON *command = cJSON_Parse(unsent->command_json.text);
    cJSON_AddStringToObject(command, unsent->field.text, text);
    cJSON_AddTrueToObject(command, "draft");
    view_send_command(hud->model, command);
    text[0] = '\0';
}

/// If `box` has a `button`, only a click on that button or Enter sends the text.
static void run_input(view_hud *hud, view_rect line, const cJSON *box, const char *name) {
    view_ui *ui = &hud->ui;
    const char *button = treb_json_get_string(box, "button");
    const view_id id = claim_input_id(hud, box);
    const bool is_multiline = view_is_true(box, "multiline");
    const bool needs_nickname =
        hud->dialog == VIEW_NO_DIALOG &&
        treb_json_member_equals(hud->model->session.membership, "role", "visitor");
    if (needs_nickname && !ui->event && !ui->focus && !ui->active) ui->focus = id;
    update_draft(hud, id, box);

    const bool has_draft = hud->draft.box == id;
    const bool is_enter = !is_multiline && ui->focus == id && view_ui_has_key(ui, SDLK_RETURN);
    const float button_width =
        fmaxf(view_measure_text(&ui->draw_list, VIEW_FACE_BODY, button) + 12, 64);
    const view_rect button_area = view_cut_right(&line, button[0] ? button_width + 4 : 0);
    const char *displayed = has_draft ? hud->draft.input.text : treb_json_get_string(box, "text");
    const char *typed =
        is_multiline ? view_run_text_area(ui, id, line, displayed, view_is_true(box, "wraps"))
                     : view_run_text_box(ui, id, line, VIEW_LEFT, displayed);
    // A table's blank row has no next row until the daemon has added it.
    const bool is_last_cell = cJSON_IsNull(treb_json_get_member(box, "removes"));
    if (is_enter && is_last_cell) ui->focus = id;
    hud->should_focus_next_input = is_enter && !is_last_cell && view_is_true(box, "advances");
    if (has_draft ? hud->draft.is_rejected : view_is_true(box, "invalid"))
        view_mark_invalid(ui, line);

    const view_rect button_rect = {button_area.x + 4, button_area.y, button_width, input_height};
    const bool is_pressed =
        button[0] && view_run_button(ui, name, button_rect, VIEW_PLAIN, button, NULL);
    const bool is_submitted = is_pressed || (is_enter && (button[0] || has_draft));
    if (typed || is_submitted) commit_text(hud, id, box, typed ? typed : displayed, is_submitted);
    if (view_is_true(box, "sends_draft")) record_unsent_text(hud, id, box);
}

static void run_choice(view_hud *hud, view_rect line, view_rect *list, const cJSON *choice) {
    view_dropdown dropdown = {.selected_index = -1};
    const cJSON *option = NULL;
    cJSON_ArrayForEach (option, treb_json_get_member(choice, "options")) {
        if (dropdown.count == VIEW_MAX_OPTIONS) break;
        if (cJSON_Compare(treb_json_get_member(option, "value"),
                          treb_json_get_member(choice, "value"), true))
            dropdown.selected_index = dropdown.count;
        dropdown.labels[dropdown.count++] = treb_json_get_string(option, "label");
    }
    const int index =
        view_run_dropdown(&hud->ui, claim_input_id(hud, choice), line, list, &dropdown);
    if (index < 0) return;
    cJSON *command = cJSON_Duplicate(treb_json_get_member(choice, "command"), true);
    cJSON *value = cJSON_Duplicate(
        treb_json_get_member(view_get_item(choice, "options", index), "value"), true);
    if (!cJSON_AddItemToObject(command, treb_json_get_string(choice, "field"), value))
        cJSON_Delete(value);
    view_send_command(hud->model, command);
}

/// SDL has no file dialog, so a `chooser` is a text box for a file path.
void view_run_page_input(view_hud *hud, view_rect *list, const cJSON *block, const char *name) {
    view_draw_list *draw_list = &hud->ui.draw_list;
    const bool is_chooser = treb_json_member_equals(block, "kind", "chooser");
    // TRANSLATORS: {1} names a file, such as "A design file".
    const char *label_format = is_chooser ? _("{1}'s path") : "{1}";
    if (treb_json_get_member(block, "accept"))
        label_format = _("{1}: drop it here, or type its path");
    const view_string label = VIEW_FORMAT(label_format, treb_json_get_string(block, "label"));
    const float min_width = view_is_true(block, "narrow") ? list->width / 2 : 0;
    const float label_width =
        fmaxf(view_measure_text(draw_list, VIEW_FACE_BODY, label.text) + 8, min_width);
    const bool is_multiline = view_is_true(block, "multiline");
    const bool is_label_above = is_multiline || label_width > 0.7F * list->width;
    if (is_label_above) {
        const view_rect first_line = {list->x, list->y, list->width, 18};
        view_cut_top(list, view_draw_paragraph(draw_list, first_line, view_body_style, label.text,
                                               true, 0, 0));
    }
    view_rect line = view_cut_top(list, is_multiline ? 5 * VIEW_LINE_HEIGHT + 4 : input_height);
    view_draw_text(draw_list, view_cut_left(&line, is_label_above ? min_width : label_width),
                   view_body_style, is_label_above ? "" : label.text);
    if (treb_json_member_equals(block, "kind", "choice")) {
        run_choice(hud, line, list, block);
    } else {
        run_input(hud, line, block, name);
    }
}

void view_run_page_cell(view_hud *hud, view_rect cell, const cJSON *box) {
    view_ui *ui = &hud->ui;
    const char *label = treb_json_get_string(box, "label");
    const cJSON *removes = treb_json_get_member(box, "removes");
    const float caption_width = treb_json_get_member(box, "caption") ? 24 : 0;
    view_rect heading = view_cut_top(&cell, cell.height - input_height);
    view_cut_left(&heading, caption_width);
    view_draw_text(&ui->draw_list, heading, view_body_style, treb_json_get_string(box, "heading"));
    view_draw_text(&ui->draw_list, view_cut_left(&cell, caption_width), view_caption_style,
                   treb_json_get_string(box, "caption"));
    const view_rect button = view_inset_rect(view_cut_right(&cell, removes ? 24 : 0), 2, 2);
    run_input(hud, cell, box, label);
    if (!cJSON_IsObject(removes)) return;

    const int widget_count = ui->widget_count;
    if (view_run_button(ui, view_sprintf("remove %s", label).text, button, VIEW_PLAIN, "×", NULL))
        view_send_command(hud->model, cJSON_Duplicate(removes, true));
    ui->widget_count = widget_count; // Tab goes from box to box.
}
