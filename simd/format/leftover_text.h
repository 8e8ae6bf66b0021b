// The messages that report leftovers, and their JSON.
#pragma once

#include "format/leftovers.h"
#include "proto/json.h"

/// Returns the name of `kind` in JSON and in commands.
const char *treb_get_leftover_name(treb_leftover_kind kind);

/// Requires `leftovers->has_kind[kind]`.
treb_message treb_describe_leftover(const treb_leftovers *leftovers, treb_leftover_kind kind);

/// Returns the label of the fix for `kind`, or NULL if it has none.
const char *treb_get_leftover_fix_label(treb_leftover_kind kind);

/// Returns an object with `code`, `message`, `keys` and, if values alone fix it, those as `fix`.
cJSON *treb_make_leftover_json(const treb_leftovers *leftovers, treb_leftover_kind kind);

/// If `problem` refuses the machine because of leftovers, appends a sentence that names them.
void treb_explain_leftover_error(const treb_leftovers *leftovers, treb_problem *problem);
