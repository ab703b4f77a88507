/* `sendlab record`: runs a program with a recorder in it, and saves its journal as a trace. */
#include "cli/base/command.h"
#include "cli/measure/recording.h"

static int record(int argc, char **argv)
{
    static const struct option options[] = {{"out", required_argument, NULL, 'o'},
                                            {"origin", required_argument, NULL, 'r'},
                                            {"language", required_argument, NULL, 'l'},
                                            {0}};
    const char *out = NULL, *label = NULL, *language = NULL;
    for (int option; (option = next_leading_option(argc, argv, options)) != -1;)
        *(option == 'o' ? &out : option == 'r' ? &label : &language) = optarg;
    if (!out || optind == argc)
        fail_usage("%s is missing", out ? "the program" : "--out");
    return record_program(argv + optind, out, label, language);
}

SENDLAB_COMMAND(.name = "record", .summary = "Record a program's sends as a trace",
                .usage = "--out FILE [--origin TEXT] [--language NAME] -- PROGRAM ARG...\n\n"
                         "Runs ruby, python3 or a program that uses GCC's Objective-C runtime,\n"
                         "unmodified, and passes on its exit status.\n\n"
                         "  --out FILE        where the trace goes\n"
                         "  --origin TEXT     what the trace says it is (default: the command)\n"
                         "  --language NAME   objc, ruby or python (default: by PROGRAM's name)\n",
                .run = record);
