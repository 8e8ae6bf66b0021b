#include "ui/campaign/level_ranking.h"

#include "classroom/rounds.h"
#include "shot_log/csv_headings.h"
#include "ui/campaign/stars.h"
#include "ui/pages/controls.h"

#include <stdlib.h>

typedef struct pupil_score {
    int pupil_id;
    treb_level_score score;
} pupil_score;

void treb_collect_level_scores(const treb_classroom *classroom, treb_buffer *scores) {
    TREB_FOREACH_PUPIL (pupil, classroom) {
        const pupil_score entry = {pupil->id, treb_pupil_get_level_score(classroom, pupil)};
        treb_buffer_append(scores, &entry, sizeof entry);
    }
}

static int compare_entries(const void *first, const void *second) {
    const pupil_score *a = first;
    const pupil_score *b = second;
    const int order = treb_compare_level_scores(&a->score, &b->score);
    return order != 0 ? order : a->pupil_id - b->pupil_id;
}

void treb_page_add_level_ranking(treb_page *page, treb_buffer *scores, const treb_log_view *log,
                                 int max_row_count, bool is_projected) {
    const treb_column columns[] = {
        {"place", "", "", 0},
        {"nickname", TREB_ID("Pupil"), "", 0},
        {"present", is_projected ? NULL : TREB_ID("Here"), "", 0},
        {"stars", NULL, "", 0},
        {"star_symbols", TREB_ID("Stars"), "", 0},
        {"goals", TREB_ID("Goals"), "", 0},
        {"stones", TREB_ID("Stones"), "", 0},
        {"miss", TREB_ID("Off centre"), "m", 2},
    };
    pupil_score *entries = (pupil_score *)scores->data;
    const int count = (int)(scores->size / sizeof *entries);
    if (count == 0) return;
    qsort(entries, (size_t)count, sizeof *entries, compare_entries);

    treb_table table = {0};
    cJSON *commands = is_projected ? NULL : cJSON_CreateArray();
    treb_table_init(&table, columns, TREB_COUNT(columns));
    for (int i = 0, rank = 1; i < count && i < max_row_count; i++) {
        const treb_level_score *score = &entries[i].score;
        const treb_roster_entry *pupil = treb_log_view_find_pupil(log, entries[i].pupil_id);
        if (!pupil) continue;
        if (i > 0 && treb_compare_level_scores(&entries[i - 1].score, score) != 0) rank = i + 1;
        const treb_cell cells[TREB_COUNT(columns)] = {
            TREB_NUMBER_CELL(score->stone_count > 0 ? (double)rank : NAN),
            TREB_TEXT_CELL(pupil->nickname),
            TREB_TEXT_CELL(treb_describe_presence(pupil)),
            TREB_NUMBER_CELL(score->stars),
            TREB_TEXT_CELL(treb_get_star_text(score->stars)),
            TREB_NUMBER_CELL(score->completed_count),
            TREB_NUMBER_CELL(score->stone_count),
            TREB_NUMBER_CELL(score->miss),
        };
        treb_table_add_row(&table, cells);
        treb_json_append(commands, treb_make_number_command("view", "pupil", pupil->id));
    }
    cJSON *block = treb_page_add_linked_table(page, &table, "ranking", commands);
    treb_translate_table_csv(block, &table, page->units);
    if (is_projected) cJSON_DeleteItemFromObject(block, "name");
    treb_table_free(&table);
}
