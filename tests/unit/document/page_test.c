// Pages as plain text, JSON and SVG, from a fixed table of four rows.
#include "document/plot/heat_map.h"
#include "support/suite.h"

#include <string.h>

static treb_table make_grid_table(void) {
    static const treb_column columns[] = {{"a", "A", "m", 0},
                                          {"b", "B", "m", 0},
                                          {"outcome", NULL, "", 0},
                                          {"range", "Range", "m", 3}};
    const treb_cell outcomes[] = {treb_make_outcome_cell(TREB_OK, TREB_OUTCOME_OK),
                                  treb_make_outcome_cell(TREB_OK, TREB_OUTCOME_SLACK),
                                  treb_make_outcome_cell(TREB_ERR_UNBUILDABLE, TREB_OUTCOME_OK),
                                  treb_make_outcome_cell(TREB_OK, TREB_OUTCOME_GROUNDED)};
    treb_table table = {0};
    treb_table_init(&table, columns, TREB_COUNT(columns));
    for (int i = 0; i < 4; i++) {
        const treb_cell cells[] = {TREB_NUMBER_CELL(i < 2 ? 1 : 2), TREB_NUMBER_CELL(1 + i % 2),
                                   outcomes[i], TREB_NUMBER_CELL(i == 0 ? 12.5 : NAN)};
        treb_table_add_row(&table, cells);
    }
    return table;
}

static void add_heat_map(treb_page *page) {
    treb_table table = make_grid_table();
    const treb_heat_map map = {&table, 2, 2, "range", "Range", {NAN, NAN}, {1, 1}, false};
    treb_page_add_heat_map(page, &map);
    treb_table_free(&table);
}

START_TEST(plain_text_aligns_the_labelled_columns) {
    treb_table table = make_grid_table();
    treb_buffer text = {0};
    treb_page page = {.text_writer = &(treb_text_writer){.out = &text}};
    treb_page_add_table(&page, &table, "grid");
    treb_page_add_message(&page, "text", (treb_message){0});
    treb_page_add_template(&page, "text", "It lands at {range}; {missing}.", &table);
    ck_assert_str_eq(text.data, "A      B   Range\n"
                                "1 m  1 m  12.5 m\n"
                                "1 m  2 m       –\n"
                                "2 m  1 m       –\n"
                                "2 m  2 m       –\n"
                                "\n"
                                "It lands at 12.5 m; ?.\n");
    treb_buffer_free(&text);
    treb_table_free(&table);
}
END_TEST

START_TEST(a_heat_map_labels_each_cell_by_its_outcome_or_status) {
    static const char *const expected[] = {"slack sling", "strikes the ground", "12.500 m",
                                           "cannot be built"};
    treb_page page = treb_make_page(TREB_METRIC);
    add_heat_map(&page);
    const cJSON *grid = treb_json_get_member(page.blocks->child, "grid");
    cJSON *cells = cJSON_Parse(treb_json_get_member(grid, "cells")->valuestring);
    for (int i = 0; i < TREB_COUNT(expected); i++) {
        const cJSON *level = cJSON_GetArrayItem(treb_json_get_member(grid, "levels"),
                                                cJSON_GetArrayItem(cells, i)->valueint);
        ck_assert_str_eq(cJSON_GetArrayItem(level, 1)->valuestring, expected[i]);
    }
    ck_assert_str_eq(treb_json_get_member(grid, "best")->valuestring, "2");
    cJSON_Delete(cells);
    cJSON_Delete(page.blocks);
}
END_TEST

START_TEST(svg_merges_adjacent_cells_of_one_colour) {
    treb_svg_writer writer = {0};
    treb_buffer svg = {0};
    add_heat_map(&(treb_page){.svg_writer = &writer});
    treb_svg_finish_file(&writer, &svg);
    ck_assert_ptr_nonnull(strstr(svg.data, "<path fill='#ecd3c2' d='M0 0h2v1H0z'/>"));
    ck_assert_ptr_nonnull(strstr(svg.data, "<path fill='#ddd6c4' d='M1 1h1v1H1z'/>"));
    treb_buffer_free(&svg);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, plain_text_aligns_the_labelled_columns);
    tcase_add_test(tests, a_heat_map_labels_each_cell_by_its_outcome_or_status);
    tcase_add_test(tests, svg_merges_adjacent_cells_of_one_colour);
}
