// Changing bytes at random nearly always breaks JSON, and nearly never turns one valid keyword into
// another. So two mutations in three replace one value or one keyword, and keep the syntax valid.
#include "fuzz/fuzz.h"
#include "fuzz/keywords.h"

#include <string.h>

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t max_size);

enum {
    MAX_KEYWORD_LENGTH = 24
};

typedef struct fuzz_input {
    uint8_t *data;
    size_t size, capacity;
} fuzz_input;

/// Returns the index of the first of `terminators` from `index` that is outside any string, list or
/// object begun since; or that of the end of the line.
static size_t find_terminator(const fuzz_input *input, size_t index, const char *terminators) {
    bool in_string = false;
    for (int depth = 0; index < input->size && input->data[index] != '\n'; index++) {
        const uint8_t byte = input->data[index];
        in_string ^= byte == '"';
        if (in_string) continue;
        if (depth == 0 && strchr(terminators, byte)) break;
        depth += (byte == '[' || byte == '{') - (byte == ']' || byte == '}');
    }
    return index;
}

/// Replaces the bytes from `start` up to `end` with `text`. Returns false if that does not fit.
static bool replace_range(fuzz_input *input, size_t start, size_t end, const char *text) {
    const size_t length = strlen(text);
    const size_t tail_size = input->size - end;
    if (start + length + tail_size > input->capacity) return false;
    memmove(&input->data[start + length], &input->data[end], tail_size);
    memcpy(&input->data[start], text, length); // NOLINT(bugprone-not-null-terminated-result)
    input->size = start + length + tail_size;
    return true;
}

static bool replace_value(fuzz_input *input, treb_random *random) {
    const size_t from = pick_index(random, input->size + 1);
    const uint8_t *colon = memchr(&input->data[from], ':', input->size - from);
    if (!colon) return false;
    const size_t start = (size_t)(colon - input->data) + 1;
    return replace_range(input, start, find_terminator(input, start, ",]}"),
                         pick_boundary_value(random));
}

/// Chooses evenly among the input's quoted keywords, by reservoir sampling.
static bool replace_keyword(fuzz_input *input, treb_random *random) {
    keyword_replacement chosen = {0};
    size_t start = 0;
    size_t end = 0;
    size_t keyword_count = 0;
    for (size_t quote = 0, previous = 0; quote < input->size; quote++) {
        if (input->data[quote] != '"') continue;
        const size_t opening = previous;
        previous = quote;
        if (quote == opening || input->data[opening] != '"' || quote - opening > MAX_KEYWORD_LENGTH)
            continue;
        const treb_string keyword = treb_format_string("%.*s", (int)(quote - opening - 1),
                                                       (const char *)&input->data[opening + 1]);
        const keyword_replacement replacement = pick_replacement(random, keyword.text);
        if (!replacement.json.text[0] || pick_index(random, ++keyword_count) != 0) continue;
        chosen = replacement;
        start = opening;
        end = quote + 1;
    }
    if (chosen.replaces_remainder) end = find_terminator(input, end, "]}");
    return keyword_count > 0 && replace_range(input, start, end, chosen.json.text);
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed) {
    treb_random random = {seed};
    fuzz_input input = {data, size, max_size};
    const size_t choice = pick_index(&random, 3);
    const bool is_mutated = (choice == 0 && replace_value(&input, &random)) ||
                            (choice == 1 && replace_keyword(&input, &random));
    return is_mutated ? input.size : LLVMFuzzerMutate(data, size, max_size);
}
