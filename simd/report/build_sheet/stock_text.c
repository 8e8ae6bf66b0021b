#include "report/build_sheet/stock_text.h"

#include "analysis/build/boards.h"
#include "engine/config/catalogue.h"
#include "report/build_sheet/lengths.h"

static const double max_plywood_thickness = 0.04; // [m]
static const double nearest_timber_ratio = 0.95;  // Stock may be this much smaller than a section.
static const double max_uncut_area_ratio = 1.1;   // Larger stock would change the arm's mass.

static const treb_board_lengths metric_boards = {{2.4, 3.0, 3.6, 4.2, 4.8, 6.0}, 6};
static const treb_board_lengths imperial_boards = {{2.4384, 3.048, 3.6576, 4.2672, 4.8768, 6.096},
                                                   6}; // 8 to 16 ft, and 20 ft.

const char *treb_find_stock_label(treb_section section) {
    const treb_config arm = {
        .arm_shape = section.is_round ? TREB_ARM_ROUND : TREB_ARM_RECTANGULAR,
        .arm_width = section.width,
        .arm_depth = section.depth,
        .arm_wall_thickness = section.wall,
    };
    const treb_catalogue_item *item =
        treb_catalogue_get_selected(&treb_catalogues[TREB_CATALOGUE_ARM], &arm);
    return item ? item->label : NULL;
}

const char *treb_get_piece_material(const treb_piece *piece, const treb_config *config) {
    switch (piece->stock) {
    case TREB_STOCK_ARM:
        return treb_material_labels[treb_get_arm_material(config)];
    case TREB_STOCK_SHAFT:
        return treb_material_labels[treb_get_axle_material(config)];
    case TREB_STOCK_PANEL:
        return piece->section.width < max_plywood_thickness ? TREB_ID("Plywood")
                                                            : TREB_ID("Planks");
    case TREB_STOCK_SLEEVE:
        return TREB_ID("Any tube");
    case TREB_STOCK_STEEL_ROD:
    case TREB_STOCK_BOLT:
        return treb_material_labels[TREB_MATERIAL_STEEL];
    case TREB_STOCK_WHEEL:
        return TREB_ID("Any wheel");
    case TREB_STOCK_FABRIC:
        return TREB_ID("Canvas or leather");
    case TREB_STOCK_CORD:
        return TREB_ID("Cord");
    default:
        return TREB_ID("Timber");
    }
}

/// A metric reader gets the millimetres of dressed lumber, whose trade name is in nominal inches.
static treb_message describe_section(treb_section section, treb_unit_system units) {
    const char *label = treb_find_stock_label(section);
    if (label && (section.is_round || treb_is_imperial(units)))
        return TREB_MESSAGE("{1}", TREB_LABEL(label));
    if (section.is_round && section.wall > 0.0) {
        return TREB_MESSAGE("{1} tube, {2} wall", TREB_STOCK_SIZE(units, section.depth),
                            TREB_STOCK_SIZE(units, section.wall));
    }
    // TRANSLATORS: A solid round bar of this diameter.
    if (section.is_round) return TREB_MESSAGE("{1} round", TREB_STOCK_SIZE(units, section.depth));
    const treb_short_string size = treb_format_size_pair(units, section.width, section.depth);
    if (section.wall == 0.0) return TREB_MESSAGE("{1}", TREB_TEXT(size.text));
    return TREB_MESSAGE("{1} tube, {2} wall", TREB_TEXT(size.text),
                        TREB_STOCK_SIZE(units, section.wall));
}

/// A diameter from treb_choose_rod_diameter() stands for the nearest fraction of an inch.
static treb_short_string format_rod_size(treb_unit_system units, double diameter) {
    const bool is_exact = !treb_is_imperial(units) && diameter < 0.003;
    return (is_exact ? treb_format_stock_size : treb_format_cut_length)(units, diameter);
}

treb_section treb_get_nominal_section(const treb_piece *piece, treb_unit_system units) {
    if (piece->stock != TREB_STOCK_SHAFT || piece->section.wall > 0.0) return piece->section;
    return treb_make_round_section(
        treb_get_nominal_bar_diameter(piece->section.depth, treb_is_imperial(units)), 0.0);
}

treb_message treb_describe_stock(const treb_build_plan *plan, treb_piece_kind kind,
                                 treb_unit_system units) {
    const treb_piece *piece = &plan->cut_list.pieces[kind];
    const treb_section section = treb_get_nominal_section(piece, units);
    const char *material = treb_get_piece_material(piece, &plan->layout.config);
    switch (piece->stock) {
    case TREB_STOCK_FRAME_TIMBER:
    case TREB_STOCK_ARM:
    case TREB_STOCK_SHAFT:
        return TREB_MESSAGE("{1}, {2}", TREB_LABEL(material),
                            TREB_NESTED(describe_section(section, units)));
    case TREB_STOCK_PANEL:
        return TREB_MESSAGE("{1}, {2}", TREB_LABEL(material),
                            TREB_CUT_LENGTH(units, section.width));
    case TREB_STOCK_STEEL_ROD:
        return TREB_MESSAGE("Steel, {1} round",
                            TREB_TEXT(format_rod_size(units, section.depth).text));
    case TREB_STOCK_BOLT:
        return TREB_MESSAGE("{1} bolt", TREB_TEXT(format_rod_size(units, section.depth).text));
    default:
        return TREB_MESSAGE("{1}", TREB_LABEL(material));
    }
}

treb_message treb_describe_nearest_timber(treb_section section, treb_unit_system units) {
    const treb_timber timber = treb_choose_timber((treb_timber_requirement){
        .min_thickness = nearest_timber_ratio * treb_min(section.width, section.depth),
        .min_depth = nearest_timber_ratio * treb_max(section.width, section.depth)});
    const treb_section stock = {false, timber.thickness, timber.depth, 0.0};
    const bool is_oversized =
        treb_get_section_area(stock) > max_uncut_area_ratio * treb_get_section_area(section);
    return TREB_MESSAGE(is_oversized ? TREB_ID("Saw it down from {1}.")
                                     : TREB_ID("Make it from {1}."),
                        TREB_NESTED(describe_section(stock, units)));
}

static treb_message describe_boards(const treb_cut_list *list, treb_section section,
                                    treb_unit_system units) {
    const treb_board_lengths *boards = treb_is_imperial(units) ? &imperial_boards : &metric_boards;
    const treb_unit unit = treb_get_display_unit(treb_get_unfitted_system(units), "m");
    const treb_board_order order = treb_order_boards(list, section, boards);
    treb_message counts = TREB_LIST(", ", " and ");
    for (int i = 0; treb_find_stock_label(section) && i < boards->count; i++) {
        const treb_string count =
            treb_format_string("%d × %s", order.board_counts[i],
                               treb_format_setting_in(unit, boards->lengths[i]).text);
        if (order.board_counts[i] > 0)
            treb_message_append(&counts, TREB_TEXT(treb_join_words(count.text).text));
    }
    if (treb_message_is_empty(&counts))
        treb_message_append(&counts, TREB_MIN_DISTANCE(units, order.total_length));
    // TRANSLATORS: "3 × 2.4 m of 38 × 89 mm": the boards to buy, and their section.
    return TREB_MESSAGE(TREB_CONTEXT_ID("boards", "{1} of {2}"), TREB_NESTED(counts),
                        TREB_NESTED(describe_section(section, units)));
}

static bool has_same_stock(const treb_piece *a, const treb_piece *b) {
    return a->count > 0 && b->count > 0 && a->stock == b->stock &&
           a->section.width == b->section.width &&
           (a->stock == TREB_STOCK_PANEL || a->section.depth == b->section.depth);
}

static treb_message describe_panels(const treb_cut_list *list, const treb_piece *panel,
                                    treb_unit_system units) {
    double area = 0.0;
    for (int kind = 0; kind < TREB_PIECE_KIND_COUNT; kind++) {
        const treb_piece *piece = &list->pieces[kind];
        if (has_same_stock(piece, panel))
            area += piece->count * piece->length * piece->section.depth;
    }
    const treb_unit_system area_units = area < 0.3 ? units : treb_get_unfitted_system(units);
    // TRANSLATORS: An area, and a thickness.
    return TREB_MESSAGE("{1} of {2} panel", TREB_FIGURE(area_units, area, 2, "m²"),
                        TREB_CUT_LENGTH(units, panel->section.width));
}

treb_message treb_describe_order(const treb_cut_list *list, treb_unit_system units) {
    treb_message items = TREB_LIST("; ", "; ");
    for (int kind = 0; kind < TREB_PIECE_KIND_COUNT; kind++) {
        const treb_piece *piece = &list->pieces[kind];
        const bool is_panel = piece->stock == TREB_STOCK_PANEL;
        bool is_listed =
            piece->count == 0 || !(is_panel || piece->stock == TREB_STOCK_FRAME_TIMBER);
        for (int earlier = 0; earlier < kind; earlier++) {
            is_listed = is_listed || has_same_stock(&list->pieces[earlier], piece);
        }
        if (is_listed) continue;
        const treb_message item = is_panel ? describe_panels(list, piece, units)
                                           : describe_boards(list, piece->section, units);
        treb_message_append(&items, TREB_TEXT(treb_format_message(item, units).text));
    }
    return TREB_MESSAGE(
        "Besides the arm, buy {1}. Add waste to the panels. You also need screws or glue, collars "
        "for the shafts, an eye for the fixed cord, a smooth ring for the other, and a latch.",
        TREB_NESTED(items));
}
