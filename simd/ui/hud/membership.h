// The `seat` message: a viewer's role in a classroom, and the labels of guesses.
#pragma once

#include "ui/viewer.h"

cJSON *treb_make_membership_json(const treb_viewer *viewer);

/// Returns a number that changes whenever the message for `principal` would; 0 outside a classroom.
uint32_t treb_get_membership_version(const treb_principal *principal);

/// `notice` must not be TREB_NOTICE_NONE.
const char *treb_get_notice_text(treb_notice notice);
