#include "analysis/build/clearance.h"

#include "engine/config/materials.h"
#include "engine/math/vec3.h"

double treb_get_box_clearance(const treb_machine *machine) {
    const treb_mechanism *mechanism = &machine->model.mechanism;
    const double half_size = machine->config.counterweight_size / 2.0;
    if (machine->config.mechanism == TREB_MECHANISM_FLOATING_ARM) // The box does not turn.
        return mechanism->axle_height - mechanism->short_arm - mechanism->link_length - half_size;

    const bool is_hinged = !treb_is_bolted(&machine->config);
    // A hinged box turns about the hinge, and a bolted one about the axle.
    const double pivot_height = mechanism->axle_height - (is_hinged ? mechanism->short_arm : 0.0);
    const double radius = is_hinged ? mechanism->link_length : mechanism->short_arm;
    return pivot_height - treb_planar_length((treb_vec2){half_size, radius + half_size});
}

double treb_get_frame_clearance(const treb_machine *machine) {
    return (machine->config.axle_span - machine->config.counterweight_size) / 2.0;
}

double treb_get_cocked_fold(const treb_machine *machine) {
    return 1.0 + treb_angle_subtract(machine->start.beam, machine->start.weight).cos;
}

double treb_get_arm_clearance(const treb_machine *machine, double fold, double overhang) {
    const double half_size = machine->config.counterweight_size / 2.0;
    const double half_depth = machine->config.arm_depth / 2.0;
    const double lid_distance = machine->config.link_length - half_size; // From the hinge.
    const double cosine = treb_clamp(fold - 1.0, 0.0, 1.0);
    const double side_gap =
        lid_distance * sqrt(1.0 - cosine * cosine) - half_size * cosine - half_depth;
    const double end_gap = lid_distance - treb_planar_length((treb_vec2){overhang, half_depth});
    return treb_min(side_gap, end_gap);
}
