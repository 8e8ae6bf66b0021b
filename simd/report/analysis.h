// The descriptor of an analysis, shared by the CLI, the protocol, pages and lessons.
#pragma once

#include "document/plot/plot.h"
#include "engine/job.h"

typedef struct treb_analysis_run treb_analysis_run;
typedef struct treb_analysis_request treb_analysis_request;

typedef struct treb_analysis {
    const char *name;
    const char *description;
    const char *options[8];  ///< The names of the options that a request may have.
    const char *rows_key;    ///< The JSON key of `rows`; NULL to omit `rows` from JSON.
    const char *plots[3];    ///< The plot kinds in the SVG output.
    bool needs_survey;       ///< `plots` also need the series of a survey.
    bool uses_scatter;       ///< If false, scatter is removed from the request's config.
    bool uses_world;         ///< Collides with the scenery, unless the field is flat.
    bool uses_grid;          ///< Each `vary` has a count, and every combination is simulated.
    bool varies_parameters;  ///< Requires `vary`; the request's own config need not be buildable.
    bool has_default_target; ///< Needs neither `target` nor `distance`.
    bool shows_summary;      ///< The text output shows `summary` in place of `rows`.
    bool is_result_only;     ///< The JSON output is the shot's result, without `summary`.

    /// Optional: parses the options that only this analysis has. A bare number is in `units`.
    bool (*parse_options)(treb_analysis_request *request, const cJSON *options,
                          treb_unit_system units, treb_problem *problem);
    /// Optional: called as `run` is queued, to copy what its request borrows into `run->result`.
    void (*copy_inputs)(treb_analysis_run *run);
    bool (*start)(treb_analysis_run *run); ///< On failure, sets `run->problem` and returns false.
    bool (*advance)(treb_analysis_run *run, treb_work_units *budget); ///< Optional; true when done.
    void (*finalize)(treb_analysis_run *run); ///< Fills the tables, or sets `run->problem`.
    /// Optional: returns the design that a finished `run` has produced, for `design` and --save.
    treb_config (*get_design)(const treb_analysis_run *run);
    void (*extend_json)(const treb_analysis_run *run, cJSON *json); ///< Optional.
    void (*describe)(const treb_analysis_run *run, treb_page *page);
    void (*add_series)(const treb_analysis_run *run, const char *label, treb_plot *plot);
    void (*add_plots)(const treb_analysis_run *run, treb_page *page); ///< Replaces `plots`.
    /// If set, the SVG output is a paper document of these blocks, in place of any plots.
    void (*add_document)(const treb_analysis_run *run, treb_page *page);
    const char *document_title; ///< The untranslated heading above `add_document`.
} treb_analysis;
