#include "analysis/range_card/row_choice.h"

static const treb_interval trace_extent = {0.9, 1.1}; // Times the distances that a trace serves.

static const double max_margin_effect = 0.04;    // Of a builder's error, relative to the distance.
static const double min_trimmed_fraction = 0.75; // Of the longest throw, for a small trim.
static const double far_ratio = 1.25; // No nearby cliff or misfire explains a greater shortfall.

/// The `branch` of a row with weights.
typedef enum pin_side {
    SIDE_PREFERRED,
    SIDE_OTHER,
    SIDE_NEITHER, ///< A branch that does not end at the longest throw.
    SIDE_COUNT,
} pin_side;

void treb_row_choice_init(treb_row_choice *choice, double distance) {
    *choice = (treb_row_choice){
        .distance = distance, .reach = TREB_REACH_MISFIRE, .nearest_miss = INFINITY};
}

static void assign_branch(treb_row_choice *choice, treb_branch branch, int branch_index,
                          treb_interval trace_ranges) {
    choice->reach = TREB_REACH_OK;
    choice->branch = branch_index;
    treb_branch_find_bracket(branch, choice->distance, choice->bracket);
    treb_branch_make_trace(branch, trace_ranges, &choice->trace);
}

/// Returns NULL if `curve` has no usable sample.
static const treb_range_sample *find_longest_sample(const treb_range_curve *curve) {
    const double beyond_any_range = 1e7; // [m]
    return treb_curve_find_nearest(curve, beyond_any_range);
}

/// Includes the samples that are unusable only for their margin, or for a slack sling.
static double find_max_range(const treb_range_curve *curve) {
    double max_range = 0.0;
    for (int i = 0; i < curve->count; i++) {
        max_range = fmax(max_range, curve->samples[i].range);
    }
    return max_range;
}

static treb_reach find_obstacle_at(const treb_range_curve *curve, double setting) {
    int index = 0;
    while (index + 1 < curve->count && curve->samples[index].setting < setting)
        index++;
    return curve->samples[index].obstacle;
}

/// Sets the obstacle of each of `choices` that has no branch, if `curve` comes nearest to it. If no
/// curve has a usable sample, the obstacle is that at the setting `reference`.
static void record_obstacles(const treb_range_curve *curve, double reference,
                             treb_row_choice *choices, int count) {
    for (treb_row_choice *choice = choices; choice < &choices[count]; choice++) {
        if (choice->reach == TREB_REACH_OK) continue;
        const treb_range_sample *nearest = treb_curve_find_nearest(curve, choice->distance);
        if (!nearest && isinf(choice->nearest_miss))
            choice->reach = find_obstacle_at(curve, reference);
        if (!nearest || fabs(nearest->range - choice->distance) >= choice->nearest_miss) continue;
        choice->nearest_miss = fabs(nearest->range - choice->distance);
        choice->reach = treb_curve_get_obstacle(curve, nearest, choice->distance);
        if (treb_is_misfire_obstacle(choice->reach) &&
            choice->distance > far_ratio * find_max_range(curve))
            choice->reach = TREB_REACH_TOO_FAR;
    }
}

static bool can_assign(const treb_row_choice *choice, treb_branch branch) {
    return choice->reach != TREB_REACH_OK && treb_branch_reaches(branch, choice->distance);
}

/// Returns whether the throw at `distance` is downward, nearly vertical or oversensitive.
static bool is_poor_throw(const treb_adjustment *adjustment, treb_branch branch, double distance) {
    treb_range_sample pair[2];
    treb_branch_find_bracket(branch, distance, pair);
    const double margin = treb_get_setting_margin(adjustment, pair[0].setting);
    return pair[0].launch_angle < 0.0 || pair[0].launch_angle > TREB_MAX_USEFUL_LAUNCH_ANGLE ||
           margin * fabs(pair[1].range - pair[0].range) >
               max_margin_effect * distance * (pair[1].setting - pair[0].setting);
}

/// Returns the best branch for the unassigned `choices`; `first` is NULL if none reaches any.
static treb_branch find_best_branch(const treb_range_curve *curve,
                                    const treb_adjustment *adjustment,
                                    const treb_row_choice *choices, int count) {
    const double reference = adjustment->reference;
    treb_branch best = {0};
    int best_score = 0;
    double best_gap = 0.0;
    for (treb_branch branch = {0}; treb_curve_find_next_branch(curve, &branch);) {
        int score = 0; // One more reached row outweighs any number of poor throws.
        for (int i = 0; i < count; i++) {
            if (can_assign(&choices[i], branch))
                score += count + 1 - is_poor_throw(adjustment, branch, choices[i].distance);
        }
        const double gap =
            fabs(reference - treb_clamp(reference, branch.first->setting, branch.last->setting));
        if (score < best_score || (score == best_score && gap >= best_gap)) continue;
        best = branch;
        best_score = score;
        best_gap = gap;
    }
    return best;
}

void treb_choose_branches(const treb_range_curve *curve, const treb_adjustment *adjustment,
                          treb_row_choice *choices, int count) {
    for (int branch_index = 0;; branch_index++) {
        const treb_branch branch = find_best_branch(curve, adjustment, choices, count);
        if (!branch.first) break;
        const treb_interval trace_ranges = {trace_extent.min * choices[0].distance,
                                            trace_extent.max * choices[count - 1].distance};
        for (int i = 0; i < count; i++) {
            if (can_assign(&choices[i], branch))
                assign_branch(&choices[i], branch, branch_index, trace_ranges);
        }
    }
    record_obstacles(curve, adjustment->reference, choices, count);
}

bool treb_is_lob_side(const treb_range_curve *curve, double reference) {
    const treb_range_sample *longest = find_longest_sample(curve);
    return longest && reference < longest->setting;
}

void treb_offer_weights(const treb_range_curve *curve, const treb_weight_combination *weights,
                        bool prefers_lob, treb_row_choice *choices, int count) {
    const treb_range_sample *longest = find_longest_sample(curve);
    for (treb_branch branch = {0}; treb_curve_find_next_branch(curve, &branch);) {
        pin_side side = SIDE_NEITHER;
        if (branch.first == longest || branch.last == longest)
            side = (branch.last == longest) == prefers_lob ? SIDE_PREFERRED : SIDE_OTHER;
        for (treb_row_choice *choice = choices; choice < &choices[count]; choice++) {
            const bool is_small_trim =
                side != SIDE_NEITHER && choice->distance >= min_trimmed_fraction * longest->range;
            const int rank = (int)side + (is_small_trim ? 0 : SIDE_COUNT);
            const bool is_better = choice->reach != TREB_REACH_OK || rank < choice->rank;
            if (!is_better || !treb_branch_reaches(branch, choice->distance)) continue;
            const treb_interval trace_ranges = {trace_extent.min * choice->distance, INFINITY};
            assign_branch(choice, branch, side, trace_ranges);
            choice->rank = rank;
            choice->weights = weights;
        }
    }
    record_obstacles(curve, 0.0, choices, count);
}
