// Names the stock that the pieces of a cut list are made from, and what to order of it.
#pragma once

#include "analysis/build/build_plan.h"
#include "format/messages.h"

/// Returns the trade name of `section`, such as "2×4" or "1¼ in pipe", or NULL if it has none.
const char *treb_find_stock_label(treb_section section);

/// Returns the untranslated label of the material of `piece`, in a machine with `config`.
const char *treb_get_piece_material(const treb_piece *piece, const treb_config *config);

/// Returns the size and material of the piece `kind` of `plan`: "2×4 timber".
treb_message treb_describe_stock(const treb_build_plan *plan, treb_piece_kind kind,
                                 treb_unit_system units);

/// Returns a sentence that names the stock timber for a solid, rectangular `section`.
treb_message treb_describe_nearest_timber(treb_section section, treb_unit_system units);

/// Returns sentences that list the boards and panels to buy for `list`.
treb_message treb_describe_order(const treb_cut_list *list, treb_unit_system units);

/// Returns the section of `piece`, with a stock bar at the size in which a reader of `units` buys
/// it.
treb_section treb_get_nominal_section(const treb_piece *piece, treb_unit_system units);
