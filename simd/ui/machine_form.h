// One viewer's entries on the New machine page, and the machine that they describe.
#pragma once

#include "format/design.h"

typedef enum treb_form_field {
    TREB_FORM_KIND,
    TREB_FORM_HINGED,
    TREB_FORM_WHEELED,
    TREB_FORM_LONG_ARM,
    TREB_FORM_SHORT_ARM,
    TREB_FORM_LINK_LENGTH,
    TREB_FORM_SLING_LENGTH,
    TREB_FORM_AXLE_HEIGHT,
    TREB_FORM_PROP_ANGLE,
    TREB_FORM_COCKED_ANGLE,
    TREB_FORM_SEAT_ANGLE,
    TREB_FORM_DROP_HEIGHT,
    TREB_FORM_COUNTERWEIGHT_MASS,
    TREB_FORM_FRAME_MASS,
    TREB_FORM_PROJECTILE,
    TREB_FORM_PROJECTILE_MASS,
    TREB_FORM_PROJECTILE_DIAMETER,
    TREB_FORM_ARM_STOCK,
    TREB_FORM_ARM_SHAPE,
    TREB_FORM_ARM_WIDTH,
    TREB_FORM_ARM_DEPTH,
    TREB_FORM_ARM_WALL_THICKNESS,
    TREB_FORM_ARM_MATERIAL,
    TREB_FORM_ARM_MASS,
    TREB_FORM_AXLE_STOCK,
    TREB_FORM_AXLE_DIAMETER,
    TREB_FORM_HINGE_STOCK,
    TREB_FORM_HINGE_DIAMETER,
    TREB_FORM_AXLE_MATERIAL,
    TREB_FORM_BEARINGS,
    TREB_FORM_COUNTERWEIGHT_SIZE,
    TREB_FORM_AXLE_SPAN,
    TREB_FORM_BASE_LENGTH,
    TREB_FORM_FIELD_COUNT,
} treb_form_field;

/// The key of each field: "kind", or that of a parameter or a catalogue.
extern const char *const treb_form_keys[TREB_FORM_FIELD_COUNT];

typedef struct treb_form_entry {
    char text[31]; ///< As typed or chosen, even if invalid; empty if there is no entry.
    uint8_t units; ///< The treb_unit_system of a bare number in `text`.
    const treb_language *language; ///< In which `text` was typed.
} treb_form_entry;

typedef enum treb_form_scale {
    TREB_FORM_SCALE_OF_ROOM,
    TREB_FORM_SCALE_LARGE,
    TREB_FORM_SCALE_DESK,
} treb_form_scale;

/// Initialize with {0}.
typedef struct treb_machine_form {
    bool edits_present; ///< The entries change the room's machine, and do not start a new one.
    bool marks_missing; ///< The viewer has tried to use an incomplete machine.
    treb_form_scale scale;
    treb_form_entry entries[2][TREB_FORM_FIELD_COUNT]; ///< Indexed by `edits_present`.
} treb_machine_form;

/// The machine of a form.
typedef struct treb_form_draft {
    treb_config entered; ///< With the valid entries. A new machine's missing values are NaN.
    treb_machine_kind kind;
    treb_design design;   ///< Complete if `problem.status` is TREB_OK; a new machine's pin is NaN.
    treb_problem problem; ///< The first invalid entry, the missing ones, or the engine's refusal.
    bool is_incomplete;   ///< `problem` names missing measurements.
} treb_form_draft;

/// Applies the fields `mode`, `scale`, `clear`, and `key` with `text`, of a `new_machine` command.
/// Invalid `text` is stored. Any other error leaves `form` unchanged.
bool treb_form_apply_fields(treb_machine_form *form, const cJSON *fields, treb_unit_system units,
                            treb_problem *problem);

void treb_form_clear_entries(treb_machine_form *form);

/// `present` is the room's config.
treb_form_draft treb_form_make_draft(const treb_machine_form *form, const treb_config *present);

/// Applies the entry of `field`, if there is one, to `config`.
bool treb_form_apply_entry(const treb_machine_form *form, treb_form_field field,
                           treb_config *config, treb_problem *problem);

/// Returns the option of the catalogue `field`: an item's name, "other" or "unknown".
const char *treb_form_get_selection(const treb_machine_form *form, treb_form_field field,
                                    const treb_config *entered);

bool treb_form_shows_field(const treb_machine_form *form, treb_form_field field,
                           const treb_config *entered);

/// Returns the list of fields that treb_form_restore() replays after a reconnection.
cJSON *treb_form_make_restore_steps(const treb_machine_form *form);

/// Ignores the invalid ones of `steps`, and any beyond the number that a form can need.
treb_machine_form treb_form_restore(const cJSON *steps);
