// Every command, with its handler, its fields and the roles that may send it.
#pragma once

#include "session/command_context.h"

/// The properties of a command, as bit flags.
enum {
    TREB_COMMAND_NEEDS_SESSION = 1 << 0,
    TREB_COMMAND_NEEDS_MEMORY = 1 << 1,    ///< Allocates for a playing shot or a large answer.
    TREB_COMMAND_ADDS_RECORD = 1 << 2,     ///< Adds a permanent record to the store.
    TREB_COMMAND_TAKES_OPTIONS = 1 << 3,   ///< Accepts analysis options as fields.
    TREB_COMMAND_SWITCHES_LESSON = 1 << 4, ///< Changes the design without an undo step.
    TREB_COMMAND_ENDS_GUESSING = 1 << 5,   ///< Would discard unranked guesses.
    TREB_COMMAND_IS_PRIVATE = 1 << 6,      ///< Changes nothing that another session is sent.
};

typedef struct treb_command {
    const char *type;
    treb_command_handler *handle;
    unsigned roles;
    unsigned flags;
    const char *fields[17]; ///< Besides `type`, `id` and `expires`.
} treb_command;

extern const treb_command treb_commands[];
extern const int treb_command_count;
