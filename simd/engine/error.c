#include "engine/error.h"

#include <stdio.h>

const char *treb_get_status_name(treb_status status) {
    static const char *const names[] = {
        [TREB_OK] = "ok",
        [TREB_ERR_MALFORMED] = "malformed",
        [TREB_ERR_UNKNOWN_COMMAND] = "unknown_command",
        [TREB_ERR_UNKNOWN_KEY] = "unknown_key",
        [TREB_ERR_VALUE] = "bad_value",
        [TREB_ERR_RANGE] = "out_of_range",
        [TREB_ERR_UNBUILDABLE] = "unbuildable",
        [TREB_ERR_TOO_FAST] = "too_fast",
        [TREB_ERR_TOO_LONG] = "too_long",
        [TREB_ERR_INACCURATE] = "inaccurate",
        [TREB_ERR_PHASE] = "wrong_phase",
        [TREB_ERR_NO_ANSWER] = "no_answer",
        [TREB_ERR_LOCKED] = "locked",
        [TREB_ERR_FORBIDDEN] = "forbidden",
        [TREB_ERR_UNKNOWN_CALLER] = "unknown_caller",
        [TREB_ERR_NO_CLASS] = "no_class",
        [TREB_ERR_STORE] = "store",
        [TREB_ERR_TOO_MANY] = "too_many",
        [TREB_ERR_FULL] = "full",
        [TREB_ERR_REPLACED] = "replaced",
        [TREB_ERR_CANCELLED] = "cancelled",
        [TREB_ERR_MEMORY] = "out_of_memory",
        [TREB_ERR_EXPIRED] = "expired",
    };
    return names[status];
}

static void set_message(treb_problem *problem, treb_message message) {
    problem->detail = message;
    snprintf(problem->message, sizeof problem->message, "%.*s", (int)sizeof problem->message - 1,
             treb_expand_message(&message, NULL, NULL).text);
}

bool treb_fail_with(treb_problem *problem, treb_status status, treb_message message) {
    *problem = (treb_problem){.status = status};
    set_message(problem, message);
    return false;
}

void treb_problem_append(treb_problem *problem, treb_message sentence) {
    set_message(problem, treb_join_messages(problem->detail, sentence));
}

bool treb_fail_memory(treb_problem *problem) {
    return TREB_FAIL(problem, TREB_ERR_MEMORY, "Out of memory.");
}
