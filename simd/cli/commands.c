#include "cli/commands.h"

#include "cli/batch.h"
#include "cli/check_lesson.h"
#include "cli/new_machine.h"
#include "cli/parameters.h"

#include <string.h>

const treb_cli_command treb_cli_commands[] = {
    {"batch", TREB_OPERAND_DESIGN, treb_cli_run_batch,
     TREB_ID("A shot for each row of the CSV file that --designs names")},
    {"new", TREB_OPERAND_MEASUREMENTS, treb_cli_print_new_machine,
     TREB_ID("Derive a machine from measurements alone; with --json, as a design file")},
    {"parameters", TREB_OPERAND_DESIGN, treb_cli_print_parameters,
     TREB_ID("List every parameter; with --json, as a design file")},
    {"link", TREB_OPERAND_DESIGN, treb_cli_print_link,
     TREB_ID("Print a link that holds the whole design")},
    {"check-lesson", TREB_OPERAND_LESSON, treb_cli_check_lesson,
     TREB_ID("Check a lesson or level file, and name the field at fault")},
    {0},
};

const treb_cli_command *treb_cli_find_command(const char *name) {
    for (const treb_cli_command *command = treb_cli_commands; command->name; command++) {
        if (strcmp(name, command->name) == 0) return command;
    }
    return NULL;
}
