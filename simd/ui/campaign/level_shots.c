#include "ui/campaign/level_shots.h"

#include "ui/campaign/verdict_text.h"
#include "ui/pages/controls.h"
#include "ui/pages/lesson_shots.h"

#include <stdio.h>

static const int max_param_columns = 3; // More would not fit the panel.

void treb_page_add_last_stone(treb_page *page, const treb_lesson *lesson) {
    const treb_lesson_shot *shot = treb_lesson_get_recent_shot(lesson, 0);
    if (!shot) return;
    treb_page_add_message(page, "heading",
                          TREB_MESSAGE("What stone {1} revealed", TREB_INTEGER(shot->number)));
    treb_page_add_message(page, "text",
                          treb_join_messages(treb_describe_verdict(lesson->level, shot),
                                             treb_describe_observation(lesson)));
    treb_page_add_message(page, "text", treb_get_hint(lesson, &shot->verdict));
}

/// Returns NULL unless the shots of `lesson` vary one numeric parameter, besides the traverse.
static const treb_param *find_plotted_param(const treb_lesson *lesson) {
    const treb_param *plotted = NULL;
    for (int i = 0; i < TREB_PARAM_COUNT; i++) {
        const treb_param *param = &treb_params[i];
        if (lesson->rules.is_locked[i] || param->offset == offsetof(treb_config, traverse) ||
            !treb_lesson_varies_param(lesson, param))
            continue;
        if (plotted || param->kind != TREB_PARAM_NUMBER) return NULL;
        plotted = param;
    }
    return plotted;
}

void treb_page_add_stone_plot(treb_page *page, const treb_lesson *lesson) {
    const treb_param *param = find_plotted_param(lesson);
    if (!param) return;
    const treb_plot_kind kind = {
        "stones",  param->label,     TREB_ID("Range"),   param->key,
        {"range"}, .is_short = true, .omits_zero = true, .horizontal_rule = {"goal", "target"}};
    const treb_level_goal *goal =
        &lesson->level->goals[treb_lesson_get_recent_shot(lesson, 0)->verdict.goal_index];
    treb_table shots = {0};
    treb_table rule = {0};
    treb_tabulate_lesson_shots(lesson, &shots);
    treb_table_add_number(&rule, "goal", NULL, "m", 4, treb_level_goal_get_distance(goal));
    treb_plot plot = {.kind = &kind};
    treb_plot_add_series(&plot, (treb_series){.table = &shots, .is_scatter = true});
    treb_plot_add_series(&plot, (treb_series){.table = &shots, .label_key = "shot"});
    treb_plot_add_series(&plot, (treb_series){.table = &rule, .label = _("target")});
    treb_page_add_plot(page, &plot);
    treb_table_free(&shots);
    treb_table_free(&rule);
}

/// The text cells of one row, which the table borrows.
typedef struct row_text {
    char result[96], offset[96];
} row_text;

static void add_stone_row(treb_table *table, const treb_lesson *lesson,
                          const treb_lesson_shot *shot, const row_text *text, bool has_offsets) {
    treb_table row = {0};
    treb_table_add_number(&row, "shot", "", "", 0, shot->number);
    for (int i = 0; i < TREB_PARAM_COUNT && row.column_count <= max_param_columns; i++) {
        const treb_param *param = &treb_params[i];
        if (lesson->rules.is_locked[i]) continue;
        treb_table_add_field(&row, (treb_column){param->key, param->label, param->unit, 0},
                             treb_make_setting_cell(param, &shot->config));
    }
    if (row.column_count + has_offsets <= max_param_columns)
        treb_table_add_number(&row, "launch_angle", TREB_ID("Launch"), "°", 2,
                              shot->result.launch_angle);
    if (lesson->level->goal_count > 1)
        treb_table_add_number(&row, "goal", TREB_ID("Goal"), "", 0, shot->verdict.goal_index + 1);
    treb_table_add_field(&row, (treb_column){"result", TREB_ID("Result"), "", 0},
                         TREB_TEXT_CELL(text->result));
    if (has_offsets)
        treb_table_add_field(&row, (treb_column){"offset", "", "", 0},
                             TREB_TEXT_CELL(text->offset));
    treb_table_append_record(table, &row);
}

void treb_page_add_stone_table(treb_page *page, const treb_lesson *lesson, bool can_replay) {
    const treb_lesson_shot *shots = (const treb_lesson_shot *)lesson->shots.data;
    const size_t count = lesson->shots.size / sizeof *shots;
    row_text texts[TREB_MAX_LESSON_SHOTS];
    bool has_offsets = false;
    if (count == 0) return;
    for (size_t i = 0; i < count; i++) {
        const treb_shot_verdict *verdict = &shots[i].verdict;
        snprintf(
            texts[i].result, sizeof texts[i].result, "%.95s",
            treb_format_message(treb_summarise_verdict(lesson->level, verdict), page->units).text);
        snprintf(
            texts[i].offset, sizeof texts[i].offset, "%.95s",
            treb_format_message(treb_summarise_offset(lesson->level, verdict), page->units).text);
        has_offsets = has_offsets || texts[i].offset[0];
    }
    treb_table table = {0};
    for (size_t i = 0; i < count; i++) {
        add_stone_row(&table, lesson, &shots[i], &texts[i], has_offsets);
    }
    treb_page_add_text(page, "heading", _("Your stones"));
    cJSON *commands = can_replay ? treb_make_replay_commands(lesson) : NULL;
    cJSON *block = treb_page_add_linked_table(page, &table, "stones", commands);
    // The shot log has the CSV file.
    cJSON_DeleteItemFromObject(block, "name");
    cJSON_DeleteItemFromObject(block, "text");
    treb_table_free(&table);
}
