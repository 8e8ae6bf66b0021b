#include "cli/design_notes.h"

#include "format/leftover_text.h"
#include "report/assumptions.h"

#include <stdio.h>

/// Returns the sentence that tells how to fix the leftovers of `kind`; empty if there is no fix.
static treb_message describe_fix(const treb_leftovers *leftovers, treb_leftover_kind kind) {
    if (kind == TREB_LEFTOVER_PIN) return TREB_MESSAGE("`trebuchet best-pin` finds a better one.");
    const treb_config fixed = treb_fix_leftovers(leftovers, kind);
    treb_message assignments = TREB_LIST(" ", " ");
    for (int i = 0; i < TREB_PARAM_COUNT; i++) {
        const treb_param *param = &treb_params[i];
        const double value = treb_param_get(param, &fixed);
        if (value == treb_param_get(param, &leftovers->config)) continue;
        const treb_short_string text = value == TREB_AUTO || param->kind != TREB_PARAM_NUMBER
                                           ? treb_format_param_value(param, value)
                                           : treb_format_setting(value, "");
        treb_message_append(
            &assignments, TREB_TEXT(treb_format_string("--set %s=%s", param->key, text.text).text));
    }
    return treb_message_is_empty(&assignments) ? (treb_message){0}
                                               : TREB_MESSAGE("Fix: {1}", TREB_NESTED(assignments));
}

static void append_line(const char *prefix, treb_message message, treb_unit_system units,
                        treb_buffer *out) {
    if (treb_message_is_empty(&message)) return;
    treb_buffer_printf(out, "%s%s\n", prefix, treb_format_keyed_message(message, units).text);
}

static void append_leftovers(const treb_leftovers *leftovers, const char *prefix,
                             treb_unit_system units, treb_buffer *out) {
    if (!leftovers->has_any) return;
    append_line(prefix,
                TREB_MESSAGE("Warning: some values are left over from another machine. `trebuchet "
                             "new`, or the preset \"new\", leaves none."),
                units, out);
    TREB_FOREACH_LEFTOVER (kind, leftovers) {
        append_line("  - ", treb_describe_leftover(leftovers, kind), units, out);
        append_line("    ", describe_fix(leftovers, kind), units, out);
    }
}

void treb_cli_append_notes(const treb_cli_options *options, treb_buffer *out) {
    const treb_unit_system units = treb_get_local_units(&options->output);
    append_line("\n", treb_describe_bolted_lever(&options->design.config), units, out);
    append_leftovers(&options->output.leftovers, "\n", units, out);
}

void treb_cli_print_remaining_notes(const treb_cli_options *options, bool prints_leftovers) {
    static const char prefix[] = "trebuchet: ";
    const treb_unit_system units = treb_get_local_units(&options->output);
    treb_buffer text = {0};
    append_line(prefix, options->design.import_note, units, &text);
    if (prints_leftovers) append_leftovers(&options->output.leftovers, prefix, units, &text);
    fputs(treb_buffer_get_text(&text), stderr);
    treb_buffer_free(&text);
}
