// The records of the MARKS message that show damage: impact marks, and the moved pieces of ruins.
#pragma once

#include "room/damage/ruin_state.h"

/// Appends the impact marks of `view`, as treb_decal records.
void treb_append_mark_records(const treb_damage_view *view, const treb_ruin_states *states,
                              treb_buffer *records);

/// Appends a treb_assembly_record for each assembly that is in pieces, then their
/// treb_piece_records and treb_dust_records. No other record may follow them.
void treb_append_ruin_records(const treb_damage_view *view, const treb_ruin_states *states,
                              treb_buffer *records);
