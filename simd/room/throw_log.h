// The throws that were measured on a room's real machine, and their stored form. Each keeps a whole
// config, so that later changes to the room's design leave it as it was made.
#pragma once

#include "format/throws/throws_file.h"
#include "proto/json.h"

enum {
    TREB_MAX_THROW_COLUMNS = 2
};

/// Initialize with {0}, and release with treb_throw_log_free().
typedef struct treb_throw_log {
    treb_buffer throws;   ///< Of treb_measured_throw.
    treb_buffer previous; ///< `throws` before the last change, if `can_undo`. Not stored.
    bool can_undo;
    int revision; ///< Rises whenever an index may come to mean another throw. Not stored.

    /// The settings that the table shows: parameters or treb_prong_angle_param. NULL is the pin
    /// angle in the first, and none in the second.
    const treb_param *columns[TREB_MAX_THROW_COLUMNS];
    /// The design's value of each column when a throw was last added, if `has_design_values`.
    double design_values[TREB_MAX_THROW_COLUMNS];
    bool has_design_values;
    treb_buffer import_notes; ///< Of treb_message, until the next change. Not stored.
} treb_throw_log;

void treb_throw_log_free(treb_throw_log *log);

static inline int treb_throw_log_count(const treb_throw_log *log) {
    return (int)(log->throws.size / sizeof(treb_measured_throw));
}

static inline const treb_measured_throw *treb_throw_log_get_throws(const treb_throw_log *log) {
    return (const treb_measured_throw *)log->throws.data;
}

/// Returns the setting of column `index`, or NULL.
const treb_param *treb_throw_log_get_column(const treb_throw_log *log, int index);

/// Returns the throw that a new row starts as: `design`, with the last throw's value in each column
/// that the design has not changed since.
treb_measured_throw treb_throw_log_make_next(const treb_throw_log *log, const treb_config *design);

// Each change can be undone. It fails with TREB_ERR_RANGE or _MEMORY, and then changes nothing.

/// Replaces the throw at `index`, or appends one if `index` is the count.
bool treb_throw_log_put(treb_throw_log *log, int index, const treb_measured_throw *measured,
                        const treb_config *design, treb_problem *problem);

bool treb_throw_log_remove(treb_throw_log *log, int index, int count, treb_problem *problem);

/// Gives every throw `value` for `param`.
bool treb_throw_log_set_all(treb_throw_log *log, const treb_param *param, double value,
                            treb_problem *problem);

/// Appends the throws of `file`, except those that an earlier import of it has added, and shows the
/// settings that it varies.
bool treb_throw_log_import(treb_throw_log *log, const treb_throws_file *file,
                           treb_problem *problem);

/// Fails with TREB_ERR_PHASE unless `log->can_undo`.
bool treb_throw_log_undo(treb_throw_log *log, treb_problem *problem);

/// Returns NULL for a log that is as it was initialized.
cJSON *treb_throw_log_encode_json(const treb_throw_log *log);

/// Fills an empty `log` from treb_throw_log_encode_json(). `json` may be NULL.
bool treb_throw_log_decode_json(treb_throw_log *log, const cJSON *json, treb_problem *problem);
