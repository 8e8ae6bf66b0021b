#include "session/commands/config.h"

#include "engine/config/new_machine.h"
#include "format/design_diff.h"
#include "format/design_url.h"
#include "format/leftover_text.h"
#include "report/pin_solver.h"
#include "room/campaign/attempt.h"
#include "room/playback.h"
#include "room/room_config.h"
#include "room/room_leftovers.h"
#include "session/deferred_reply.h"
#include "ui/pages/design.h"

#include <string.h>

static bool check_change(treb_command_context *context, const treb_config *config) {
    const treb_rules rules = treb_room_get_rules(context->room);
    return treb_rules_check_change(&rules, &context->room->config, config, &context->problem) &&
           treb_room_check_level_bounds(context->room, config, &context->problem);
}

static bool check_new_machine(treb_command_context *context) {
    const treb_rules rules = treb_room_get_rules(context->room);
    return treb_rules_check_new_machine(&rules, &context->problem);
}

static void explain_refusal(treb_command_context *context, const treb_config *config,
                            const treb_preset *base) {
    const treb_leftovers leftovers =
        base ? treb_find_leftovers(config, &(treb_leftover_source){.config = base->make()}, 1)
             : treb_room_find_leftovers(context->room, config);
    treb_explain_leftover_error(&leftovers, &context->problem);
    if (!base && config->mechanism != context->room->config.mechanism) {
        treb_problem_append(&context->problem,
                            TREB_MESSAGE("To have the machine retuned for its new kind, use the "
                                         "workshop's Design page or the convert command."));
    }
}

/// `base` is the preset that `config` started from, or NULL if it started from the room's machine.
static bool apply_config(treb_command_context *context, const treb_config *config,
                         const treb_preset *base) {
    treb_room *room = context->room;
    if (treb_config_equals(&room->config, config)) return true;
    const treb_param *param = treb_find_only_difference(&room->config, config);
    if (!check_change(context, config)) return false;
    if (!treb_room_configure(room, config, &context->problem)) {
        explain_refusal(context, config, base);
        return false;
    }

    context->action =
        (treb_action){.kind = param ? TREB_ACTION_SET_PARAM : TREB_ACTION_CHANGE_MACHINE,
                      .param = param,
                      .value = param ? treb_param_get(param, config) : 0.0};
    // A shot in flight continues, but a landed shot is reset to display the new config.
    if (treb_room_get_phase(room) == TREB_PHASE_IMPACT) treb_room_reset_playback(room);
    return true;
}

bool treb_command_apply_config(treb_command_context *context, const treb_config *config) {
    return apply_config(context, config, NULL);
}

static bool read_preset(treb_command_context *context, const treb_preset **preset) {
    const cJSON *name = treb_json_get_member(context->json, "preset");
    if (!name) return true;
    if (!cJSON_IsString(name))
        return TREB_FAIL(&context->problem, TREB_ERR_VALUE, "preset must be a name.");
    *preset = treb_preset_find(name->valuestring, &context->problem);
    return *preset && check_new_machine(context);
}

static bool read_values(treb_command_context *context, treb_unit_system units,
                        treb_config *config) {
    const cJSON *values = treb_json_get_member(context->json, "values");
    if (values && !cJSON_IsObject(values))
        return TREB_FAIL(&context->problem, TREB_ERR_VALUE,
                         "values must be an object of parameters.");
    treb_unit default_units[TREB_PARAM_COUNT];
    for (int i = 0; i < TREB_PARAM_COUNT; i++) {
        default_units[i] = treb_get_param_unit(units, &treb_params[i]);
    }
    return treb_design_apply(config, values, default_units, &context->problem);
}

static bool restore_defaults(treb_command_context *context) {
    treb_room *room = context->room;
    treb_config config = room->has_opened ? room->opened : room->preset->make();
    // A new machine that was recalled from the log or from before a lesson has no other values.
    if (isnan(config.long_arm)) config = room->config;
    if (treb_json_get_member(context->json, "preset") ||
        treb_json_get_member(context->json, "values"))
        return TREB_FAIL(&context->problem, TREB_ERR_VALUE,
                         "restore cannot go with preset or values.");
    if (!check_new_machine(context) || !treb_command_apply_config(context, &config)) return false;
    treb_room_set_preset(room, room->preset);
    context->action.kind = TREB_ACTION_RESTORE_DEFAULTS;
    return true;
}

static bool load_new_machine(treb_command_context *context, treb_unit_system units) {
    treb_design design = treb_make_design(&treb_new_preset);
    return read_values(context, units, &design.config) &&
           treb_derive_unmeasured(&design.config, &context->problem) &&
           treb_command_open_design(context, &design);
}

bool treb_handle_config(treb_command_context *context) {
    treb_room *room = context->room;
    const treb_preset *preset = NULL;
    treb_unit_system units = TREB_METRIC;
    bool should_fit = false;
    bool should_restore = false;
    if (!treb_command_read_flag(context, "restore", &should_restore)) return false;
    if (should_restore) return restore_defaults(context);
    if (!treb_command_read_flag(context, "fit", &should_fit) ||
        !treb_command_read_units(context, &units) || !read_preset(context, &preset)) {
        return false;
    }
    if (preset == &treb_new_preset) return load_new_machine(context, units);

    treb_config fitted = preset ? preset->make() : room->config;
    treb_config requested = fitted;
    if (!read_values(context, units, &requested) || !check_change(context, &requested))
        return false;
    context->is_drag = should_fit && !preset;
    if (should_fit)
        treb_sliders_fit_config(&room->sliders, units, &fitted, &requested, &context->problem);
    if (!apply_config(context, should_fit ? &fitted : &requested, preset)) return false;
    if (!preset) return true;

    treb_room_set_preset(room, preset);
    room->has_opened = false;
    context->action = (treb_action){.kind = TREB_ACTION_LOAD_PRESET, .label = preset->label};
    return true;
}

/// The payload of a job that searches for the pin angle of `design`.
typedef struct pin_search {
    treb_continuation continuation;
    treb_analysis_queue analyses;
    treb_design design;
    uint32_t design_version; ///< Of the room, when the search began.
} pin_search;

static void free_pin_search(void *payload) {
    treb_queue_free(&((pin_search *)payload)->analyses);
}

/// Calls `resume` once the search for the pin of `design` has run.
static bool await_pin_search(treb_command_context *context, const treb_design *design,
                             bool (*resume)(treb_command_context *, void *)) {
    static const treb_room_job_type job_type = {sizeof(pin_search),
                                                .free_payload = free_pin_search};
    if (!treb_principal_check_prediction(&context->requester->principal, &context->problem))
        return false;
    treb_room_job *job = treb_room_job_create(context->room, &job_type);
    if (!job) return treb_fail_memory(&context->problem);

    pin_search *search = treb_room_job_get_payload(job);
    search->continuation.resume = resume;
    search->analyses.world = context->room->world;
    search->design_version = context->room->design_version;
    search->design = *design;
    treb_queue_add_analysis(&search->analyses, treb_make_pin_request(design));
    job->analyses = &search->analyses;
    return treb_command_await_job(context, job);
}

static bool open_solved_design(treb_command_context *context, const treb_design *design) {
    const treb_session *session = context->requester->session;
    treb_room *room = context->room;
    if (!check_new_machine(context) || !apply_config(context, &design->config, design->preset))
        return false;
    treb_room_set_preset(room, design->preset);
    context->action.kind = TREB_ACTION_OPEN_DESIGN;
    room->has_opened = true;
    room->opened = design->config;
    room->import_note = design->import_note;
    // The Design page shows the note itself.
    if (!session || session->viewer.view.page != &treb_design_page)
        context->note = design->import_note;
    return true;
}

static bool resume_open(treb_command_context *context, void *payload) {
    pin_search *search = payload;
    return treb_design_apply_pin_run(&search->design, search->analyses.runs, &context->problem) &&
           open_solved_design(context, &search->design);
}

bool treb_command_open_design(treb_command_context *context, const treb_design *design) {
    return treb_design_needs_pin(design) ? await_pin_search(context, design, resume_open)
                                         : open_solved_design(context, design);
}

bool treb_handle_open(treb_command_context *context) {
    const cJSON *text = treb_json_get_member(context->json, "text");
    treb_design design;
    if (!cJSON_IsString(text))
        return TREB_FAIL(&context->problem, TREB_ERR_VALUE,
                         "text must be a link, or a design file's text.");
    return treb_design_read(&design, text->valuestring, strlen(text->valuestring),
                            &context->problem) &&
           treb_derive_unmeasured(&design.config, &context->problem) &&
           treb_command_open_design(context, &design);
}

static bool resume_best_pin(treb_command_context *context, void *payload) {
    pin_search *search = payload;
    if (!treb_design_apply_pin_run(&search->design, search->analyses.runs, &context->problem))
        return false;
    if (search->design_version != context->room->design_version)
        return TREB_FAIL(&context->problem, TREB_ERR_NO_ANSWER,
                         "Someone changed the machine during the search. Try again.");
    context->note = search->design.import_note;
    return treb_command_apply_config(context, &search->design.config);
}

bool treb_command_apply_with_best_pin(treb_command_context *context, const treb_config *config) {
    treb_design design = {context->room->preset, *config, .launch_angle = NAN};
    design.config.pin_angle = NAN;
    return await_pin_search(context, &design, resume_best_pin);
}

bool treb_handle_best_pin(treb_command_context *context) {
    return treb_command_apply_with_best_pin(context, &context->room->config);
}

static bool step_history(treb_command_context *context, treb_history_direction direction) {
    treb_room *room = context->room;
    treb_history *history = TREB_ACTIVE_HISTORY(room);
    const treb_design_snapshot current = treb_room_get_snapshot(room);
    const treb_design_snapshot *restored = treb_history_peek(history, direction);
    if (!restored) {
        return TREB_FAIL(&context->problem, TREB_ERR_PHASE,
                         direction == TREB_UNDO ? TREB_ID("There is no change to undo.")
                                                : TREB_ID("There is no change to redo."));
    }
    const bool changes_base = !treb_snapshots_share_base(&current, restored);
    if ((changes_base && !check_new_machine(context)) ||
        !treb_command_apply_config(context, &restored->config))
        return false;

    if (changes_base) treb_room_set_preset(room, restored->preset);
    if (restored->preset != current.preset)
        treb_room_set_target_distance(room, restored->target_distance);
    room->has_opened = restored->has_opened;
    room->opened = restored->opened;
    treb_history_step(history, direction, &current);
    context->is_history_step = true;
    context->action.kind = direction == TREB_UNDO ? TREB_ACTION_UNDO : TREB_ACTION_REDO;
    return true;
}

bool treb_handle_undo(treb_command_context *context) {
    return step_history(context, TREB_UNDO);
}

bool treb_handle_redo(treb_command_context *context) {
    return step_history(context, TREB_REDO);
}
