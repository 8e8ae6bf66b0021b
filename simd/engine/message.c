#include "engine/message.h"

#include <stdio.h>
#include <string.h>

// An encoded argument is a header; then its double, if it has one; then its text with a NUL, or the
// used prefix of its nested message.
typedef struct argument_header {
    uint8_t kind, digits;
    uint16_t size; ///< Of the text or the nested message [bytes].
} argument_header;

static size_t get_value_size(treb_argument_kind kind) {
    return kind >= TREB_ARGUMENT_QUANTITY ? sizeof(double) : 0;
}

// NOLINTNEXTLINE(misc-no-recursion): the only recursive call has a text argument.
void treb_message_append(treb_message *message, treb_argument argument) {
    const treb_message *nested = argument.message;
    const treb_short_string excerpt =
        treb_make_excerpt(argument.kind == TREB_ARGUMENT_QUOTED ? argument.text : "");
    const char *text = argument.kind == TREB_ARGUMENT_QUOTED ? excerpt.text : argument.text;
    const size_t value_size = get_value_size(argument.kind);
    const size_t offset = message->size + sizeof(argument_header) + value_size;
    if (offset >= sizeof message->arguments) return;

    const size_t capacity = sizeof message->arguments - offset;
    size_t size = nested ? offsetof(treb_message, arguments) + nested->size : strlen(text) + 1;
    if (nested && size > capacity) { // Formatted text is smaller, and can be truncated.
        treb_message_append(message, TREB_TEXT(treb_expand_message(nested, NULL, NULL).text));
        return;
    }
    if (size > capacity) size = treb_get_prefix_length(text, capacity - 1) + 1;
    const argument_header header = {argument.kind, (uint8_t)argument.digits, (uint16_t)size};
    memcpy(&message->arguments[message->size], &header, sizeof header);
    memcpy(&message->arguments[offset - value_size], &argument.value, value_size);
    memcpy(&message->arguments[offset], nested ? (const void *)nested : text, size);
    if (!nested) message->arguments[offset + size - 1] = '\0';
    message->size = (uint16_t)(offset + size);
}

treb_message treb_make_message(const char *singular_id, const char *id,
                               const treb_argument *arguments) {
    treb_message message = {.id = id, .other_id = singular_id};
    for (; arguments->kind != TREB_ARGUMENT_END; arguments++) {
        treb_message_append(&message, *arguments);
    }
    return message;
}

treb_message treb_join_messages(treb_message first, treb_message second) {
    if (treb_message_is_empty(&first)) return second;
    if (treb_message_is_empty(&second)) return first;
    return TREB_MESSAGE("{1} {2}", TREB_NESTED(first), TREB_NESTED(second));
}

/// Decodes the argument at `index`, from 0, using `*nested` as storage for a nested message.
/// Returns the kind END past the last argument.
static treb_argument get_argument(const treb_message *message, int index, treb_message *nested) {
    for (size_t offset = 0; offset < message->size; index--) {
        argument_header header;
        memcpy(&header, &message->arguments[offset], sizeof header);
        const size_t value_size = get_value_size(header.kind);
        const char *text = &message->arguments[offset + sizeof header + value_size];
        offset += sizeof header + value_size + header.size;
        if (index > 0) continue;

        treb_argument argument = {header.kind, text, 0.0, header.digits, NULL};
        memcpy(&argument.value, text - value_size, value_size);
        if (header.kind == TREB_ARGUMENT_MESSAGE)
            argument.message = memcpy(nested, text, header.size);
        return argument;
    }
    return TREB_ARGUMENT(END, "", 0, 0);
}

/// Removes the context of a TREB_CONTEXT_ID.
static const char *select_english_template(const char *singular_id, const char *id, double count) {
    if (singular_id && count == 1.0) return singular_id;
    return id && strchr(id, '\004') ? strchr(id, '\004') + 1 : id;
}

treb_string treb_format_argument(treb_argument argument) {
    const double value = argument.value + 0.0; // −0 becomes 0.
    const char *unit = argument.kind == TREB_ARGUMENT_RANGE_START ? "" : argument.text;
    switch (argument.kind) {
    case TREB_ARGUMENT_QUOTED:
        return treb_format_string("\"%s\"", argument.text);
    case TREB_ARGUMENT_MEASURE:
        return treb_format_string("%s",
                                  treb_format_english_measure(value, argument.digits, unit).text);
    case TREB_ARGUMENT_LABEL:
        return treb_format_string("%s", select_english_template(NULL, argument.text, 0.0));
    default:
        if (get_value_size(argument.kind) == 0) return treb_format_string("%s", argument.text);
        return treb_format_string(argument.kind == TREB_ARGUMENT_FIXED ? "%.*f%s%s" : "%.*g%s%s",
                                  argument.digits, value, treb_get_unit_separator(unit), unit);
    }
}

typedef struct expansion {
    treb_template_selector *select;
    treb_argument_formatter *format;
    const void *context;
    treb_string string;
    size_t length;
} expansion;

static void append_text(expansion *out, const char *text, size_t length) {
    const size_t capacity = sizeof out->string.text - 1 - out->length;
    if (length > capacity) length = treb_get_prefix_length(text, capacity);
    memcpy(&out->string.text[out->length], text, length);
    out->length += length;
}

static void append_message(expansion *out, const treb_message *message);

// NOLINTBEGIN(misc-no-recursion): the size of a message bounds the depth of its nesting.
static void append_argument(expansion *out, treb_argument argument) {
    if (argument.message) {
        append_message(out, argument.message);
        return;
    }
    const treb_string string =
        out->format ? out->format(out->context, argument) : treb_format_argument(argument);
    append_text(out, string.text, strlen(string.text));
}

static void append_list(expansion *out, const treb_message *list) {
    treb_message nested;
    for (int i = 0; get_argument(list, i, &nested).kind != TREB_ARGUMENT_END; i++) {
        const bool is_last = get_argument(list, i + 1, &nested).kind == TREB_ARGUMENT_END;
        const char *separator = out->select(NULL, is_last ? list->other_id : list->id, 0.0);
        if (i > 0) append_text(out, separator, strlen(separator));
        append_argument(out, get_argument(list, i, &nested));
    }
}

static void append_message(expansion *out, const treb_message *message) {
    if (message->is_list) {
        append_list(out, message);
        return;
    }
    treb_message nested;
    const double count = message->other_id ? get_argument(message, 0, &nested).value : 0.0;
    for (const char *next = out->select(message->other_id, message->id, count); next && *next;) {
        const char *closing_brace = *next == '{' ? strchr(next, '}') : NULL;
        size_t length = closing_brace ? (size_t)(closing_brace + 1 - next) : 0;
        if (length == 3 && next[1] >= '1' && next[1] <= '9') {
            append_argument(out, get_argument(message, next[1] - '1', &nested));
        } else if (length > 3 && next[1] == '@') {
            append_argument(out,
                            TREB_KEY(treb_format_string("%.*s", (int)length - 3, &next[2]).text));
        } else {
            length = 1 + strcspn(&next[1], "{");
            append_text(out, next, length);
        }
        next += length;
    }
}
// NOLINTEND(misc-no-recursion)

treb_string treb_expand_message_with(const treb_message *message, treb_template_selector *select,
                                     treb_argument_formatter *format, const void *context) {
    expansion out = {.select = select, .format = format, .context = context};
    append_message(&out, message);
    return out.string;
}

treb_string treb_expand_message(const treb_message *message, treb_argument_formatter *format,
                                const void *context) {
    return treb_expand_message_with(message, select_english_template, format, context);
}
