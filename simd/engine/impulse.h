// Discontinuous changes of state: the sling going slack or snapping taut, a contact opening or
// closing, and the unloaded arm hitting the ground. Call treb_evaluate_state() after each change.
#pragma once

#include "engine/evaluated_state.h"

/// Returns ψ − θ for a slack sling, within π of `reference_angle` [rad].
double treb_get_slack_whip_angle(const treb_model *model, const treb_evaluated_state *evaluated,
                                 double reference_angle);

void treb_slacken_sling(const treb_model *model, treb_evaluated_state *evaluated);

typedef struct treb_snap_result {
    double loss;        ///< [J]
    bool is_negligible; ///< The separation speed was negligible; the stone stays in the trough.
} treb_snap_result;

/// Makes the sling taut with a perfectly inelastic impulse between stone and tip. If
/// `is_take_up`, a stone in its trough stays there.
treb_snap_result treb_apply_snap_impulse(const treb_model *model, treb_evaluated_state *evaluated,
                                         double whip_angle, bool is_take_up);

/// Reverses the tip's vertical speed with a perfectly elastic impulse.
void treb_apply_rebound_impulse(const treb_model *model, treb_evaluated_state *evaluated);

void treb_open_contact(treb_mechanism_state *motion);

/// Closes the seat if `is_seat`, and otherwise the mechanism's contact, with a perfectly inelastic
/// impulse. That can open other constraints. Returns the loss [J].
double treb_apply_contact_impulse(const treb_model *model, treb_evaluated_state *evaluated,
                                  bool is_seat);
