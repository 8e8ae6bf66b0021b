// Comparison of two configs.
#pragma once

#include "format/design.h"

/// Returns an object of the parameters whose values in `to` differ from those in `from`. Applying
/// that object to `from` with treb_design_apply() gives `to`.
cJSON *treb_make_design_diff_json(const treb_config *from, const treb_config *to);

bool treb_config_equals(const treb_config *a, const treb_config *b);

/// Returns the only parameter that differs between `a` and `b`; NULL if none or several do.
const treb_param *treb_find_only_difference(const treb_config *a, const treb_config *b);
