#include "classroom/answer_registry.h"

#include "room/lesson/lesson_file.h"
#include "storage/write_batch.h"

#include <limits.h>
#include <string.h>

#define ANSWER_PREFIX "answer "
#define LESSON_PREFIX "lesson "

// The estimated sizes in the store [bytes].
static const size_t answer_overhead = 200;
static const size_t record_size = 24000;

static size_t estimate_size(const treb_answer *answer) {
    return answer && answer->text ? answer_overhead + strlen(answer->text) : 0;
}

int treb_answer_registry_get_last_number(const treb_answer_registry *registry) {
    const int count = treb_answer_registry_count_records(registry);
    return count > 0 ? treb_answer_registry_get_record(registry, count - 1)->lesson->number : 0;
}

treb_lesson_record *treb_answer_registry_find_record(const treb_answer_registry *registry,
                                                     const treb_lesson *lesson) {
    const int count = treb_answer_registry_count_records(registry);
    if (!lesson || count == 0 || lesson->number != treb_answer_registry_get_last_number(registry))
        return NULL;
    return treb_answer_registry_get_record(registry, count - 1);
}

treb_lesson_record *treb_answer_registry_find_numbered_record(const treb_answer_registry *registry,
                                                              double number) {
    for (int i = treb_answer_registry_count_records(registry) - 1; i >= 0; i--) {
        treb_lesson_record *record = treb_answer_registry_get_record(registry, i);
        if (record->lesson->number == number) return record;
    }
    return NULL;
}

bool treb_answer_registry_has_answers(const treb_answer_registry *registry, int lesson_number) {
    return treb_answer_list_find_index(&registry->answers, (treb_answer_key){lesson_number, 0, 0}) <
           treb_answer_list_find_index(&registry->answers,
                                       (treb_answer_key){lesson_number + 1, 0, 0});
}

/// Takes ownership of `lesson`, which may be NULL. Returns NULL if it is, or if allocation fails.
static treb_lesson_record *add_record(treb_answer_registry *registry, treb_lesson *lesson) {
    treb_lesson_record *record =
        lesson ? treb_buffer_extend(&registry->records, sizeof *record) : NULL;
    if (record) {
        *record = (treb_lesson_record){.lesson = lesson, .last_shot_number = INT_MAX};
    } else {
        treb_lesson_destroy(lesson);
    }
    return record;
}

treb_lesson_record *treb_answer_registry_open_record(treb_answer_registry *registry,
                                                     const treb_lesson *lesson) {
    treb_lesson_record *record = treb_answer_registry_find_record(registry, lesson);
    if (record) return record;
    record = add_record(registry, treb_lesson_copy_definition(lesson));
    if (record) record->is_unsaved = true;
    return record;
}

size_t treb_answer_registry_get_size(const treb_answer_registry *registry) {
    return registry->size + (size_t)treb_answer_registry_count_records(registry) * record_size;
}

bool treb_answer_registry_has_capacity(const treb_answer_registry *registry) {
    return treb_answer_registry_get_size(registry) < TREB_MAX_ANSWER_REGISTRY_SIZE;
}

bool treb_answer_registry_put(treb_answer_registry *registry, treb_answer answer) {
    const size_t size = registry->size + estimate_size(&answer) -
                        estimate_size(treb_answer_list_find(&registry->answers, answer.key));
    if (!treb_answer_list_put(&registry->answers, answer)) return false;
    registry->size = size;
    registry->version++;
    if (answer.serial > registry->last_serial) registry->last_serial = answer.serial;
    return true;
}

void treb_answer_registry_remove_pupil(treb_answer_registry *registry, int pupil_id) {
    const treb_answer *answers = treb_answer_list_get_items(&registry->answers);
    for (int i = 0; i < treb_answer_list_count(&registry->answers); i++) {
        if (answers[i].key.pupil_id == pupil_id) registry->size -= estimate_size(&answers[i]);
    }
    treb_answer_list_remove_pupil(&registry->answers, pupil_id);
    registry->version++;
}

/// Returns the element of `record->withheld_keys` that equals `key`, or NULL.
static treb_answer_key *find_withheld(const treb_lesson_record *record, treb_answer_key key) {
    treb_answer_key *keys = (treb_answer_key *)record->withheld_keys.data;
    for (size_t i = 0; i < record->withheld_keys.size / sizeof key; i++) {
        if (keys[i].pupil_id == key.pupil_id && keys[i].step_index == key.step_index)
            return &keys[i];
    }
    return NULL;
}

bool treb_record_is_withheld(const treb_lesson_record *record, treb_answer_key key) {
    return find_withheld(record, key) != NULL;
}

bool treb_record_set_withheld(treb_lesson_record *record, treb_answer_key key, bool is_withheld) {
    treb_buffer *keys = &record->withheld_keys;
    treb_answer_key *found = find_withheld(record, key);
    if (is_withheld && !found) treb_buffer_append(keys, &key, sizeof key);
    if (!is_withheld && found) {
        keys->size -= sizeof key;
        memmove(found, keys->data + keys->size, sizeof key);
    }
    return treb_record_is_withheld(record, key) == is_withheld;
}

void treb_put_answer_document(cJSON *documents, treb_answer_key key, cJSON *document) {
    // The zero padding makes the names sort as treb_answer_list does.
    const treb_string name = treb_format_string(ANSWER_PREFIX "%010d %010d %02d", key.lesson_number,
                                                key.pupil_id, key.step_index);
    cJSON_AddItemToObject(documents, name.text, document);
}

static cJSON *make_record_document(const treb_lesson_record *record) {
    const treb_answer_key *keys = (const treb_answer_key *)record->withheld_keys.data;
    const treb_projection *projection = &record->projection;
    cJSON *withheld = cJSON_CreateArray();
    for (size_t i = 0; i < record->withheld_keys.size / sizeof *keys; i++) {
        cJSON *key = treb_json_add_object(withheld);
        treb_json_put(key, "pupil", treb_json_make_number(keys[i].pupil_id));
        treb_json_put(key, "step_index", treb_json_make_number(keys[i].step_index));
    }
    cJSON *document = treb_make_lesson_document(record->lesson);
    if (record->last_shot_number < INT_MAX)
        treb_json_put(document, "last_shot", treb_json_make_number(record->last_shot_number));
    treb_json_put(document, "projected_step", treb_json_make_number(projection->step_number));
    treb_json_put(document, "first_serial", treb_json_make_number(projection->first_serial));
    treb_json_put(document, "last_serial", treb_json_make_number(projection->last_serial));
    treb_json_put(document, "withheld", withheld);
    return document;
}

void treb_answer_registry_add_documents(treb_answer_registry *registry, cJSON *documents) {
    for (int i = 0; i < treb_answer_registry_count_records(registry); i++) {
        treb_lesson_record *record = treb_answer_registry_get_record(registry, i);
        if (!record->is_unsaved) continue;
        cJSON_AddItemToObject(
            documents, treb_format_string(LESSON_PREFIX "%010d", record->lesson->number).text,
            make_record_document(record));
        record->is_unsaved = false;
    }
}

void treb_answer_registry_mark_unsaved(treb_answer_registry *registry) {
    for (int i = 0; i < treb_answer_registry_count_records(registry); i++) {
        treb_answer_registry_get_record(registry, i)->is_unsaved = true;
    }
}

static bool restore_record(treb_answer_registry *registry, const cJSON *document,
                           treb_problem *problem) {
    cJSON *file = cJSON_Duplicate(treb_json_get_member(document, "file"), true);
    treb_lesson_record *record = add_record(registry, treb_lesson_create_unchecked(file, problem));
    if (!record) return false;
    treb_lesson_restore_progress(record->lesson, document);
    if (treb_json_get_member(document, "last_shot"))
        record->last_shot_number = treb_read_stored_count(document, "last_shot");
    record->projection = (treb_projection){treb_read_stored_count(document, "projected_step"),
                                           treb_read_stored_count(document, "first_serial"),
                                           treb_read_stored_count(document, "last_serial")};
    // A removed pupil's serial is not used again, since it may lie within the projection.
    if (record->projection.last_serial > registry->last_serial)
        registry->last_serial = record->projection.last_serial;
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, treb_json_get_member(document, "withheld")) {
        const treb_answer_key key = {record->lesson->number, treb_read_stored_count(item, "pupil"),
                                     treb_read_stored_count(item, "step_index")};
        treb_buffer_append(&record->withheld_keys, &key, sizeof key);
    }
    return !record->withheld_keys.failed;
}

bool treb_answer_registry_restore(treb_answer_registry *registry, const cJSON *document,
                                  treb_problem *problem) {
    const char *name = document->string;
    if (strstr(name, LESSON_PREFIX) == name) return restore_record(registry, document, problem);
    return strstr(name, ANSWER_PREFIX) != name ||
           treb_answer_registry_put(registry, treb_read_answer_document(document));
}

void treb_answer_registry_free(treb_answer_registry *registry) {
    for (int i = 0; i < treb_answer_registry_count_records(registry); i++) {
        treb_lesson_record *record = treb_answer_registry_get_record(registry, i);
        treb_lesson_destroy(record->lesson);
        treb_buffer_free(&record->withheld_keys);
    }
    treb_buffer_free(&registry->records);
    treb_answer_list_free(&registry->answers);
    *registry = (treb_answer_registry){0};
}
