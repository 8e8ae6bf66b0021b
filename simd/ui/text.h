// Formats a message in place, for a label, a cell or a JSON field.
#pragma once

#include "format/messages.h"

/// TREB_FORMAT(units, id, argument...). The text is valid until the end of the full expression.
#define TREB_FORMAT(units, ...) (treb_format_message(TREB_MESSAGE(__VA_ARGS__), units).text)
