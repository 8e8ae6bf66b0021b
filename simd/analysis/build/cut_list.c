#include "analysis/build/cut_list.h"

const char *treb_get_piece_name(treb_piece_kind kind) {
    static const char *const names[TREB_PIECE_KIND_COUNT] = {
        "arm",        "post",        "rail",         "main_brace",  "side_brace", "end_tie",
        "middle_tie", "trough_foot", "hanger",       "gusset",      "box_side",   "box_partition",
        "box_end",    "box_floor",   "trough_floor", "trough_side", "axle",       "axle_spacer",
        "hinge_pin",  "box_bolt",    "prong",        "pouch",       "cord",       "trigger_cord",
        "wheel",      "wheel_bolt",  "prop",         "stop_bolt",   "seat",       "track",
        "track_post", "roller"};
    return names[kind];
}

const char *treb_get_piece_mark(treb_piece_kind kind) {
    // I and O are omitted, because they resemble digits.
    static const char marks[TREB_PIECE_KIND_COUNT][3] = {
        "A", "B", "C", "D", "E", "F", "G", "H", "J",  "K",  "L",  "M",  "N",  "P",  "Q",  "R",
        "S", "T", "U", "V", "W", "X", "Y", "Z", "AA", "AB", "AC", "AD", "AE", "AF", "AG", "AH"};
    return marks[kind];
}

static treb_piece make_timber(int count, treb_timber stock, double length) {
    return (treb_piece){count,
                        TREB_STOCK_FRAME_TIMBER,
                        {false, stock.thickness, stock.depth, 0.0},
                        .length = length};
}

static treb_piece make_brace(int count, treb_timber stock, treb_brace brace) {
    treb_piece piece = make_timber(count, stock, treb_get_brace_length(brace));
    piece.mitre_angle = treb_atan2(brace.run, brace.rise) / TREB_RADIANS_PER_DEGREE;
    return piece;
}

static treb_piece make_panel(int count, double thickness, double width, double length) {
    return (treb_piece){count, TREB_STOCK_PANEL, {false, thickness, width, 0.0}, .length = length};
}

static treb_piece make_round(int count, treb_stock_kind stock, double diameter, double wall,
                             double length) {
    return (treb_piece){count, stock, treb_make_round_section(diameter, wall), .length = length};
}

static void list_frame(const treb_machine_layout *layout, treb_piece *pieces) {
    const treb_frame_plan *frame = &layout->frame;
    const treb_timber brace = frame->brace_stock;
    pieces[TREB_PIECE_POST] = make_timber(2, frame->post_stock, frame->post_top - frame->rail_top);
    pieces[TREB_PIECE_POST].hole_positions[0] = frame->post_top - layout->config.axle_height;
    pieces[TREB_PIECE_RAIL] = make_timber(2, frame->post_stock, frame->base_length);
    pieces[TREB_PIECE_MAIN_BRACE] = make_brace(4, brace, frame->main_brace);
    pieces[TREB_PIECE_SIDE_BRACE] = make_brace(2, brace, frame->side_brace);
    pieces[TREB_PIECE_END_TIE] = make_timber(2, brace, frame->width);
    pieces[TREB_PIECE_MIDDLE_TIE] = make_timber(1, brace, frame->outrigger_length);
    pieces[TREB_PIECE_GUSSET] =
        make_panel(8, frame->panel_thickness, frame->gusset_size, frame->gusset_size);
}

static void list_wheels(const treb_machine_layout *layout, treb_piece *pieces) {
    const treb_frame_plan *frame = &layout->frame;
    const double thickness = frame->post_stock.thickness;
    const double bolt = layout->wheel_bolt_diameter;
    pieces[TREB_PIECE_WHEEL] =
        make_round(4, TREB_STOCK_WHEEL, 2.0 * frame->wheels.radius, 0.0, thickness);
    pieces[TREB_PIECE_WHEEL_BOLT] =
        make_round(4, TREB_STOCK_BOLT, bolt, 0.0, 2.0 * (thickness + bolt));
}

/// Doubles the posts to form the channel. They have no hole.
static void list_tracks(const treb_frame_plan *frame, treb_piece *pieces) {
    const treb_track_plan *track = &frame->track;
    const treb_timber stock = frame->post_stock;
    pieces[TREB_PIECE_POST] = make_timber(4, stock, pieces[TREB_PIECE_POST].length);
    pieces[TREB_PIECE_GUSSET].count = 16;
    pieces[TREB_PIECE_TRACK] = make_timber(4, stock, track->end - track->slot_width / 2.0);
    pieces[TREB_PIECE_TRACK_POST] = make_timber(4, stock, track->top - frame->rail_top);
    pieces[TREB_PIECE_ROLLER] =
        make_round(2, TREB_STOCK_WHEEL, 2.0 * track->roller_radius, 0.0, 0.8 * stock.thickness);
}

static void list_trough(const treb_machine_layout *layout, treb_piece *pieces) {
    const treb_trough_layout *trough = &layout->trough;
    const double thickness = layout->frame.panel_thickness;
    const double length = trough->front - trough->rear;
    // On wheels, the ends need bearers across the rails.
    const double foot_length =
        treb_frame_has_wheels(&layout->frame) ? layout->frame.width : trough->width;
    pieces[TREB_PIECE_TROUGH_FOOT] = make_timber(2, layout->frame.brace_stock, foot_length);
    pieces[TREB_PIECE_TROUGH_FLOOR] = make_panel(1, thickness, trough->width, length);
    pieces[TREB_PIECE_TROUGH_SIDE] = make_panel(2, thickness, trough->side_height, length);
}

static void list_prop(const treb_machine_layout *layout, treb_piece *pieces) {
    const treb_prop_layout *prop = &layout->prop;
    const double span = layout->config.hinge_span + 2.0 * layout->hanger.stock.thickness;
    pieces[TREB_PIECE_PROP] = make_timber(prop->length > 0.0, prop->stock, prop->length);
    pieces[TREB_PIECE_PROP].mitre_angle = layout->config.prop_angle / 2.0;
    pieces[TREB_PIECE_STOP_BOLT] =
        make_round(1, TREB_STOCK_BOLT, prop->bolt_diameter, 0.0, span + 2.0 * prop->bolt_diameter);
}

/// The sides are whole. The ends fit between them, and the floor and lid between all four. In a
/// split box, the partitions are the inner sides.
static void list_box(const treb_box_layout *box, treb_piece *pieces) {
    const double thickness = box->panel_thickness;
    const double inner_edge = box->size - 2.0 * thickness;
    const int box_count = box->is_split ? 2 : 1;
    const double outer_span = box->is_split ? (box->width - box->carrier_width) / 2.0 : box->width;
    const double inner_span = outer_span - 2.0 * thickness;
    const int partition_count = box->has_partitions && !box->is_split ? 2 : 0;
    pieces[TREB_PIECE_BOX_SIDE] = make_panel(2 * box_count, thickness, box->size, box->size);
    pieces[TREB_PIECE_BOX_PARTITION] =
        make_panel(partition_count, thickness, inner_edge, inner_edge);
    pieces[TREB_PIECE_BOX_END] = make_panel(2 * box_count, thickness, box->size, inner_span);
    pieces[TREB_PIECE_BOX_FLOOR] = make_panel(2 * box_count, thickness, inner_edge, inner_span);
    pieces[TREB_PIECE_BOX_BOLT] =
        make_round(2 * box_count, TREB_STOCK_BOLT, box->bolt_diameter, 0.0, box->bolt_length);
}

static void list_arm_and_hangers(const treb_machine_layout *layout, treb_piece *pieces) {
    const treb_config *config = &layout->config;
    const treb_arm_layout *arm = &layout->arm;
    const treb_hanger_layout *hanger = &layout->hanger;
    const double offset = layout->box.bolt_offset;
    const double spacer_length = 0.49 * (config->axle_span - arm->width); // Leaves some end play.
    pieces[TREB_PIECE_AXLE] = make_round(1, TREB_STOCK_SHAFT, config->axle_diameter,
                                         config->axle_wall_thickness, layout->axle_length);
    pieces[TREB_PIECE_AXLE_SPACER] = make_round(spacer_length > 0.0 ? 2 : 0, TREB_STOCK_SLEEVE,
                                                config->axle_diameter, 0.0, spacer_length);
    pieces[TREB_PIECE_ARM] =
        (treb_piece){1, TREB_STOCK_ARM, treb_get_arm_section(config), .length = arm->length};
    double *holes = pieces[TREB_PIECE_ARM].hole_positions;
    if (!layout->is_hinged) {
        holes[0] = arm->weight_position - offset;
        holes[1] = arm->weight_position + offset;
        holes[2] = arm->axle_position;
        return;
    }
    holes[0] = arm->weight_position;
    holes[1] = arm->axle_position;
    pieces[TREB_PIECE_HINGE_PIN] = make_round(1, TREB_STOCK_SHAFT, config->hinge_diameter,
                                              config->hinge_wall_thickness, hanger->pin_length);
    pieces[TREB_PIECE_HANGER] = make_timber(2, hanger->stock, hanger->length);
    holes = pieces[TREB_PIECE_HANGER].hole_positions;
    holes[0] = hanger->hinge_position;
    holes[1] = hanger->box_position - offset;
    holes[2] = hanger->box_position + offset;
}

treb_cut_list treb_make_cut_list(const treb_machine_layout *layout, const treb_prong_plan *prong,
                                 double operator_distance) {
    const treb_sling_layout *sling = &layout->sling;
    const double knot_length = 0.1 * layout->config.sling_length + 0.05; // For each end.
    treb_cut_list list = {0};
    treb_piece *pieces = list.pieces;
    list_frame(layout, pieces);
    if (treb_frame_has_wheels(&layout->frame)) list_wheels(layout, pieces);
    if (treb_frame_has_tracks(&layout->frame)) list_tracks(&layout->frame, pieces);
    if (layout->has_prop) list_prop(layout, pieces);
    if (!layout->has_seat) list_trough(layout, pieces);
    if (layout->seat.height > 0.0)
        pieces[TREB_PIECE_SEAT] = make_timber(1, layout->prop.stock, layout->seat.height);
    list_box(&layout->box, pieces);
    list_arm_and_hangers(layout, pieces);
    pieces[TREB_PIECE_PRONG] = make_round(1, TREB_STOCK_STEEL_ROD, prong->diameter, 0.0,
                                          prong->exposed_length + prong->embedded_length);
    pieces[TREB_PIECE_POUCH] = (treb_piece){
        1, TREB_STOCK_FABRIC, {.depth = sling->pouch_width}, .length = sling->pouch_length};
    pieces[TREB_PIECE_CORD] =
        (treb_piece){2, TREB_STOCK_CORD, .length = sling->cord_length + 2.0 * knot_length};
    pieces[TREB_PIECE_TRIGGER_CORD] =
        (treb_piece){1, TREB_STOCK_CORD, .length = operator_distance + layout->config.long_arm};
    return list;
}
