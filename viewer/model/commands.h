// The label and properties of each command type that the viewer sends.
#pragma once

#include "model/json_access.h"

/// Whether `command` changes shared state, and so must not be executed late.
bool view_command_can_expire(const cJSON *command);

/// Whether `command` can replace the design as a whole.
bool view_command_replaces_design(const cJSON *command);

/// Returns the label of the parameter `key` in `hello`, or `key` if it has none.
const char *view_get_parameter_label(const cJSON *hello, const char *key);

/// Appends the labels of the parameters that `command` sets, or else its own label, to the
/// comma-separated `*list`. Skips duplicates.
void view_append_command_label(view_string *list, const cJSON *command, const cJSON *hello);
