#include "ui/hud/notices.h"

#include "format/leftover_text.h"
#include "room/room_leftovers.h"
#include "ui/pages/controls.h"

/// Takes ownership of `command`, which is NULL for a notice with no button.
static cJSON *put_notice(cJSON *notice, const char *text, const char *label, cJSON *command) {
    treb_json_put(notice, "text", treb_json_make_string(text));
    if (!command) return notice;
    treb_json_put(notice, "label", treb_json_make_string(label));
    treb_json_put(notice, "command", command);
    return notice;
}

static cJSON *make_keep_command(void) {
    return treb_make_flag_command("leftovers", "keep", true);
}

static bool is_fixable(const treb_leftovers *leftovers) {
    TREB_FOREACH_LEFTOVER (kind, leftovers) {
        if (treb_get_leftover_fix_label(kind)) return true;
    }
    return false;
}

static cJSON *make_summary_json(const treb_leftovers *leftovers, treb_unit_system units) {
    if (!leftovers->has_any) return cJSON_CreateNull();
    if (!is_fixable(leftovers)) {
        const treb_message text = treb_describe_leftover(leftovers, TREB_LEFTOVER_MEASUREMENT);
        return put_notice(cJSON_CreateObject(), treb_format_message(text, units).text, _("Keep"),
                          make_keep_command());
    }
    int value_count = 0;
    for (int i = 0; i < TREB_PARAM_COUNT; i++) {
        value_count += leftovers->kinds[i] != TREB_LEFTOVER_NONE;
    }
    const treb_message text =
        TREB_PLURAL("{1} value is left over from another machine.",
                    "{1} values are left over from another machine.", TREB_INTEGER(value_count));
    return put_notice(cJSON_CreateObject(), treb_format_message(text, units).text, _("Fix all"),
                      treb_make_text_command("leftovers", "fix", "all"));
}

void treb_put_notice_fields(cJSON *panels, const treb_room *room, treb_unit_system units) {
    const treb_leftovers leftovers = treb_room_find_leftovers(room, &room->config);
    cJSON *notices = cJSON_CreateArray();
    TREB_FOREACH_LEFTOVER (kind, &leftovers) {
        const char *label = treb_get_leftover_fix_label(kind);
        const char *name = treb_get_leftover_name(kind);
        treb_json_append(
            notices,
            put_notice(treb_make_leftover_json(&leftovers, kind),
                       treb_format_message(treb_describe_leftover(&leftovers, kind), units).text,
                       label, label ? treb_make_text_command("leftovers", "fix", name) : NULL));
    }
    if (is_fixable(&leftovers)) {
        treb_json_append(notices, put_notice(cJSON_CreateObject(), _("Are these values intended?"),
                                             _("Keep them all"), make_keep_command()));
    }
    treb_json_put(panels, "notices", notices);
    treb_json_put(panels, "notice_summary", make_summary_json(&leftovers, units));
}
