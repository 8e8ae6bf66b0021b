#include "world/machine/parts.h"

#include "world/machine/arm.h"
#include "world/machine/contacts.h"
#include "world/machine/counterweight.h"
#include "world/machine/frame.h"
#include "world/machine/platforms.h"
#include "world/machine/trigger.h"
#include "world/machine/winch.h"

/// Adds the record that proto/wire.h calls a treb_linkage, if the axle moves. It must be first.
static void add_linkage(const treb_part_builder *builder) {
    const treb_mechanism *mechanism = &builder->machine->model.mechanism;
    if (builder->machine->config.wheeled == 0.0 && !builder->sizes.is_floating) return;
    builder->parts->items[builder->parts->count++] = (treb_part){
        .centre = {(float)mechanism->short_arm, (float)mechanism->link_length,
                   (float)builder->sizes.wheel_radius},
        .extra = builder->sizes.is_floating ? 2.0F : 1.0F,
        .shape = TREB_PART_BOX,
        .tag = TREB_PART_TAG_LINKAGE,
    };
}

void treb_parts_build(const treb_machine *machine, const treb_result *result, treb_parts *parts) {
    treb_parts unsorted = {0};
    const treb_setting setting = treb_get_setting(&machine->config);
    const treb_part_builder builder = {.parts = &unsorted,
                                       .machine = machine,
                                       .sizes = treb_get_part_dimensions(machine),
                                       .body = TREB_BODY_FRAME,
                                       .setting = setting,
                                       .finish = treb_get_finish(setting.construction)};
    const treb_part_builder ground = treb_select_body(&builder, TREB_BODY_GROUND);
    add_linkage(&builder);
    treb_build_frame(&builder);
    treb_build_winch(&builder);
    treb_build_trigger(&builder);
    treb_build_arm(&builder);
    treb_build_counterweight(&builder);
    treb_build_contacts(&builder);
    treb_build_platforms(&ground, result);

    parts->count = 0;
    for (int shape = 0; shape < TREB_PART_SHAPE_COUNT; shape++) {
        const int first_index = parts->count;
        for (int i = 0; i < unsorted.count; i++) {
            if (unsorted.items[i].shape == shape) parts->items[parts->count++] = unsorted.items[i];
        }
        parts->shape_counts[shape] = parts->count - first_index;
    }
}
