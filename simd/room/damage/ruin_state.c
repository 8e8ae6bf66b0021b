#include "room/damage/ruin_state.h"

treb_event_time treb_get_event_time(const treb_damage_view *view, int log_number) {
    if (log_number > 0 && log_number == view->shot.log_number) return TREB_EVENT_CURRENT;
    return view->is_replay && log_number > view->shot.log_number ? TREB_EVENT_NEVER
                                                                 : TREB_EVENT_PAST;
}

treb_event_time treb_get_collapse_time(const treb_damage_view *view, int assembly) {
    if (assembly >= TREB_STRUCTURE_COUNT) return TREB_EVENT_NEVER;
    const treb_event_time time =
        treb_damage_is_broken(view->damage, assembly)
            ? treb_get_event_time(view, view->damage->structures[assembly].broken_by)
            : TREB_EVENT_NEVER;
    if (!view->is_replay || view->breaches == 0) return time;

    // The replayed stone must meet what is drawn, even if the level has since been restarted.
    if (view->breaches & treb_get_breach_bit(assembly)) return TREB_EVENT_PAST;
    return time == TREB_EVENT_CURRENT ? time : TREB_EVENT_NEVER;
}

/// Returns the state of the fragment `index`, given its state `collapse` if it were not dislodged.
static treb_piece_state get_fragment_state(const treb_damage_view *view, int index,
                                           treb_piece_state collapse) {
    const treb_ruin_piece *piece = &view->ruins->pieces[index];
    if (!view->damage->doses || !treb_is_dislodged(piece, view->damage->doses[index]))
        return collapse;
    const int log_number = view->damage->doses[index].log_number;
    const treb_event_time time = treb_get_event_time(view, log_number);
    if (time == TREB_EVENT_NEVER || (collapse.motion && log_number >= collapse.log_number))
        return collapse;
    return (treb_piece_state){&piece->dislodging, .time = time, .log_number = log_number};
}

/// `collapse` has the time and log number of the assembly's collapse. `states` is filled up to
/// `index`.
static treb_piece_state compute_piece_state(const treb_damage_view *view,
                                            const treb_ruin_states *states, int index,
                                            treb_piece_state collapse) {
    const treb_ruin_piece *piece = &view->ruins->pieces[index];
    const treb_piece_state hidden = {.is_hidden = true};
    collapse.motion = &piece->collapse;
    if (collapse.time == TREB_EVENT_NEVER || piece->collapse.style == TREB_MOTION_NONE)
        collapse = (treb_piece_state){0};

    if (piece->kind == TREB_RUIN_FLOOR) return (treb_piece_state){0};
    if (piece->kind == TREB_RUIN_FRAGMENT) return get_fragment_state(view, index, collapse);
    if (piece->kind == TREB_RUIN_MANTLET) {
        const treb_ruin_piece *merlon = piece - 1;
        treb_piece_state state = states->pieces[index - 1];
        if (state.motion != &merlon->dislodging) return hidden;
        state.motion = &piece->dislodging;
        return collapse.motion ? collapse : state;
    }
    if (piece->kind == TREB_RUIN_HOARDING && view->breaches != 0) return hidden;
    return collapse.motion ? collapse : hidden;
}

void treb_compute_ruin_states(const treb_damage_view *view, treb_ruin_states *states) {
    for (int assembly = 0; assembly < view->ruins->assembly_count; assembly++) {
        const treb_assembly *entry = &view->ruins->assemblies[assembly];
        treb_piece_state collapse = {.time = treb_get_collapse_time(view, assembly)};
        bool has_moved = collapse.time != TREB_EVENT_NEVER;
        if (has_moved) collapse.log_number = view->damage->structures[assembly].broken_by;
        for (int i = entry->first_piece; i < entry->first_piece + entry->piece_count; i++) {
            states->pieces[i] = compute_piece_state(view, states, i, collapse);
            has_moved = has_moved || states->pieces[i].motion;
        }
        states->is_in_pieces[assembly] = entry->city_patch < 0 ? view->breaches != 0 : has_moved;
    }
}

treb_vec3 treb_get_rest_position(const treb_damage_view *view, const treb_motion *motion) {
    treb_vec3 rest = motion->rest;
    if (view->breaches != 0) rest.y += motion->heap_height;
    return rest;
}
