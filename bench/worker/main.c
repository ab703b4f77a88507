/* A worker's command line. */
#include "bench/worker/modes.h"

#include "bench/worker/protocol.h"
#include "bench/worker/topology.h"
#include <unistd.h>

/* Google Benchmark takes flags from the environment before main, and they would change a slice. */
static void restart_without_benchmark_variables(char **arguments)
{
    g_auto(GStrv) names = g_listenv();
    bool found = false;
    for (char **name = names; *name; name++)
        if (g_str_has_prefix(*name, "BENCHMARK_")) {
            g_unsetenv(*name);
            found = true;
        }
    if (found && execv("/proc/self/exe", arguments) != 0)
        fail(WORKER_BAD_INPUT, "cannot restart without the BENCHMARK_ variables");
}

static int run_simulated(const char *name, const struct options *options)
{
    struct job *job = find_job(load_module(0, options->workloads), name);
    if (job_create(job, (uint64_t)options->seed, 0))
        job_run_simulated(job);
    fail_if_spoiled(job);
    return 0;
}

int main(int count, char **arguments)
{
    if ((count == 2 || count == 3) && g_str_equal(arguments[1], "--describe"))
        return describe(arguments[2]);
    if (count == 2 && g_str_equal(arguments[1], "--serve")) {
        restart_without_benchmark_variables(arguments);
        return serve();
    }
    if (count >= 5 && g_str_equal(arguments[1], "--weigh"))
        return run_weighed(arguments[3], g_ascii_strtoull(arguments[4], NULL, 10), arguments[5]);

    struct options options = {.seed = 1, .cpu = TOPOLOGY_BEST_CPU};
    char *simulated = NULL;
    const GOptionEntry entries[] = {
        {"trace", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options.traces,
         "Replay this, in place of the other workloads", "FILE"},
        {"counters", 0, 0, G_OPTION_ARG_FILENAME, &options.counters, "Count these per send", "E,F"},
        {"cpu", 0, 0, G_OPTION_ARG_INT, &options.cpu, "Run on this CPU", "N"},
        {"seed", 0, 0, G_OPTION_ARG_INT64, &options.seed, "Decides what is sent", "N"},
        {"layout", 0, 0, G_OPTION_ARG_INT64, &options.layout, "Decides where code lies", "N"},
        {"workloads", 0, G_OPTION_FLAG_HIDDEN, G_OPTION_ARG_FILENAME, &options.workloads, NULL,
         NULL},
        {"simulated", 0, G_OPTION_FLAG_HIDDEN, G_OPTION_ARG_FILENAME, &simulated, NULL, NULL},
        {0},
    };
    g_autoptr(GOptionContext) parser = g_option_context_new("[--benchmark_FLAG=VALUE...]");
    g_option_context_set_description(
        parser, "Google Benchmark's flags work too, such as --benchmark_list_tests,\n"
                "--benchmark_filter=REGEX and --benchmark_format=json.\n");
    g_option_context_add_main_entries(parser, entries, NULL);
    g_option_context_set_ignore_unknown_options(parser, true);
    g_autoptr(GError) error = NULL;
    if (!g_option_context_parse(parser, &count, &arguments, &error))
        fail(WORKER_BAD_INPUT, "%s", error->message);
    shim_initialize(&count, arguments);
    if (count > 1)
        fail(WORKER_BAD_INPUT, "unknown argument '%s'; try --help", arguments[1]);
    return simulated ? run_simulated(simulated, &options) : run_alone(&options);
}
