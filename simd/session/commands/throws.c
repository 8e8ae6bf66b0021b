#include "session/commands/throws.h"

#include "format/quantity.h"
#include "session/deferred_reply.h"
#include "ui/pages/calibrate.h"

#include <stdlib.h>
#include <string.h>

/// Returns the sender's state if the sender has the Calibrate page open, and otherwise NULL.
static treb_calibrate_state *get_page_state(const treb_command_context *context) {
    treb_session *session = context->requester->session;
    const bool is_open = session && session->viewer.view.page == &treb_calibrate_page;
    if (!is_open || !treb_viewer_allocate_workshop(&session->viewer, &(treb_problem){0}))
        return NULL;
    return &session->viewer.workshop->calibrate;
}

/// Reads the number from 1 to `max` in `field`, and returns it less 1.
static bool read_index(treb_command_context *context, const char *field, int max, int *index) {
    const double number = treb_json_get_number(context->json, field);
    if (!(number >= 1.0 && number <= max && number == floor(number))) {
        return TREB_FAIL(&context->problem, TREB_ERR_RANGE,
                         "{1} must be a whole number from 1 to {2}.", TREB_TEXT(field),
                         TREB_INTEGER(max));
    }
    *index = (int)number - 1;
    return true;
}

static bool fail_unknown_setting(treb_command_context *context, const char *key) {
    return TREB_FAIL(&context->problem, TREB_ERR_UNKNOWN_KEY, "A throw has no setting {1}.",
                     TREB_QUOTED(key));
}

static bool parse_value(treb_command_context *context, const treb_param *param, double *value) {
    const cJSON *item = treb_json_get_member(context->json, "value");
    const treb_unit unit = treb_get_throw_unit(treb_command_get_units(context), param);
    if (!item) return TREB_FAIL(&context->problem, TREB_ERR_VALUE, "A throw's key needs a value.");
    return cJSON_IsString(item)
               ? treb_parse_throw_value(param, item->valuestring, unit, value, &context->problem)
               : treb_parse_quantity_json(param, item, unit, value, &context->problem);
}

/// Starts a new throw as a copy of the one that `repeat` names, if there is one.
static bool make_new_throw(treb_command_context *context, treb_measured_throw *measured) {
    const treb_throw_log *log = &context->room->throw_log;
    int index = 0;
    *measured = treb_throw_log_make_next(log, &context->room->config);
    if (!treb_json_get_member(context->json, "repeat")) return true;
    if (!read_index(context, "repeat", treb_throw_log_count(log), &index)) return false;
    measured->config = treb_throw_log_get_throws(log)[index].config;
    return true;
}

static bool set_value(treb_command_context *context) {
    treb_throw_log *log = &context->room->throw_log;
    const char *key = treb_json_get_string(context->json, "key");
    const treb_param *param = treb_find_throw_quantity(key);
    const int count = treb_throw_log_count(log);
    int index = 0;
    double value = NAN;
    if (!read_index(context, "throw", count + 1, &index)) return false;
    if (!param) return fail_unknown_setting(context, key);

    const bool is_valid = parse_value(context, param, &value);
    treb_calibrate_state *state = get_page_state(context);
    if (state) {
        const treb_invalid_cell cell = {
            param, index, treb_command_get_units(context),
            treb_make_excerpt(treb_json_get_string(context->json, "value")), treb_get_language()};
        treb_update_invalid_cell(state, log->revision, cell, !is_valid);
    }
    if (!is_valid) return false;
    if (index == count && isnan(value)) return true; // An emptied box of the empty row.

    treb_measured_throw measured;
    if (index < count) {
        measured = treb_throw_log_get_throws(log)[index];
    } else if (!make_new_throw(context, &measured)) {
        return false;
    }
    treb_set_throw_value(&measured, param, value);
    return treb_throw_log_put(log, index, &measured, &context->room->config, &context->problem);
}

static bool remove_throws(treb_command_context *context) {
    treb_throw_log *log = &context->room->throw_log;
    const int count = treb_throw_log_count(log);
    int index = 0;
    if (treb_json_member_equals(context->json, "remove", "all"))
        return treb_throw_log_remove(log, 0, count, &context->problem);
    return read_index(context, "remove", count, &index) &&
           treb_throw_log_remove(log, index, 1, &context->problem);
}

static bool import_text(treb_command_context *context) {
    treb_throw_log *log = &context->room->throw_log;
    const cJSON *text = treb_json_get_member(context->json, "text");
    if (!cJSON_IsString(text))
        return TREB_FAIL(&context->problem, TREB_ERR_VALUE, "text must be a table of throws.");
    treb_throws_file *file = malloc(sizeof *file);
    if (!file) return treb_fail_memory(&context->problem);

    const treb_throws_defaults defaults = {
        &context->room->config,
        treb_command_get_units(context),
        {treb_throw_log_get_column(log, 0), treb_throw_log_get_column(log, 1)}};
    const bool is_imported =
        treb_parse_throws_file(text->valuestring, defaults, file, &context->problem) &&
        treb_throw_log_import(log, file, &context->problem);
    free(file);
    treb_calibrate_state *state = get_page_state(context);
    if (state && !is_imported) state->import_error = context->problem.detail;
    if (state && is_imported) {
        state->first_throw = 0;
        state->shows_paste_box = false;
    }
    return is_imported;
}

static bool choose_column(treb_command_context *context) {
    treb_throw_log *log = &context->room->throw_log;
    const char *key = treb_json_get_string(context->json, "setting");
    const treb_param *param = treb_find_throw_setting(key);
    int index = 0;
    if (!read_index(context, "column", TREB_MAX_THROW_COLUMNS, &index)) return false;
    if (!param && (index == 0 || strcmp(key, "none") != 0))
        return fail_unknown_setting(context, key);

    const treb_param *first = index == 0 ? param : treb_throw_log_get_column(log, 0);
    const treb_param *second = index == 1 ? param : treb_throw_log_get_column(log, 1);
    const bool is_duplicate =
        second && treb_get_stored_param(first) == treb_get_stored_param(second);
    log->columns[0] = first;
    log->columns[1] = is_duplicate ? NULL : second;
    log->has_design_values = false;
    log->revision++; // Discards any refused text, whose column may no longer be on show.
    return true;
}

static bool adopt_setting(treb_command_context *context) {
    treb_room *room = context->room;
    const char *key = treb_json_get_string(context->json, "adopt");
    const treb_param *param = treb_find_throw_setting(key);
    if (!param) return fail_unknown_setting(context, key);
    param = treb_get_stored_param(param);
    return treb_throw_log_count(&room->throw_log) == 0 ||
           treb_throw_log_set_all(&room->throw_log, param, treb_param_get(param, &room->config),
                                  &context->problem);
}

static bool undo_change(treb_command_context *context) {
    bool should_undo = false;
    return treb_command_read_flag(context, "undo", &should_undo) &&
           (!should_undo || treb_throw_log_undo(&context->room->throw_log, &context->problem));
}

static treb_command_handler *find_operation(treb_command_context *context) {
    static const struct {
        const char *field;
        treb_command_handler *handle;
    } operations[] = {
        {"throw", set_value},      {"remove", remove_throws}, {"text", import_text},
        {"column", choose_column}, {"adopt", adopt_setting},  {"undo", undo_change},
    };
    treb_command_handler *found = NULL;
    int count = 0;
    for (int i = 0; i < TREB_COUNT(operations); i++) {
        if (!treb_json_get_member(context->json, operations[i].field)) continue;
        found = operations[i].handle;
        count++;
    }
    if (count == 1) return found;
    TREB_FAIL(&context->problem, TREB_ERR_VALUE,
              "throws takes exactly one of throw, remove, text, column, adopt and undo.");
    return NULL;
}

static bool check_revision(treb_command_context *context) {
    return !treb_json_get_member(context->json, "revision") ||
           treb_json_get_number(context->json, "revision") == context->room->throw_log.revision ||
           TREB_FAIL(&context->problem, TREB_ERR_PHASE,
                     "The table of throws has just changed. Check it, and try again.");
}

bool treb_handle_throws(treb_command_context *context) {
    treb_command_handler *handle = find_operation(context);
    treb_calibrate_state *state = get_page_state(context);
    if (!handle || !check_revision(context)) return false;
    if (state) {
        state->import_error = (treb_message){0};
        context->requester->session->viewer.page_version = 0;
    }
    if (!handle(context)) return false;
    treb_room_mark_changed(context->room, TREB_CHANGED_PAGES | TREB_CHANGED_DOCUMENT);
    treb_command_await_write(context);
    return true;
}

bool treb_handle_calibrate(treb_command_context *context) {
    treb_viewer *viewer = &context->requester->session->viewer;
    if (!treb_viewer_allocate_workshop(viewer, &context->problem)) return false;
    double first_throw = viewer->workshop->calibrate.first_throw;
    if (treb_json_get_member(context->json, "first") &&
        !treb_command_read_number(context, "first", TREB_MAX_THROWS, &first_throw))
        return false;
    if (!treb_command_read_flag(context, "paste", &viewer->workshop->calibrate.shows_paste_box))
        return false;
    viewer->workshop->calibrate.first_throw = (int)first_throw;
    viewer->view.page = &treb_calibrate_page;
    viewer->page_version = 0;
    return true;
}
