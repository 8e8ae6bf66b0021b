// One viewer's state of the Calibrate page. The throws themselves belong to the room.
#pragma once

#include "format/throws/throw_values.h"
#include "proto/json.h"

enum {
    TREB_MAX_INVALID_CELLS = 4
};

/// Text that was refused, and stays in its box.
typedef struct treb_invalid_cell {
    const treb_param *param; ///< NULL for an unused entry.
    int throw_index;
    treb_unit_system units;
    treb_short_string text;
    const treb_language *language; ///< In which `text` was typed.
} treb_invalid_cell;

/// Initialize with {0}.
typedef struct treb_calibrate_state {
    int first_throw; ///< The number of the first throw on show; 0 to show the last ones.
    bool shows_paste_box;
    int revision; ///< Of the room's throws; `invalid_cells` apply to no other.
    treb_invalid_cell invalid_cells[TREB_MAX_INVALID_CELLS];
    treb_message import_error; ///< Until the next command; may be empty.
} treb_calibrate_state;

/// Returns NULL if that cell has no refused text.
const treb_invalid_cell *treb_find_invalid_cell(const treb_calibrate_state *state, int revision,
                                                int throw_index, const treb_param *param);

/// Forgets any refused text of the cell that `cell` names, and then records `cell` if `is_invalid`.
void treb_update_invalid_cell(treb_calibrate_state *state, int revision, treb_invalid_cell cell,
                              bool is_invalid);

/// Returns NULL if `state` has nothing that a reconnection must restore.
cJSON *treb_calibrate_state_encode_json(const treb_calibrate_state *state, int revision);

/// Ignores whatever is invalid in `json`, which may be NULL.
treb_calibrate_state treb_calibrate_state_decode_json(const cJSON *json, int revision);
