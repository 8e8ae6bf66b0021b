#include "shot_log/csv_headings.h"

#include "document/csv.h"
#include "engine/result.h"

#include <string.h>

/// The columns that are neither a parameter nor a result field.
static const struct {
    const char *key, *label;
} column_labels[] = {
    {"answer", TREB_ID("Answer")},
    // TRANSLATORS: Heads a column with 1 for a right answer and 0 for a wrong one.
    {"correct", TREB_CONTEXT_ID("column", "Correct")},
    {"error", TREB_ID("Off by")},
    // TRANSLATORS: Heads a column with the right answer to each question.
    {"expected", TREB_CONTEXT_ID("column", "Expected")},
    {"fell", TREB_ID("Fell")},
    {"goals", TREB_ID("Goals")},
    {"guess", TREB_ID("Guessed")},
    {"kind", TREB_ID("Kind of step")},
    {"lesson", TREB_ID("Lesson")},
    {"miss", TREB_ID("Off centre")},
    {"nickname", TREB_ID("Pupil")},
    // TRANSLATORS: Heads a column with each pupil's position in a ranking.
    {"place", TREB_CONTEXT_ID("column", "Rank")},
    {"present", TREB_ID("Here")},
    {"question", TREB_ID("Question")},
    {"result", TREB_ID("Result")},
    {"round", TREB_CONTEXT_ID("column", "Round")},
    {"shot", TREB_ID("Shot")},
    {"shots", TREB_ID("Shots")},
    {"sling", TREB_ID("Rope")},
    {"star_symbols", TREB_ID("Stars")},
    {"stars", TREB_ID("Stars")},
    {"step", TREB_CONTEXT_ID("column", "Step")},
    {"stones", TREB_ID("Stones")},
    {"time", TREB_ID("When")},
    {"title", TREB_ID("Title")},
    {"tolerance", TREB_ID("Tolerance")},
    {"total", TREB_CONTEXT_ID("column", "Total")},
    {"unit", TREB_CONTEXT_ID("column", "Unit")},
    {"value", TREB_CONTEXT_ID("column", "Value")},
    {"who", TREB_ID("Who")},
};

/// Returns the translated label of the column `key`, or `key` if it has no label.
static const char *translate_key(const char *key) {
    for (int i = 0; i < TREB_COUNT(column_labels); i++) {
        if (strcmp(key, column_labels[i].key) == 0) return treb_translate(column_labels[i].label);
    }
    for (int i = 0; i < TREB_RESULT_FIELD_COUNT; i++) {
        if (strcmp(key, treb_result_fields[i].key) == 0)
            return treb_translate(treb_result_fields[i].label);
    }
    const treb_param *param = treb_param_find(key);
    return param ? treb_translate(param->label) : key;
}

treb_string treb_format_csv_heading(const char *key, const char *unit_symbol) {
    const char *name = treb_get_language() == &treb_english ? key : translate_key(key);
    return treb_format_string(unit_symbol[0] ? "%s (%s)" : "%s%s", name, unit_symbol);
}

void treb_translate_table_csv(cJSON *block, const treb_table *table, treb_unit_system units) {
    if (!block || treb_get_language() == &treb_english) return;
    treb_buffer csv = {0};
    treb_buffer_printf(&csv, TREB_CSV_BYTE_ORDER_MARK);
    for (int i = 0; i < table->column_count; i++) {
        const treb_column *column = &table->columns[i];
        const char *symbol = treb_column_get_unit(column, units).symbol;
        if (i > 0) treb_csv_write_separator(&csv);
        treb_csv_write_text(treb_format_csv_heading(column->key, symbol).text, &csv);
    }
    treb_buffer_printf(&csv, "\n");

    treb_table translated = {0};
    treb_table_init(&translated, table->columns, table->column_count);
    treb_buffer_append(&translated.cells, table->cells.data, table->cells.size);
    treb_cell *cells = (treb_cell *)translated.cells.data;
    for (size_t i = 0; i < translated.cells.size / sizeof *cells; i++) {
        if (cells[i].label) cells[i].text = treb_translate(cells[i].label);
    }
    treb_table_write_csv_rows(&translated, &units, &csv);
    treb_table_free(&translated);
    cJSON_DeleteItemFromObject(block, "text");
    treb_json_put(block, "text", treb_json_make_string(treb_buffer_get_text(&csv)));
    treb_buffer_free(&csv);
}
