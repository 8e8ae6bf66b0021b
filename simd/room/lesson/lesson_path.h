// Errors in a lesson file, each of which names the field at fault by its path, such as
// "steps[1].tolerance".
#pragma once

#include "engine/error.h"
#include "format/strings.h"
#include "proto/json.h"

/// A list of these ends with {0}.
typedef struct treb_field_spec {
    const char *key;
    int type; ///< The allowed cJSON types, as bit flags.
    bool is_required;
} treb_field_spec;

/// Prefixes the message of `*problem` with the path that `format` gives. Returns false.
__attribute__((format(printf, 2, 3))) bool treb_fail_at(treb_problem *problem, const char *format,
                                                        ...);

/// As treb_fail_at(), for `object` at `path`, or for its member if `problem->keys` names one.
bool treb_fail_in(treb_problem *problem, const cJSON *object, const char *path);

/// Fails, with no path, unless `item` has one of the cJSON types in `type`. `item` may be NULL.
bool treb_check_type(const cJSON *item, int type, treb_problem *problem);

/// Checks the members of `object` against `specs` and `extra_specs`, which may be NULL. `prefix` is
/// the path of `object` followed by a dot, or "" for the file itself.
bool treb_check_fields(const cJSON *object, const treb_field_spec *specs,
                       const treb_field_spec *extra_specs, const char *prefix,
                       treb_problem *problem);

/// Appends the best name of `suggestion`, if it has one, to `problem`. Returns false.
bool treb_fail_with_suggestion(treb_problem *problem, const treb_name_suggestion *suggestion);
