/* `sendlab record`: runs a program with a recorder in it, and saves its journal as a trace. */
#include "cli/base/options.h"
#include "cli/measure/recording.h"

static int record(void)
{
    const char *out = NULL, *label = NULL, *language = NULL;
    char **program = read_flags(
        FLAGS({"out=FILE", "where the trace goes", .text = &out},
              {"origin=TEXT", "what the trace says it is (the command)", .text = &label},
              {"language=NAME", "objc, ruby or python (by PROGRAM's name)", .text = &language}),
        NULL);
    if (!out || !*program)
        fail_usage("%s is missing", out ? "the program" : "--out");
    return record_program(program, out, label, language);
}

SENDLAB_COMMAND(.name = "record", .summary = "Record a program's sends as a trace", .run = record,
                .takes_program = true, .operands = "--out FILE -- PROGRAM ARG...",
                .details = "Runs ruby, python3 or a program that uses GCC's Objective-C runtime,\n"
                           "unmodified, and passes on its exit status.");
