#include "daemon/transport/response.h"

#include "format/result_json.h"

treb_http_response treb_make_error_response(int status, const char *code, const char *message) {
    treb_http_response response = {.status = status, .content_type = "application/json"};
    treb_json_write(treb_make_error_json(code, message), &response.body);
    return response;
}

int treb_get_http_status(treb_status status) {
    static const int statuses[] = {
        [TREB_OK] = 200,
        [TREB_ERR_MALFORMED] = 400,
        [TREB_ERR_UNKNOWN_COMMAND] = 400,
        [TREB_ERR_UNKNOWN_CALLER] = 401,
        [TREB_ERR_LOCKED] = 403,
        [TREB_ERR_FORBIDDEN] = 403,
        [TREB_ERR_NO_CLASS] = 404,
        [TREB_ERR_PHASE] = 409,
        [TREB_ERR_TOO_MANY] = 429,
        [TREB_ERR_STORE] = 500,
        [TREB_ERR_FULL] = 503,
        [TREB_ERR_MEMORY] = 503,
    };
    return (int)status < TREB_COUNT(statuses) && statuses[status] ? statuses[status] : 422;
}

treb_http_response treb_make_problem_response(const treb_problem *problem) {
    return treb_make_error_response(treb_get_http_status(problem->status),
                                    treb_get_status_name(problem->status), problem->message);
}

treb_http_response treb_make_not_found_response(void) {
    return treb_make_error_response(404, "not_found", "There is nothing at that address.");
}
