#include "ui/pages/dashboard.h"

#include "classroom/rounds.h"
#include "shot_log/csv_headings.h"
#include "shot_log/leaderboard.h"
#include "ui/campaign/level_ranking.h"
#include "ui/pages/controls.h"
#include "ui/pages/lesson_shots.h"
#include "ui/pages/teacher.h"

enum {
    MAX_PLOTTED_NAMES = 3,
    MAX_PROJECTED_ROWS = 10
};

typedef struct dashboard_payload {
    treb_log_view log;
    treb_leaderboard leaderboard; ///< Computed on the worker.
    treb_config round_config;
    const treb_param *plotted_param;  ///< Whose value each log row has as its `setting`.
    const treb_param *preferred_axis; ///< The teacher's choice or the lesson's; or NULL.
    bool is_varied[TREB_PARAM_COUNT]; ///< Until the log is read, whether pupils may vary it.
    int selected_pupil_id, controller_id;
    bool is_lab;
    treb_buffer level_scores; ///< Only if `leaderboard.goal.is_level`.
} dashboard_payload;

static bool is_only_pin_unlocked(const treb_rules *rules) {
    for (int i = 0; i < TREB_PARAM_COUNT; i++) {
        const bool is_pin = treb_params[i].offset == offsetof(treb_config, pin_angle);
        if (rules->is_locked[i] == is_pin) return false;
    }
    return true;
}

/// Returns whether the prediction is hidden in `main_room`, or may be hidden in a pupil's room.
static bool is_prediction_hidden(const treb_room *main_room) {
    const treb_lesson *lesson = main_room->lesson;
    const bool is_homework =
        treb_get_classroom(main_room->group)->settings.homework != TREB_HOMEWORK_OFF;
    for (int i = 0; is_homework && lesson && i < lesson->step_count; i++) {
        if (lesson->steps[i].kind == TREB_STEP_PREDICT) return true;
    }
    return treb_room_get_rules(main_room).hides_prediction;
}

static void prepare_page(treb_page_build *build, const treb_viewer *viewer) {
    const treb_room *room = viewer->principal->room;
    const treb_classroom *classroom = treb_get_classroom(room->group);
    const treb_rules *rules = &classroom->settings.rules;
    dashboard_payload *payload = build->payload;
    payload->log = treb_log_view_create(viewer->principal);
    payload->log.query.first = classroom->round_first_shot;
    payload->log.query.is_newest_first = true;
    payload->leaderboard.log = &payload->log;
    payload->leaderboard.goal = treb_classroom_get_round_goal(classroom);
    payload->leaderboard.plotted_since = classroom->plotted_since;
    payload->round_config = classroom->round_design.config;
    payload->plotted_param = classroom->plotted_param;
    payload->preferred_axis =
        room->plotted_param || !room->lesson ? room->plotted_param : room->lesson->plotted_param;
    for (int i = 0; i < TREB_PARAM_COUNT; i++) {
        const treb_param *param = &treb_params[i];
        payload->is_varied[i] = param->kind == TREB_PARAM_NUMBER &&
                                (!rules->is_locked[i] || param == payload->plotted_param ||
                                 param == payload->preferred_axis);
    }
    payload->selected_pupil_id = viewer->view.selected_pupil_id;
    payload->controller_id = classroom->settings.controller_id;
    payload->is_lab = classroom->settings.is_lab;
    if (payload->leaderboard.goal.is_level) {
        treb_collect_level_scores(classroom, &payload->level_scores);
    } else if (classroom->round > 0 && !classroom->is_round_stale &&
               classroom->plotted_since == 0 && !is_prediction_hidden(room) &&
               !payload->leaderboard.goal.target && is_only_pin_unlocked(rules)) {
        treb_queue_add_analysis(
            build->analyses,
            treb_make_analysis_request(&treb_survey_analysis, &payload->round_config));
    }
}

/// Reads which parameters vary among the plotted shots, unless at most one can.
static bool find_varied_params(dashboard_payload *payload) {
    int count = 0;
    for (int i = 0; i < TREB_PARAM_COUNT; i++) {
        count += payload->is_varied[i];
    }
    if (count > 1)
        return treb_leaderboard_read_settings(&payload->leaderboard, payload->preferred_axis,
                                              payload->is_varied);
    payload->preferred_axis = NULL;
    return true;
}

/// Returns the first of these that differs among the plotted shots: `payload->preferred_axis` and
/// the pin angle. If neither does, returns `payload->plotted_param`.
static const treb_param *choose_axis(const dashboard_payload *payload) {
    const treb_param *preferred = payload->preferred_axis;
    if (preferred && payload->is_varied[preferred - treb_params]) return preferred;
    const treb_plotted_shot *shots = payload->leaderboard.plotted_shots;
    for (int i = 1; i < payload->leaderboard.plotted_count; i++) {
        if (shots[i].pin_angle != shots[0].pin_angle) return treb_param_find("pin_angle");
    }
    return payload->plotted_param;
}

static void add_shot_row(treb_table *table, const treb_param *axis, const treb_plotted_shot *shot,
                         const char *nickname) {
    const bool is_pin = axis->offset == offsetof(treb_config, pin_angle);
    const treb_cell cells[] = {TREB_NUMBER_CELL(is_pin ? shot->pin_angle : shot->setting),
                               TREB_NUMBER_CELL(shot->range), TREB_TEXT_CELL(nickname)};
    treb_table_add_row(table, cells);
}

static void add_plot(treb_page_build *build, const treb_leaderboard *leaderboard) {
    const dashboard_payload *payload = build->payload;
    const treb_param *axis = choose_axis(payload);
    const treb_plot_kind kind = {"board",
                                 axis->label,
                                 TREB_ID("Range"),
                                 axis->key,
                                 {"range"},
                                 .starts_x_at_zero = axis->limits.min > 0.0,
                                 .horizontal_rule = {"goal", TREB_ID("target")}};
    const treb_column columns[] = {{axis->key, axis->label, axis->unit, 0},
                                   {"range", TREB_ID("Range"), "m", 4},
                                   {"name", NULL, "", 0}};
    treb_table shots = {0};
    treb_table leaders = {0};
    treb_table goal = {0};
    treb_table_init(&shots, columns, 2);
    for (int i = 0; i < leaderboard->plotted_count; i++) {
        add_shot_row(&shots, axis, &leaderboard->plotted_shots[i], NULL);
    }
    treb_table_init(&leaders, columns, TREB_COUNT(columns));
    for (int i = 0; i < MAX_PLOTTED_NAMES && i < leaderboard->entry_count; i++) {
        const treb_leaderboard_entry *entry = &leaderboard->entries[i];
        if (entry->best_number > 0)
            add_shot_row(&leaders, axis, &entry->shot, entry->pupil->nickname);
    }
    const treb_vec3 centre = treb_goal_get_centre(&leaderboard->goal);
    const double distance =
        treb_goal_has_position(&leaderboard->goal) ? hypot(centre.x, centre.z) : NAN;
    treb_table_add_number(&goal, "goal", NULL, "m", 4, distance);

    treb_plot plot = {.kind = &kind};
    if (build->analyses->count > 0)
        treb_survey_analysis.add_series(build->analyses->runs, NULL, &plot);
    treb_plot_add_series(&plot, (treb_series){.table = &shots, .is_scatter = true});
    treb_plot_add_series(&plot, (treb_series){.table = &leaders, .label_key = "name"});
    treb_plot_add_series(&plot, (treb_series){.table = &goal, .label = _("target")});
    treb_page_add_plot(&build->page, &plot);
    if (build->role == TREB_ROLE_TEACHER)
        treb_page_add_axis_toggles(&build->page, payload->is_varied, axis);
    treb_table_free(&shots);
    treb_table_free(&leaders);
    treb_table_free(&goal);
}

static void add_ranking(treb_page *page, const treb_leaderboard *leaderboard, bool is_projected) {
    const bool has_round = leaderboard->goal.round > 0;
    const bool has_goal = has_round && treb_goal_has_position(&leaderboard->goal);
    const treb_column columns[] = {
        {"place", has_round ? "" : NULL, "", 0},
        {"nickname", TREB_ID("Pupil"), "", 0},
        {"present", is_projected ? NULL : TREB_ID("Here"), "", 0},
        {"shots", has_round ? TREB_ID("Shots") : NULL, "", 0},
        {"range", has_round ? TREB_ID("Best shot") : NULL, "m", 4},
        {"miss", has_goal ? TREB_ID("Off centre") : NULL, "m", 3},
        {"result", has_goal ? TREB_ID("Result") : NULL, "", 0},
    };
    treb_table table = {0};
    cJSON *commands = is_projected ? NULL : cJSON_CreateArray();
    treb_table_init(&table, columns, TREB_COUNT(columns));
    for (int i = 0; i < leaderboard->entry_count && (!is_projected || i < MAX_PROJECTED_ROWS);
         i++) {
        const treb_leaderboard_entry *entry = &leaderboard->entries[i];
        const bool is_scored = entry->best_number > 0 && has_goal;
        const char *result = entry->is_hit ? TREB_ID("hit") : TREB_ID("miss");
        const treb_cell cells[TREB_COUNT(columns)] = {
            TREB_NUMBER_CELL(entry->best_number > 0 ? (double)entry->rank : NAN),
            TREB_TEXT_CELL(entry->pupil->nickname),
            TREB_TEXT_CELL(treb_describe_presence(entry->pupil)),
            TREB_NUMBER_CELL(entry->shot_count),
            TREB_NUMBER_CELL(entry->shot.range),
            TREB_NUMBER_CELL(is_scored ? entry->score : NAN),
            TREB_LABEL_CELL(is_scored ? result : NULL),
        };
        treb_table_add_row(&table, cells);
        treb_json_append(commands, treb_make_number_command("view", "pupil", entry->pupil->id));
    }
    cJSON *block = treb_page_add_linked_table(page, &table, "ranking", commands);
    treb_translate_table_csv(block, &table, page->units);
    if (is_projected) cJSON_DeleteItemFromObject(block, "name");
    treb_table_free(&table);
}

static void add_pupil_controls(treb_page *page, const dashboard_payload *payload,
                               const treb_leaderboard_entry *entry) {
    const int id = entry->pupil->id;
    const char *nickname = entry->pupil->nickname;
    const bool has_controls = payload->controller_id == id;
    treb_page_add_text(page, "heading", nickname);
    if (entry->best_number > 0 && !payload->leaderboard.goal.is_level)
        treb_page_add_button(page, _("Project their best shot"),
                             treb_make_number_command("replay", "shot", entry->best_number));
    if (!payload->is_lab) {
        treb_page_add_button(
            page, has_controls ? _("Take the controls back") : _("Hand them the controls"),
            treb_make_number_command("class", "controls", has_controls ? 0 : id));
    }
    cJSON *view_command = treb_make_number_command("view", "pupil", id);
    treb_json_put(view_command, "page", treb_json_make_string("shots"));
    treb_page_add_button(page, _("Their shots"), view_command);

    const treb_message confirmation = TREB_MESSAGE(
        "Remove {1}? Their answers are deleted. Their shots stay in the log, without their name.",
        TREB_TEXT(nickname));
    cJSON *remove_command = treb_make_number_command("pupil", "pupil", id);
    treb_json_put(remove_command, "remove", cJSON_CreateTrue());
    treb_json_put(treb_page_add_button(page, _("Remove"), remove_command), "confirm",
                  treb_make_message_json(confirmation, page->units));
    treb_page_add_text_box(page, _("Nickname"), nickname,
                           treb_make_number_command("pupil", "pupil", id), "nickname", _("Rename"));
}

static treb_message describe_round(const treb_leaderboard *leaderboard, int present_count) {
    const treb_message presence =
        TREB_MESSAGE("Pupils here: {1} of {2}.", TREB_INTEGER(present_count),
                     TREB_INTEGER(leaderboard->entry_count));
    if (leaderboard->goal.round == 0) return presence;
    return treb_join_messages(presence, TREB_PLURAL("Round {2} has had {1} shot.",
                                                    "Round {2} has had {1} shots.",
                                                    TREB_INTEGER(leaderboard->shot_count),
                                                    TREB_INTEGER(leaderboard->goal.round)));
}

static void compose_page(treb_page_build *build) {
    dashboard_payload *payload = build->payload;
    treb_leaderboard *leaderboard = &payload->leaderboard;
    treb_page *page = &build->page;
    const treb_machine machine = treb_machine_assemble(&payload->round_config);
    leaderboard->start_setting = treb_param_get(payload->plotted_param, &machine.config);
    if (!treb_leaderboard_compute(leaderboard) || !find_varied_params(payload)) {
        treb_page_add_text(page, "warning", _("The shot log cannot be read."));
        return;
    }
    const bool is_projected = build->role == TREB_ROLE_PROJECTOR;
    const treb_leaderboard_entry *selected = NULL;
    int present_count = 0;
    int late_count = 0;
    for (int i = 0; i < leaderboard->entry_count; i++) {
        const treb_roster_entry *pupil = leaderboard->entries[i].pupil;
        present_count += pupil->is_present;
        late_count += pupil->is_late;
        if (pupil->id == payload->selected_pupil_id) selected = &leaderboard->entries[i];
    }
    treb_page_add_message(page, "text", describe_round(leaderboard, present_count));
    if (!is_projected) treb_page_add_late_pupils(page, late_count);
    if (leaderboard->plotted_count > 0 && !leaderboard->goal.is_level) add_plot(build, leaderboard);
    if (!is_projected && selected) {
        add_pupil_controls(page, payload, selected);
    } else if (!is_projected && leaderboard->entry_count > 0) {
        treb_page_add_text(
            page, "note",
            _("Click a pupil to project their shot, hand over the controls, rename or remove."));
    }
    if (leaderboard->goal.is_level) {
        treb_page_add_level_ranking(page, &payload->level_scores, &payload->log,
                                    is_projected ? MAX_PROJECTED_ROWS : TREB_MAX_PUPILS,
                                    is_projected);
    } else {
        add_ranking(page, leaderboard, is_projected);
    }
}

static void free_payload(void *data) {
    dashboard_payload *payload = data;
    treb_leaderboard_free(&payload->leaderboard);
    treb_buffer_free(&payload->level_scores);
    treb_log_view_free(&payload->log);
}

const treb_page_kind treb_dashboard_page = {"board",
                                            TREB_ID("Board"),
                                            TREB_ROLE_TEACHER | TREB_ROLE_PROJECTOR,
                                            TREB_PAGE_USES_LOG | TREB_PAGE_USES_ROSTER |
                                                TREB_PAGE_RUNS_ANALYSES,
                                            prepare_page,
                                            compose_page,
                                            sizeof(dashboard_payload),
                                            .free_payload = free_payload};
