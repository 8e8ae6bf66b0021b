#include "ui/hud/membership.h"

#include "classroom/guessing.h"
#include "ui/hud/panels.h"

static const int max_guess_labels = 10;

uint32_t treb_get_membership_version(const treb_principal *principal) {
    const treb_classroom *classroom = treb_get_classroom(principal->room->group);
    const uint32_t pupil_version = principal->pupil ? principal->pupil->version : 0;
    return classroom ? (classroom->version + pupil_version) << 8U | principal->role : 0;
}

const char *treb_get_notice_text(treb_notice notice) {
    if (notice == TREB_NOTICE_REMOVED) return _("The teacher has removed you from this class.");
    return _("This class no longer knows this device. The teacher may have removed you, or "
             "replaced your code or link.");
}

static const char *get_role_name(treb_role role) {
    if (role & TREB_ROLES_PUPIL) return "pupil";
    if (role == TREB_ROLE_VISITOR) return "visitor";
    return role == TREB_ROLE_TEACHER ? "teacher" : "projector";
}

static cJSON *make_guess_labels(treb_classroom *classroom, const treb_principal *principal) {
    const treb_pupil *pupil = principal->pupil;
    cJSON *labels = cJSON_CreateArray();
    if (pupil && pupil->has_guessed && classroom->guessing_phase != TREB_GUESSING_OFF)
        treb_add_scene_label(labels, "guess", _("Your guess"), pupil->guess);
    if (classroom->guessing_phase != TREB_GUESSING_REVEALED || principal->role == TREB_ROLE_VISITOR)
        return labels;

    const treb_guess_ranking *ranking = treb_classroom_rank_guesses(classroom);
    for (int i = 0; classroom->has_impact && i < ranking->count && i < max_guess_labels; i++) {
        const treb_pupil *other = ranking->pupils[i];
        if (other != pupil) treb_add_scene_label(labels, "guess", other->nickname, other->guess);
    }
    return labels;
}

cJSON *treb_make_membership_json(const treb_viewer *viewer) {
    treb_classroom *classroom = treb_get_classroom(viewer->principal->room->group);
    const treb_pupil *pupil = viewer->principal->pupil;
    const treb_role role = viewer->principal->role;
    const bool is_guessing =
        classroom->guessing_phase != TREB_GUESSING_OFF && role != TREB_ROLE_VISITOR;
    const bool is_removed = viewer->notice == TREB_NOTICE_REMOVED;
    const char *notice = is_removed ? treb_get_notice_text(viewer->notice) : NULL;
    cJSON *json = treb_json_make_message("seat");
    treb_json_put(json, "role", treb_json_make_string(get_role_name(role)));
    treb_json_put(json, "pupil", treb_json_make_number(pupil ? (double)pupil->id : NAN));
    treb_json_put(json, "nickname", treb_json_make_string(pupil ? pupil->nickname : NULL));
    treb_json_put(json, "controls", cJSON_CreateBool((role & TREB_ROLES_CONTROLLING) != 0));
    treb_json_put(json, "guessing", cJSON_CreateBool(is_guessing));
    treb_json_put(json, "removed", cJSON_CreateBool(is_removed));
    treb_json_put(json, "notice", treb_json_make_string(notice));
    treb_json_put(json, "labels", make_guess_labels(classroom, viewer->principal));
    return json;
}
