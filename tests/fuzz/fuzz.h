// Assertions and input helpers that every fuzzer uses.
#pragma once

#include "engine/error.h"
#include "proto/json.h"

#include <stdint.h>

/// Separates the messages in an input of messages_fuzzer.
#define FUZZ_SEPARATOR "\n--\n"

/// libFuzzer calls this with each input.
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/// Aborts if `condition` is false, so that libFuzzer keeps the input.
void require_true(bool condition, const char *invariant, const char *evidence);

/// Returns a NUL-terminated copy of `data` with no spare capacity, so that ASan detects an
/// overread.
char *copy_to_exact_buffer(const void *data, size_t size);

bool is_utf8(const char *text);

/// Parses `text`, which must be strict JSON in UTF-8, since a browser disconnects otherwise.
cJSON *require_json(const treb_buffer *text);

/// Aborts unless `problem` has an error status and a message.
void require_error_message(const treb_problem *problem);
