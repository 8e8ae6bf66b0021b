// Parses and validates the options of an analysis request.
#pragma once

#include "report/request.h"

/// Ignores the members of `options` that no analysis has. Bare numbers are in `units`.
bool treb_request_parse_options(treb_analysis_request *request, const cJSON *options,
                                treb_unit_system units, treb_problem *problem);
