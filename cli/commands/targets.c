/* `sendlab targets`: the project's own targets, as stored runs meet or miss them. */
#include "cli/base/options.h"
#include "cli/model/folder.h"
#include "cli/report/report.h"

static int run_targets(void)
{
    char **operands = read_flags(NULL, NULL);
    if (!*operands)
        fail_usage("give the folder of a run");
    g_autoptr(GPtrArray) runs = g_ptr_array_new();
    for (size_t index = 0; operands[index]; index++) {
        struct results *run = results_read(operands[index]);
        g_ptr_array_add(runs, run);
        const char *cpu = results_text(run, "machine.cpu");
        const char *first = results_text(runs->pdata[0], "machine.cpu");
        if (cpu != first)
            fail("machine.cpu is '%s' in %s and '%s' in %s", first, operands[0], cpu,
                 operands[index]);
    }
    print_targets(runs);
    return STATUS_FINE;
}

SENDLAB_COMMAND(
        .name = "targets", .summary = "Print sendlab's own targets, as runs meet or miss them",
        .run = run_targets, .operands = "DIR...",
        .details =
            "The best back end is chosen in the first run. A named one is judged by its worst.");
