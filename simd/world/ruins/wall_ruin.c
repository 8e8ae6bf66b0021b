#include "world/ruins/wall_ruin.h"

#include "engine/text.h"
#include "world/ruins/battlements.h"
#include "world/scenery/layout.h"

enum {
    FIRST_COURSE = 4,
    COURSE_COUNT = 11,
    PARAPET_SEGMENT_COUNT = 10,
    HOARDING_PLANK_COUNT = 24,
};

// One block of the masonry texture, and the wall [m].
static const double block_length = 2.25;
static const double course_height = 1.125;
static const double thickness = 6.0;
static const double facing_depth = 0.4;
static const double parapet_half_length = 12.27; // To a gap between merlons.
static const double hoarding_delay = 3.5;        // [s]
static const treb_vec3 outward = {-1, 0, 0};

/// The ends of the gap in each course, in blocks from the start of the wall. The joints of odd
/// courses are offset by half a block.
static const struct {
    double start, end;
} gaps[COURSE_COUNT] = {{11, 14}, {10.5, 14.5}, {10, 14}, {9.5, 14.5}, {9, 15}, {9.5, 15.5},
                        {9, 16},  {8.5, 15.5},  {8, 16},  {7.5, 16.5}, {7, 17}};

static const treb_heap heap = {{TREB_WALL_X + 1.0, 0.0, TREB_BREACH_Z + 0.5}, 11.0, 12.0, 5.0, 1.3};

static double get_floor_height(double x, double z, bool is_heaped) {
    const bool is_on_stump = x > TREB_WALL_X && x < TREB_WALL_X + thickness;
    return treb_max(treb_get_heap_height(&heap, x, z, is_heaped),
                    is_on_stump ? FIRST_COURSE * course_height - 0.9 : 0.0);
}

/// Returns the part of `front` between the heights `min_y` and `max_y`, and from `start` to `end`
/// along the wall [m].
static treb_face crop_wall(const treb_face *front, double start, double end, double min_y,
                           double max_y) {
    const treb_vec3 min = treb_get_face_position(front, 0.0, 0.0);
    const treb_vec3 size = treb_sub(treb_get_face_position(front, 1.0, 1.0), min);
    return treb_crop_face(
        front, (treb_face_point){start / size.z, treb_max((min_y - min.y) / size.y, 0.0)},
        (treb_face_point){treb_min(end / size.z, 1.0), treb_min((max_y - min.y) / size.y, 1.0)});
}

/// Returns the collapse of the last piece. The wall gives way at its foot, and upper pieces follow.
static treb_motion plan_slump(const treb_piece_builder *builder, const treb_ruin_piece *piece) {
    const treb_vec3 centre = treb_get_piece_centre(piece);
    const double offset = centre.z - TREB_BREACH_Z;
    const double height = centre.y - FIRST_COURSE * course_height;
    const bool is_rear = centre.x > TREB_WALL_X + thickness / 2.0;
    const bool is_inward = is_rear && treb_sample_jitter(builder, 7, 0.0, 1.0) < 0.5;
    const double overshoot = treb_sample_jitter(builder, 8, 0.0, 1.0);
    // No piece rests across the wall's face, where the hoarding stands.
    const double rest_x = is_inward ? TREB_WALL_X + 2.5 + 5.0 * overshoot
                                    : TREB_WALL_X - 2.0 - (5.0 + 0.5 * height) * overshoot;
    const treb_vec3 travel = {rest_x - centre.x, 0.0, (is_rear ? -0.55 : -0.15) * offset};
    const double delay = 0.03 * height + 0.05 * fabs(offset) + (is_rear ? 0.25 : 0.0) +
                         treb_sample_jitter(builder, 9, 0.0, 0.12);
    return treb_plan_fall(builder, (treb_fall){travel, treb_length(travel), 1.2, .delay = delay});
}

static void add_block_pieces(treb_piece_builder *builder, const treb_face *face, bool is_top) {
    const treb_surface broken = is_top ? TREB_WHITE_STONE : TREB_BROKEN_STONE;
    treb_add_slab(builder->mesh, face, (treb_slab){facing_depth, broken, TREB_BROKEN_STONE});
    treb_ruin_piece *facing = treb_finish_facing(
        builder, (treb_facing){outward, .reach = 3.4, .min_strength = 4e4, .max_strength = 1.1e5,
                               .min_distance = 3.5, .max_distance = 8.0, .spread = 2.0});
    facing->collapse = plan_slump(builder, facing);

    const double depth = (thickness - facing_depth) / 2.0;
    const treb_face back = treb_inset_face(face, thickness, TREB_WHITE_STONE);
    const treb_face fronts[] = {
        treb_inset_face(face, facing_depth, treb_vary_surface(builder, 0, TREB_CORE_STONE)),
        treb_flip_face(&back)};
    for (int i = 0; i < 2; i++) {
        if (is_top) { // The walkway has no gaps.
            treb_add_slab(builder->mesh, &fronts[i], (treb_slab){depth, broken, broken});
        } else {
            treb_add_broken_stone(builder, &fronts[i],
                                  depth * treb_sample_jitter(builder, 1, 0.5, 0.9));
        }
        treb_ruin_piece *block = treb_finish_piece(builder, TREB_RUIN_FRAGMENT);
        block->collapse = plan_slump(builder, block);
    }
}

static void add_remains(treb_piece_builder *builder, treb_face face, treb_surface sides) {
    treb_add_slab(builder->mesh, &face, (treb_slab){thickness, sides, TREB_WHITE_STONE});
    treb_finish_piece(builder, TREB_RUIN_FRAGMENT);
}

static void add_courses(treb_piece_builder *builder, const treb_face *front) {
    for (int i = COURSE_COUNT - 1; i >= 0; i--) {
        const double min_y = (FIRST_COURSE + i) * course_height;
        const double max_y = min_y + course_height;
        const double start = gaps[i].start * block_length;
        const double end = gaps[i].end * block_length;
        const bool is_top = i == COURSE_COUNT - 1;
        for (int block = 0; block < (int)(gaps[i].end - gaps[i].start); block++) {
            const treb_face face = crop_wall(front, start + block * block_length,
                                             start + (block + 1) * block_length, min_y, max_y);
            add_block_pieces(builder, &face, is_top);
        }
        const treb_surface sides =
            is_top ? TREB_WHITE_STONE : treb_vary_surface(builder, 0, TREB_CORE_STONE);
        add_remains(builder, crop_wall(front, 0.0, start, min_y, max_y), sides);
        add_remains(builder, crop_wall(front, end, INFINITY, min_y, max_y), sides);
    }
    add_remains(builder, crop_wall(front, 0.0, INFINITY, -1.0, FIRST_COURSE * course_height),
                TREB_CORE_STONE);
}

/// Splits the block `element`, which runs the length of the wall, at the breach.
static void add_parapet(treb_piece_builder *builder, const treb_element *element) {
    const treb_face front = treb_get_element_face(builder->mesh, element, 0);
    const treb_face back = treb_get_element_face(builder->mesh, element, 2);
    const treb_vec3 start = treb_get_face_position(&front, 0.0, 0.0);
    const double length = treb_get_face_position(&front, 1.0, 0.0).z - start.z;
    const treb_surface surface = front.corners[3].surface;
    const treb_slab slab = {treb_get_face_position(&back, 0.0, 0.0).x - start.x, surface, surface};
    const double pitch = 2.0 * parapet_half_length / PARAPET_SEGMENT_COUNT;
    for (int i = -1; i <= PARAPET_SEGMENT_COUNT; i++) {
        const double from = (TREB_BREACH_Z - parapet_half_length + i * pitch - start.z) / length;
        const bool is_last = i == PARAPET_SEGMENT_COUNT;
        const treb_face face =
            treb_crop_face(&front, (treb_face_point){i < 0 ? 0.0 : from, 0.0},
                           (treb_face_point){is_last ? 1.0 : from + pitch / length, 1.0});
        treb_add_slab(builder->mesh, &face, slab);
        treb_ruin_piece *piece = treb_finish_piece(builder, TREB_RUIN_FRAGMENT);
        if (i >= 0 && !is_last) piece->collapse = plan_slump(builder, piece);
    }
}

static treb_vec3 make_point(double x, double y, double z) {
    return (treb_vec3){TREB_WALL_X + x, y, TREB_BREACH_Z + z};
}

/// Adds one bay of the hoarding: planks on both faces, on the walkway and around the parapet.
static void add_hoarding_bay(treb_piece_builder *builder, double z, double width) {
    static const struct {
        double from_x, from_y, to_x, to_y;
    } planks[] = {{0.12, 4.0, 0.12, 14.8},   {-0.05, 14.5, -0.7, 15.8}, {-0.7, 15.7, -0.7, 17.4},
                  {-0.7, 17.38, 0.9, 17.38}, {0.88, 17.4, 0.88, 16.4},  {0.9, 16.46, 6.0, 16.46},
                  {5.92, 16.5, 5.92, 4.0}};
    for (int i = 0; i < TREB_COUNT(planks); i++) {
        const treb_vec3 from = make_point(planks[i].from_x, planks[i].from_y, z);
        const treb_vec3 to = make_point(planks[i].to_x, planks[i].to_y, z);
        const treb_vec3 normal = treb_normalize((treb_vec3){from.y - to.y, to.x - from.x, 0.0});
        treb_add_beam(builder->mesh,
                      (treb_beam){from, to, normal, 0.86 * width,
                                  .surface = treb_vary_surface(builder, i, TREB_PALE_TIMBER)});
    }
}

static void add_hoarding(treb_piece_builder *builder) {
    const double pitch = 2.0 * parapet_half_length / HOARDING_PLANK_COUNT;
    for (int i = 0; i < HOARDING_PLANK_COUNT; i++) {
        const double z = (i + 0.5) * pitch - parapet_half_length;
        add_hoarding_bay(builder, z, pitch);
        treb_finish_hoarding(builder, hoarding_delay + 0.055 * (parapet_half_length - fabs(z)));
    }
    for (int i = 0; i < 3; i++) {
        const double y = 6.6 + 3.7 * i;
        const double half_length = 6.4 + 2.0 * i;
        treb_add_beam(builder->mesh, (treb_beam){make_point(-0.2, y, 0.6 - half_length),
                                                 make_point(-0.2, y, 0.6 + half_length), outward,
                                                 0.6, 0.3, TREB_DARK_TIMBER});
        treb_finish_hoarding(builder, hoarding_delay + 0.7 + 0.08 * i);
    }
    for (int side = -1; side <= 1; side += 2) {
        treb_add_beam(builder->mesh, (treb_beam){make_point(-0.3, 4.2, 0.6 + 0.5 * side),
                                                 make_point(-0.3, 14.2, 0.6 + 7.5 * side), outward,
                                                 0.6, 0.3, TREB_TIMBER});
        treb_finish_hoarding(builder, hoarding_delay + 1.0);
    }
}

void treb_build_wall_ruin(treb_piece_builder *builder) {
    const treb_face front = treb_get_element_face(
        builder->mesh, treb_find_next_element(builder, TREB_ROLE_BODY, NULL), 0);
    const treb_bounds collapse_bounds = {make_point(-10.0, 0.0, -parapet_half_length),
                                         make_point(10.0, 30.0, parapet_half_length)};
    builder->get_floor_height = get_floor_height;
    treb_add_battlement_pieces(builder, &collapse_bounds, hoarding_delay + 0.9);
    TREB_FOREACH_ELEMENT (element, builder, TREB_ROLE_PARAPET) {
        add_parapet(builder, element);
    }
    add_hoarding(builder);
    add_courses(builder, &front);
    treb_add_heap(builder, &heap, 0.6);
}
