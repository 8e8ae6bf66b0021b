#include "ui/hud/hello.h"

#include "animation/audio_instruments.h"
#include "format/language_json.h"
#include "ui/hud/readouts.h"
#include "ui/hud/viewer_tuning.h"

static cJSON *add_labelled_item(cJSON *list, const char *key, const char *label) {
    cJSON *item = treb_json_add_object(list);
    treb_json_put(item, "key", treb_json_make_string(key));
    treb_json_put(item, "label", treb_json_make_string(treb_translate(label)));
    return item;
}

static cJSON *make_labels_json(const char *const *labels, int count) {
    cJSON *list = cJSON_CreateArray();
    for (int i = 0; i < count; i++) {
        treb_json_append(list, treb_json_make_string(treb_translate(labels[i])));
    }
    return list;
}

static cJSON *make_params_json(void) {
    static const char *const kind_names[] = {"number", "whole", "switch", "choice"};
    cJSON *list = cJSON_CreateArray();
    for (int i = 0; i < TREB_PARAM_COUNT; i++) {
        const treb_param *param = &treb_params[i];
        cJSON *item = add_labelled_item(list, param->key, param->label);
        treb_json_put(item, "unit", treb_json_make_string(param->unit));
        treb_json_put(item, "group", treb_json_make_string(treb_translate(param->group)));
        treb_json_put(item, "help", treb_json_make_string(treb_translate(param->help)));
        treb_json_put(item, "kind", treb_json_make_string(kind_names[param->kind]));
        treb_json_put(item, "min", treb_json_make_number(param->limits.min));
        treb_json_put(item, "max", treb_json_make_number(param->limits.max));
        treb_json_put(item, "auto", cJSON_CreateBool(param->allows_auto));
        if (param->offset == offsetof(treb_config, mechanism)) {
            // A change of this value alone seldom gives a machine that can be built.
            treb_json_put(item, "command", treb_json_make_message("convert"));
            treb_json_put(item, "field", treb_json_make_string("kind"));
        }
        if (!param->choices) continue;
        treb_json_put(item, "choices",
                      cJSON_CreateStringArray(param->choices, (int)param->limits.max + 1));
        treb_json_put(item, "choice_labels",
                      make_labels_json(param->choice_labels, (int)param->limits.max + 1));
    }
    return list;
}

cJSON *treb_make_clock_json(const treb_platform *platform) {
    return treb_json_make_number(platform->get_time ? platform->get_time() : NAN);
}

cJSON *treb_make_hello_json(const treb_viewer *viewer) {
    static const char *const phase_labels[TREB_PHASE_COUNT] = {
        TREB_ID("Loaded"),   TREB_ID("Weight falling"), TREB_ID("Sling accelerating"),
        TREB_ID("Released"), TREB_ID("In flight"),      TREB_ID("Impact")};
    const treb_platform *platform = &viewer->principal->room->group->platform;
    const treb_message retention_message =
        platform->retention_message ? *platform->retention_message : (treb_message){0};
    cJSON *presets = cJSON_CreateArray();
    cJSON *targets = cJSON_CreateArray();
    cJSON *phases = cJSON_CreateArray();
    for (int i = 0; i < TREB_PRESET_COUNT; i++) {
        add_labelled_item(presets, treb_presets[i].name, treb_presets[i].label);
    }
    for (int i = 0; i < TREB_TARGET_COUNT; i++) {
        add_labelled_item(targets, treb_targets[i].key, treb_targets[i].label);
    }
    for (treb_phase phase = 0; phase < TREB_PHASE_COUNT; phase++) {
        add_labelled_item(phases, treb_get_phase_name(phase), phase_labels[phase]);
    }

    cJSON *hello = treb_json_make_message("hello");
    treb_json_put(hello, "protocol", treb_json_make_number(TREB_PROTOCOL_VERSION));
    treb_json_put(hello, "version", treb_json_make_string(TREB_VERSION));
    treb_put_language_members(hello);
    treb_json_put(hello, "you", treb_json_make_number(viewer->number));
    treb_json_put(hello, "moved", cJSON_CreateBool(viewer->has_moved));
    treb_json_put(hello, "clock", treb_make_clock_json(platform));
    treb_json_put(hello, "origin", treb_json_make_string(platform->origin));
    treb_json_put(hello, "fine_print", treb_make_message_json(retention_message, TREB_METRIC));
    treb_json_put(hello, "offline_page", cJSON_CreateBool(platform->has_offline_page));
    treb_json_put(hello, "parameters", make_params_json());
    treb_json_put(hello, "closed_groups",
                  make_labels_json(treb_closed_groups, TREB_CLOSED_GROUP_COUNT));
    treb_json_put(hello, "presets", presets);
    treb_json_put(hello, "targets", targets);
    treb_json_put(hello, "formats", treb_make_number_formats_json());
    treb_json_put(hello, "phases", phases);
    treb_json_put(hello, "readouts", treb_make_readouts_json());
    treb_json_put(hello, "feel", treb_make_viewer_tuning_json());
    treb_json_put(hello, "audio", treb_make_audio_json());
    return hello;
}
