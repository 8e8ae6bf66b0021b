#include "session/command_table.h"

#include "session/commands/analysis.h"
#include "session/commands/answer.h"
#include "session/commands/author.h"
#include "session/commands/classroom.h"
#include "session/commands/config.h"
#include "session/commands/convert.h"
#include "session/commands/leftovers.h"
#include "session/commands/lesson.h"
#include "session/commands/level.h"
#include "session/commands/log.h"
#include "session/commands/measure.h"
#include "session/commands/new_machine.h"
#include "session/commands/pupil.h"
#include "session/commands/range_card.h"
#include "session/commands/shot.h"
#include "session/commands/target.h"
#include "session/commands/throws.h"
#include "session/commands/view.h"

static bool handle_ping(treb_command_context *context) {
    (void)context;
    return true;
}

// clang-format off
const treb_command treb_commands[] = {
    {"config", treb_handle_config, TREB_ROLES_CONTROLLING, 0, {"preset", "restore", "values", "fit", "units"}},
    {"open", treb_handle_open, TREB_ROLES_OWNER | TREB_ROLE_CONTROLLER, 0, {"text"}},
    {"best_pin", treb_handle_best_pin, TREB_ROLES_CONTROLLING, 0, {NULL}},
    {"convert", treb_handle_convert, TREB_ROLES_CONTROLLING, 0, {"kind"}},
    {"leftovers", treb_handle_leftovers, TREB_ROLES_CONTROLLING, 0, {"fix", "keep"}},
    {"new_machine", treb_handle_new_machine, TREB_ROLES_CONTROLLING, TREB_COMMAND_NEEDS_SESSION,
     {"mode", "scale", "clear", "key", "text", "apply"}},
    {"undo", treb_handle_undo, TREB_ROLES_CONTROLLING, 0, {NULL}},
    {"redo", treb_handle_redo, TREB_ROLES_CONTROLLING, 0, {NULL}},
    {"fire", treb_handle_fire, TREB_ROLES_CONTROLLING, TREB_COMMAND_ADDS_RECORD | TREB_COMMAND_NEEDS_MEMORY, {"paused"}},
    {"reset", treb_handle_reset, TREB_ROLES_CONTROLLING, 0, {NULL}},
    {"pause", treb_handle_pause, TREB_ROLES_CONTROLLING, 0, {NULL}},
    {"resume", treb_handle_resume, TREB_ROLES_CONTROLLING, TREB_COMMAND_NEEDS_MEMORY, {NULL}},
    {"step", treb_handle_step, TREB_ROLES_CONTROLLING, 0, {"seconds"}},
    {"target", treb_handle_target, TREB_ROLES_OWNER, 0, {"target", "distance"}},
    {"repair", treb_handle_repair, TREB_ROLES_OWNER | TREB_ROLE_LAB_PUPIL, 0, {NULL}},
    {"ping", handle_ping, TREB_ROLES_ALL, TREB_COMMAND_NEEDS_SESSION | TREB_COMMAND_IS_PRIVATE, {NULL}},
    {"frames", treb_handle_frames, TREB_ROLES_ALL, TREB_COMMAND_NEEDS_SESSION | TREB_COMMAND_IS_PRIVATE, {"first", "count"}},
    {"view", treb_handle_view, TREB_ROLES_ALL, TREB_COMMAND_NEEDS_SESSION,
     {"units", "page", "door", "distance", "zone", "shot", "before", "pupil", "settings", "language"}},
    {"analyse", treb_handle_analyse, TREB_ROLES_MEMBER, TREB_COMMAND_TAKES_OPTIONS | TREB_COMMAND_NEEDS_MEMORY,
     {"analysis", "format", "units", "progress"}},
    {"cancel", treb_handle_cancel, TREB_ROLES_MEMBER, TREB_COMMAND_NEEDS_SESSION, {NULL}},
    {"explore", treb_handle_explore, TREB_ROLES_MEMBER, TREB_COMMAND_NEEDS_SESSION,
     {"tool", "choose", "across", "up", "toggle", "key", "bounds", "pin", "goal", "max_axle_force",
      "max_tension", "max_bending_moment", "checks", "beam", "radius", "run"}},
    {"range_card", treb_handle_range_card, TREB_ROLES_MEMBER, TREB_COMMAND_NEEDS_SESSION,
     {"adjust", "distances", "bounds", "weights", "box_mass", "target_height"}},
    {"measure", treb_handle_measure, TREB_ROLES_MEMBER | TREB_ROLE_PROJECTOR, TREB_COMMAND_NEEDS_SESSION,
     {"size", "shot", "interval", "zoom", "show", "hide", "probe", "time", "step", "magnify", "about", "press",
      "drag", "handle", "nudge", "replay", "remove"}},
    {"throws", treb_handle_throws, TREB_ROLES_CONTROLLING, 0,
     {"throw", "key", "value", "repeat", "remove", "text", "column", "setting", "adopt", "undo", "revision"}},
    {"calibrate", treb_handle_calibrate, TREB_ROLES_MEMBER, TREB_COMMAND_NEEDS_SESSION, {"first", "paste"}},
    {"lesson", treb_handle_lesson, TREB_ROLES_OWNER, TREB_COMMAND_SWITCHES_LESSON | TREB_COMMAND_ENDS_GUESSING,
     {"lesson", "text"}},
    {"author", treb_handle_author, TREB_ROLES_OWNER, 0, {"from", "text", "section", "edit", "step", "item", "value"}},
    {"level", treb_handle_level, TREB_ROLES_OWNER, TREB_COMMAND_SWITCHES_LESSON | TREB_COMMAND_ENDS_GUESSING,
     {"level", "text"}},
    {"reveal", treb_handle_reveal, TREB_ROLES_OWNER | TREB_ROLE_LAB_PUPIL, TREB_COMMAND_ENDS_GUESSING, {NULL}},
    {"lesson_step", treb_handle_lesson_step, TREB_ROLES_OWNER | TREB_ROLE_LAB_PUPIL, 0, {"step", "lesson"}},
    {"answer", treb_handle_answer, TREB_ROLE_USER | TREB_ROLES_PUPIL, TREB_COMMAND_ADDS_RECORD,
     {"step", "lesson", "value", "draft"}},
    {"answers", treb_handle_answers, TREB_ROLE_TEACHER, 0,
     {"step", "lesson", "page", "project", "first", "last", "pupil", "withhold"}},
    {"export_answers", treb_handle_export_answers, TREB_ROLES_OWNER, TREB_COMMAND_NEEDS_MEMORY, {"shots", "marks", "units"}},
    {"worksheet", treb_handle_worksheet, TREB_ROLES_MEMBER, 0, {"format", "units"}},
    {"plot", treb_handle_plot, TREB_ROLES_CONTROLLING, 0, {"across"}},
    {"log", treb_handle_log, TREB_ROLES_MEMBER, TREB_COMMAND_NEEDS_MEMORY, {"short"}},
    {"replay", treb_handle_replay, TREB_ROLES_OWNER | TREB_ROLE_LAB_PUPIL, TREB_COMMAND_NEEDS_MEMORY, {"shot"}},
    {"recall", treb_handle_recall, TREB_ROLES_OWNER | TREB_ROLE_LAB_PUPIL, 0, {"shot"}},
    {"enter", treb_handle_enter, TREB_ROLE_VISITOR, TREB_COMMAND_NEEDS_SESSION, {"token", "projector", "code"}},
    {"join", treb_handle_join, TREB_ROLE_VISITOR, TREB_COMMAND_NEEDS_SESSION | TREB_COMMAND_ADDS_RECORD, {"nickname"}},
    // The commit of a guess publishes it.
    {"guess", treb_handle_guess, TREB_ROLE_SPECTATOR | TREB_ROLE_CONTROLLER, TREB_COMMAND_IS_PRIVATE,
     {"distance", "from", "toward"}},
    {"pupil", treb_handle_pupil, TREB_ROLE_TEACHER, 0, {"pupil", "nickname", "remove", "new_code"}},
    {"class", treb_handle_class, TREB_ROLE_TEACHER, 0,
     {"mode", "joining", "projector", "controls", "guessing", "hide", "unlocked", "lock", "unlock",
      "shot_limit", "goal", "new_round", "admit_late", "homework", "link_saved"}},
    {"delete_class", treb_handle_delete_class, TREB_ROLE_TEACHER, 0, {"code"}},
};
// clang-format on

const int treb_command_count = TREB_COUNT(treb_commands);
