// Opens, creates and destroys a classroom, and replaces its teacher's secret.
#pragma once

#include "classroom/classroom.h"
#include "room/transaction.h"

/// Sets `group->policy_data` from the stored `documents`, which may be NULL. With no classroom
/// among them, it sets `group->is_missing`. Call treb_classroom_destroy() even if it fails.
bool treb_classroom_open(treb_room_group *group, const cJSON *documents, treb_problem *problem);

/// Accepts NULL.
void treb_classroom_destroy(treb_classroom *classroom);

/// Starts to create the classroom of a missing `group`, from the text of a design file or, if that
/// is empty, the default machine. Writes the teacher's secret to `secret`.
treb_transaction *treb_classroom_begin_creation(treb_room_group *group,
                                                const treb_buffer *design_text,
                                                char secret[TREB_SECRET_SIZE],
                                                treb_problem *problem);

/// Starts to replace the teacher's secret by a new one, which it writes to `secret`.
treb_transaction *treb_classroom_begin_secret_reset(treb_room_group *group,
                                                    char secret[TREB_SECRET_SIZE],
                                                    treb_problem *problem);
