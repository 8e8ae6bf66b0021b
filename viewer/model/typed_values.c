#include "model/typed_values.h"

#include <stdio.h>
#include <stdlib.h>

static int find_index(const view_typed_values *values, const char *key) {
    for (int i = 0; i < values->count; i++) {
        if (strcmp(values->items[i].key, key) == 0) return i;
    }
    return -1;
}

static void remove_item(view_typed_values *values, int index) {
    view_typed_value *item = &values->items[index];
    free(item->text);
    free(item->rejection);
    cJSON_Delete(item->setting);
    values->count--;
    memmove(item, item + 1, (size_t)(values->count - index) * sizeof *item);
    values->next_candidate = 0; // The remaining values form other combinations.
}

void view_typed_values_remove(view_typed_values *values, const char *key) {
    const int index = find_index(values, key);
    if (index >= 0) remove_item(values, index);
}

void view_typed_values_clear(view_typed_values *values) {
    while (values->count > 0) {
        remove_item(values, values->count - 1);
    }
}

void view_typed_values_change_language(view_typed_values *values) {
    for (int i = values->count - 1; i >= 0; i--) {
        if (strpbrk(values->items[i].text, ".,")) remove_item(values, i);
    }
    view_typed_values_start_retries(values);
}

void view_typed_values_add(view_typed_values *values, const char *key, const char *text,
                           int command_id) {
    view_typed_values_remove(values, key);
    if (values->count == VIEW_MAX_TYPED_VALUES) return;
    view_typed_value *item = &values->items[values->count];
    *item =
        (view_typed_value){.text = strdup(text), .command_id = command_id, .is_sent_alone = true};
    snprintf(item->key, sizeof item->key, "%s", key);
    if (item->text) values->count++;
}

const view_typed_value *view_typed_values_find_rejected(const view_typed_values *values,
                                                        const char *key) {
    const int index = find_index(values, key);
    return index >= 0 && values->items[index].rejection ? &values->items[index] : NULL;
}

static bool is_design_rejection(const cJSON *reply) {
    return treb_json_member_equals(reply, "code", "unbuildable") ||
           treb_json_member_equals(reply, "code", "too_fast") ||
           treb_json_member_equals(reply, "code", "too_long") ||
           treb_json_member_equals(reply, "code", "inaccurate");
}

void view_typed_values_apply_reply(view_typed_values *values, const cJSON *reply,
                                   const cJSON *state) {
    const bool is_rejection = is_design_rejection(reply) ||
                              treb_json_member_equals(reply, "code", "bad_value") ||
                              treb_json_member_equals(reply, "code", "out_of_range");
    for (int i = values->count - 1; i >= 0; i--) {
        view_typed_value *item = &values->items[i];
        if (item->command_id != treb_json_get_number(reply, "id")) continue;
        if (!is_rejection) {
            if (treb_json_member_equals(reply, "type", "done") || !item->rejection)
                remove_item(values, i);
        } else if (item->is_sent_alone) {
            free(item->rejection);
            cJSON_Delete(item->setting);
            item->rejection = strdup(treb_json_get_string(reply, "labelled"));
            item->setting = cJSON_Duplicate(view_get_nested(state, "config", item->key), true);
            item->is_retryable = is_design_rejection(reply);
        }
    }
}

void view_typed_values_remove_outdated(view_typed_values *values, const view_session *session) {
    for (int i = values->count - 1; i >= 0; i--) {
        const view_typed_value *item = &values->items[i];
        if (view_session_is_awaiting(session, item->command_id)) continue;
        const cJSON *slider = view_session_get_slider(session, item->key);
        if (!item->rejection || item->has_outdated_units || !view_session_has_controls(session) ||
            view_is_true(slider, "locked") || view_is_true(slider, "hidden") ||
            !cJSON_Compare(item->setting, view_get_nested(session->state, "config", item->key),
                           true))
            remove_item(values, i);
    }
}

void view_typed_values_start_retries(view_typed_values *values) {
    values->is_retrying = true;
    values->next_candidate = 0;
}

/// Writes to `members` the positions, among `count` values, of the combination `index`. Returns
/// the member count, or 0 if `index` is past the last combination.
static int select_combination(int index, int count, int *members) {
    if (count > 1 && index-- == 0) {
        for (int i = 0; i < count; i++) {
            members[i] = i;
        }
        return count;
    }
    if (index < count) {
        members[0] = index;
        return 1;
    }
    index -= count;
    for (int first = 0; count > 2 && first < count; first++) {
        for (int second = first + 1; second < count; second++) {
            members[0] = first;
            members[1] = second;
            if (index-- == 0) return 2;
        }
    }
    return 0;
}

cJSON *view_typed_values_take_candidate(view_typed_values *values, int command_id) {
    if (!values->is_retrying) return NULL;
    view_typed_value *retryable[VIEW_MAX_TYPED_VALUES] = {0};
    int retryable_count = 0;
    for (int i = 0; i < values->count; i++) {
        if (values->items[i].is_retryable) retryable[retryable_count++] = &values->items[i];
    }
    int members[VIEW_MAX_TYPED_VALUES];
    const int member_count = select_combination(values->next_candidate++, retryable_count, members);
    values->is_retrying = member_count > 0;
    cJSON *candidate = values->is_retrying ? cJSON_CreateObject() : NULL;
    for (int i = 0; i < member_count; i++) {
        view_typed_value *item = retryable[members[i]];
        item->command_id = command_id;
        item->is_sent_alone = member_count == 1;
        cJSON_AddStringToObject(candidate, item->key, item->text);
    }
    return candidate;
}
