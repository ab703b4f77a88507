/* `sendlab targets`: the project's own targets, as stored runs meet or miss them. */
#include "cli/base/command.h"
#include "cli/model/folder.h"
#include "cli/report/report.h"

static int run_targets(int argc, char **argv)
{
    read_flags(argc, argv, FLAGS({0}), NULL);
    if (optind == argc)
        fail_usage("give the folder of a run");
    g_autoptr(GPtrArray) runs = g_ptr_array_new();
    for (int index = optind; index < argc; index++) {
        struct results *run = results_read(argv[index]);
        g_ptr_array_add(runs, run);
        const char *cpu = results_text(run, "machine.cpu");
        const char *first = results_text(runs->pdata[0], "machine.cpu");
        if (cpu != first)
            fail(STATUS_BAD_INPUT, "machine.cpu is '%s' in %s and '%s' in %s", first, argv[optind],
                 cpu, argv[index]);
    }
    print_targets(runs);
    return STATUS_FINE;
}

SENDLAB_COMMAND(
        .name = "targets", .summary = "Print sendlab's own targets, as runs meet or miss them",
        .run = run_targets,
        .usage =
            "DIR...\n\n"
            "The best back end is chosen in the first run. A named one is judged by its worst.\n");
