// The interface that each page of the side panel implements.
#pragma once

#include "report/queue.h"
#include "ui/viewer.h"

/// Bit flags. Every page also depends on the view state and on the room's rules.
enum {
    TREB_PAGE_USES_DESIGN = 1 << 0,
    TREB_PAGE_USES_ROSTER = 1 << 1,
    TREB_PAGE_USES_LOG = 1 << 2,
    TREB_PAGE_RUNS_ANALYSES = 1 << 3,
    TREB_PAGE_SHOWS_PREDICTION = 1 << 4,
    TREB_PAGE_IS_SLOW = 1 << 5, ///< A running build is completed even if the design changes.
    TREB_PAGE_ANALYSES_DESIGN =
        TREB_PAGE_USES_DESIGN | TREB_PAGE_RUNS_ANALYSES | TREB_PAGE_SHOWS_PREDICTION,
};

typedef enum treb_progress_mode {
    TREB_PROGRESS_NONE,
    TREB_PROGRESS_DELAYED, ///< Only if the analyses are slow.
    TREB_PROGRESS_IMMEDIATE,
} treb_progress_mode;

/// One build of a page. It holds no pointer to the room or the viewer, so a worker may use it.
typedef struct treb_page_build {
    const struct treb_page_kind *kind; ///< NULL for a closed side panel.
    treb_role role;
    treb_page page;
    treb_analysis_queue *analyses; ///< Retained; NULL without TREB_PAGE_RUNS_ANALYSES.
    void *payload;                 ///< Owned; `kind->payload_size` bytes, initially zero.
    treb_progress_mode progress_mode;
    treb_buffer decals; ///< The treb_decal records that the page adds to the scene.
    bool is_wide;
    bool is_prepared;        ///< `kind->prepare` has run.
    treb_buffer studies_key; ///< Not empty if `analyses` are the studies of a lesson.
} treb_page_build;

/// Every function but `prepare` may be NULL. ui/pages/page_key.c lists the inputs of shared pages.
typedef struct treb_page_kind {
    const char *name, *label;
    unsigned roles, flags;
    /// On the main thread: adds the first blocks, queues analyses and fills the payload.
    void (*prepare)(treb_page_build *build, const treb_viewer *viewer);
    /// On the worker, after the analyses: adds the remaining blocks.
    void (*compose)(treb_page_build *build);
    size_t payload_size;
    /// On either thread: frees the memory that `payload` points to.
    void (*free_payload)(void *payload);
    /// On the main thread, after `compose`: stores results in `viewer`. For a shared page,
    /// `build->analyses` may be NULL.
    void (*deliver)(const treb_page_build *build, treb_viewer *viewer);
    /// Returns a number that changes with any inputs of the page that `flags` do not cover.
    uint32_t (*get_version)(const treb_viewer *viewer);
} treb_page_kind;
