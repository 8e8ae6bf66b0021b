#include "format/result_json.h"

#include <inttypes.h>

cJSON *treb_make_vec3_json(treb_vec3 vector) {
    return treb_json_make_number_array((const double[]){vector.x, vector.y, vector.z}, 3);
}

cJSON *treb_make_result_json(const treb_result *result) {
    cJSON *object = cJSON_CreateObject();
    treb_json_put(object, "outcome", treb_json_make_string(treb_outcome_name(result->outcome)));
    treb_json_put(object, "hit", treb_json_make_string(treb_get_hit_name(result->hit)));
    for (int i = 0; i < TREB_RESULT_FIELD_COUNT; i++) {
        const treb_result_field *field = &treb_result_fields[i];
        treb_json_put(object, field->key,
                      treb_json_make_number(treb_result_field_get(field, result)));
    }
    const bool has_landed = result->hit != TREB_HIT_NOTHING;
    treb_json_put(object, "impact_point",
                  has_landed ? treb_make_vec3_json(result->impact_point) : cJSON_CreateNull());
    // The hash is a string, because a JSON number cannot hold 64 bits.
    const treb_string hash = treb_format_string("%016" PRIx64, result->hash);
    treb_json_put(object, "hash", treb_json_make_string(hash.text));
    return object;
}

cJSON *treb_make_energy_json(const treb_energy_balance *energy) {
    cJSON *object = cJSON_CreateObject();
    for (treb_energy_term term = 0; term < TREB_ENERGY_TERM_COUNT; term++) {
        treb_json_put(object, treb_get_energy_key(term),
                      treb_json_make_number(energy->joules[term]));
    }
    treb_json_put(object, "total",
                  treb_json_make_number(treb_sum_energy(energy, 0, TREB_ENERGY_TERM_COUNT)));
    return object;
}

cJSON *treb_make_error_json(const char *code, const char *message) {
    cJSON *object = treb_json_make_message("error");
    treb_json_put(object, "code", treb_json_make_string(code));
    treb_json_put(object, "message", treb_json_make_string(message));
    return object;
}

cJSON *treb_make_problem_json(const treb_problem *problem, treb_unit_system units) {
    cJSON *object = treb_make_error_json(treb_get_status_name(problem->status), problem->message);
    treb_json_put(object, "labelled",
                  treb_json_make_string(treb_format_problem(problem, units, true).text));
    int key_count = 0;
    while (key_count < TREB_MAX_KEYS_AT_FAULT && problem->keys[key_count]) {
        key_count++;
    }
    if (key_count > 0) {
        treb_json_put(object, "keys", cJSON_CreateStringArray(problem->keys, key_count));
    }
    if (problem->fix_key) {
        cJSON *fix = cJSON_CreateObject();
        treb_json_put(fix, problem->fix_key, treb_json_make_number(problem->fix_value));
        treb_json_put(object, "fix", fix);
    }
    return object;
}

bool treb_parse_vec3(const cJSON *array, treb_vec3 *vector) {
    double components[3];
    for (int i = 0; i < TREB_COUNT(components); i++) {
        components[i] = cJSON_GetNumberValue(cJSON_GetArrayItem(array, i));
        if (!cJSON_IsArray(array) || !(fabs(components[i]) <= 1e6)) return false;
    }
    *vector = (treb_vec3){components[0], components[1], components[2]};
    return true;
}
