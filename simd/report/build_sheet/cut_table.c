#include "report/build_sheet/cut_table.h"

#include "report/build_sheet/lengths.h"
#include "report/build_sheet/piece_notes.h"
#include "report/build_sheet/stock_text.h"

#include <string.h>

static const size_t max_unwrapped_name_size = 18;  // [bytes]
static const size_t max_unwrapped_stock_size = 40; // [bytes]

static const char *get_piece_label(treb_piece_kind kind) {
    static const char *const labels[TREB_PIECE_KIND_COUNT] = {
        [TREB_PIECE_ARM] = TREB_ID("Arm"),
        [TREB_PIECE_POST] = TREB_ID("Post"),
        [TREB_PIECE_RAIL] = TREB_ID("Rail"),
        [TREB_PIECE_MAIN_BRACE] = TREB_ID("Main brace"),
        [TREB_PIECE_SIDE_BRACE] = TREB_ID("Side brace"),
        [TREB_PIECE_END_TIE] = TREB_ID("End tie"),
        [TREB_PIECE_MIDDLE_TIE] = TREB_ID("Middle tie"),
        [TREB_PIECE_TROUGH_FOOT] = TREB_ID("Trough foot"),
        [TREB_PIECE_HANGER] = TREB_ID("Hanger"),
        [TREB_PIECE_GUSSET] = TREB_ID("Gusset"),
        [TREB_PIECE_BOX_SIDE] = TREB_ID("Box side"),
        [TREB_PIECE_BOX_PARTITION] = TREB_ID("Partition"),
        [TREB_PIECE_BOX_END] = TREB_ID("Box end"),
        [TREB_PIECE_BOX_FLOOR] = TREB_ID("Floor, lid"),
        [TREB_PIECE_TROUGH_FLOOR] = TREB_ID("Trough floor"),
        [TREB_PIECE_TROUGH_SIDE] = TREB_ID("Trough side"),
        [TREB_PIECE_AXLE] = TREB_ID("Axle"),
        [TREB_PIECE_AXLE_SPACER] = TREB_ID("Spacer"),
        [TREB_PIECE_HINGE_PIN] = TREB_ID("Hinge pin"),
        [TREB_PIECE_BOX_BOLT] = TREB_ID("Box bolt"),
        [TREB_PIECE_PRONG] = TREB_ID("Prong"),
        [TREB_PIECE_POUCH] = TREB_ID("Pouch"),
        [TREB_PIECE_CORD] = TREB_ID("Sling cord"),
        [TREB_PIECE_TRIGGER_CORD] = TREB_ID("Trigger cord"),
        [TREB_PIECE_WHEEL] = TREB_ID("Wheel"),
        [TREB_PIECE_WHEEL_BOLT] = TREB_ID("Wheel bolt"),
        [TREB_PIECE_PROP] = TREB_ID("Prop"),
        [TREB_PIECE_STOP_BOLT] = TREB_ID("Stop bolt"),
        [TREB_PIECE_SEAT] = TREB_ID("Seat"),
        [TREB_PIECE_TRACK] = TREB_ID("Track"),
        [TREB_PIECE_TRACK_POST] = TREB_ID("Track post"),
        [TREB_PIECE_ROLLER] = TREB_ID("Roller"),
    };
    return treb_translate(labels[kind]);
}

/// Returns the piece `kind` of `list`, with a round length if the exact one does not matter.
static treb_piece round_piece(const treb_cut_list *list, treb_piece_kind kind,
                              treb_unit_system units) {
    treb_piece piece = list->pieces[kind];
    if (piece.stock == TREB_STOCK_CORD || piece.stock == TREB_STOCK_BOLT ||
        kind == TREB_PIECE_MIDDLE_TIE || kind == TREB_PIECE_AXLE)
        piece.length = treb_round_up_length(units, piece.length);
    return piece;
}

static treb_short_string format_size(const treb_piece *piece, treb_unit_system units) {
    if (piece->stock == TREB_STOCK_WHEEL)
        return treb_format_size_pair(units, piece->section.depth, piece->length);
    if (piece->stock == TREB_STOCK_PANEL || piece->stock == TREB_STOCK_FABRIC)
        return treb_format_size_pair(units, piece->length, piece->section.depth);
    return treb_format_cut_length(units, piece->length);
}

/// A short name stays on one line. A long one may wrap, so that it does not widen its column.
static treb_string format_piece_name(treb_piece_kind kind) {
    const char *label = get_piece_label(kind);
    const bool can_wrap = strlen(label) > max_unwrapped_name_size;
    return treb_format_string("%s" TREB_NO_BREAK_SPACE "%s", treb_get_piece_mark(kind),
                              can_wrap ? label : treb_join_words(label).text);
}

/// A translated stock can be long enough for the table to wrap it as a sentence, in most rows.
static treb_string format_stock(const treb_page *page, const treb_build_plan *plan,
                                treb_piece_kind kind) {
    const treb_string stock =
        treb_format_message(treb_describe_stock(plan, kind, page->units), page->units);
    const bool keeps_one_line = page->paper_writer && treb_get_language() != &treb_english &&
                                strlen(stock.text) <= max_unwrapped_stock_size;
    return keeps_one_line ? treb_format_string("%s", treb_join_words(stock.text).text) : stock;
}

enum {
    PART_COLUMN,
    COUNT_COLUMN,
    STOCK_COLUMN,
    SIZE_COLUMN,
    INCH_COLUMN,
    NOTE_COLUMN,
    COLUMN_COUNT
};

/// Readers of English may buy in inches though they design in metres. In other languages, the notes
/// need that width.
static bool has_inch_column(treb_unit_system units) {
    return !treb_is_imperial(units) && treb_get_language() == &treb_english;
}

/// Adds one piece as a paragraph, for a panel or a terminal, which are too narrow for the table.
static void add_paragraph(treb_page *page, const treb_string *cells) {
    // TRANSLATORS: A part, its quantity {2}, its size {4}, its stock {3}, and a note {6}.
    const char *id = TREB_ID("{1}: {2} of {4}. {3}. {6}");
    if (has_inch_column(page->units)) id = "{1}: {2} of {4} ({5}). {3}. {6}";
    treb_message message = TREB_MESSAGE(id);
    for (int i = 0; i < COLUMN_COUNT; i++) {
        treb_message_append(&message, TREB_TEXT(cells[i].text));
    }
    treb_page_add_message(page, "text", message);
}

static void add_row(treb_text_table *table, const treb_string *cells, treb_unit_system units) {
    for (int i = 0; i < COLUMN_COUNT; i++) {
        if (i != INCH_COLUMN || has_inch_column(units))
            treb_text_table_add_cell(table, cells[i].text);
    }
}

static void add_pieces(treb_page *page, const treb_build_plan *plan) {
    // TRANSLATORS: "No." is the quantity of a part, and "Stock" is what it is cut from.
    static const char *const headings[COLUMN_COUNT] = {TREB_ID("Part"),  TREB_ID("No."),
                                                       TREB_ID("Stock"), TREB_ID("Cut to"),
                                                       "Imperial",       TREB_ID("Notes")};
    treb_string header[COLUMN_COUNT];
    for (int i = 0; i < COLUMN_COUNT; i++) {
        header[i] = treb_format_string("%s", treb_translate(headings[i]));
    }
    const treb_unit_system units = page->units;
    treb_text_table table = {.column_count = COLUMN_COUNT - !has_inch_column(units),
                             .bold_columns = 1U << SIZE_COLUMN};
    if (page->paper_writer) add_row(&table, header, units);
    for (treb_piece_kind kind = 0; kind < TREB_PIECE_KIND_COUNT; kind++) {
        const treb_piece piece = round_piece(&plan->cut_list, kind, units);
        if (piece.count == 0) continue;
        const treb_string cells[COLUMN_COUNT] = {
            format_piece_name(kind),
            treb_format_string("%d", piece.count),
            format_stock(page, plan, kind),
            treb_format_string("%s", format_size(&piece, units).text),
            treb_format_string("%s", format_size(&piece, TREB_IMPERIAL).text),
            treb_format_message(treb_describe_piece(plan, kind, units), units),
        };
        if (page->paper_writer) {
            add_row(&table, cells, units);
        } else {
            add_paragraph(page, cells);
        }
    }
    if (page->paper_writer) treb_page_add_text_table(page, &table);
}

static treb_message describe_box_ballast(const treb_machine_layout *layout) {
    const treb_box_layout *box = &layout->box;
    const double sand_fraction = box->ballast_density / TREB_SAND_DENSITY;
    const treb_argument total = TREB_MEASURE(layout->config.counterweight_mass, 3, "kg");
    const treb_argument ballast = TREB_MEASURE(box->ballast_mass, 3, "kg");
    if (box->ballast_mass == 0.0)
        return TREB_MESSAGE("These panels alone exceed the counterweight of {1}.", total);
    if (!isfinite(box->ballast_density)) return TREB_MESSAGE("The box has no space for ballast.");
    if (sand_fraction > 1.001) {
        return TREB_MESSAGE("Fill the box to {1} in all. That takes about {2} of ballast, of at "
                            "least {3}: sand is too light.",
                            total, ballast, TREB_MEASURE(box->ballast_density, 3, "kg/m³"));
    }
    return TREB_MESSAGE("Fill the box to {1} in all: about {2} of sand, which takes {3} of the "
                        "space. Pad any spare space, so that the sand stays centred.",
                        total, ballast, TREB_FIXED(100.0 * sand_fraction, 0, "%"));
}

/// The mass of a wheeled frame changes the throw, so it must be what the design assumes.
static treb_message describe_rolling_mass(const treb_machine_layout *layout,
                                          treb_unit_system units) {
    const double design_mass = layout->config.frame_mass;
    return TREB_MESSAGE(
        layout->frame.mass <= design_mass
            ? TREB_ID("This frame is about {1}: load it to the design's {2}, and do not stake it.")
            : TREB_ID("This frame is about {1}, over the design's {2}: correct {@frame_mass}."),
        TREB_FIGURE(units, layout->frame.mass, 2, "kg"), TREB_FIGURE(units, design_mass, 3, "kg"));
}

static treb_message describe_frame_ballast(const treb_machine_layout *layout,
                                           treb_unit_system units) {
    const treb_config *config = &layout->config;
    if (treb_frame_has_wheels(&layout->frame)) return describe_rolling_mass(layout, units);
    if (config->frame_ballast == 0.0) return (treb_message){0};
    return TREB_MESSAGE("Load each end of the base with {1}, or stake it down as firmly.",
                        TREB_MIN_FIGURE(units, config->frame_ballast / 2.0, "kg"));
}

void treb_page_add_cut_list(treb_page *page, const treb_build_plan *plan) {
    add_pieces(page, plan);
    treb_page_add_message(page, "note", treb_describe_order(&plan->cut_list, page->units));
    treb_page_add_message(page, "note",
                          treb_join_messages(describe_box_ballast(&plan->layout),
                                             describe_frame_ballast(&plan->layout, page->units)));
}
