// Validation, normalisation and comparison of pupils' nicknames. It needs libutf8proc, so rooms
// reach it through treb_platform, and the WebAssembly build, which has no classes, leaves it out.
#pragma once

#include "engine/error.h"
#include "room/platform.h"

/// Writes `typed` to `nickname` in normal form C, with no zero-width space, and with single spaces
/// between words only. Fails with TREB_ERR_VALUE if it is too long, contains a control character,
/// or has no visible character.
bool treb_nickname_read(const char *typed, char nickname[TREB_NICKNAME_SIZE],
                        treb_problem *problem);

/// Returns a hash that is equal for nicknames that differ only by case, by normal form or by
/// invisible characters.
uint64_t treb_nickname_hash(const char *nickname);
