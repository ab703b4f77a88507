/* A worker as an ordinary Google Benchmark program: one iteration is one pass. */
#include "bench/worker/modes.h"

#include "bench/worker/protocol.h"
#include "bench/worker/topology.h"

enum { PASSES_IF_GROWING = 16 };

static struct {
    int64_t seed, layout;
    int cpu;
    char *counters; /* Between commas. */
    char **traces;
} options = {.seed = 1, .cpu = TOPOLOGY_BEST_CPU};

static void attach_counters(struct shim_state *state, struct job *job)
{
    g_auto(GStrv) names = g_strsplit(options.counters, ",", -1);
    json_t *metrics = job_count(job, (const char *const *)names, topology_cpu(0));
    g_autoptr(GString) label = g_string_new("");
    for (size_t index = 0; index < json_array_size(metrics); index++) {
        const char *name = NULL;
        const char *note = NULL;
        json_t *value = NULL;
        json_unpack(json_array_get(metrics, index), "{ss so ss}", "metric", &name, "value", &value,
                    "note", &note);
        if (json_is_number(value))
            shim_set_counter(state, name, json_number_value(value));
        else
            g_string_append_printf(label, "[%s: %s]", name, note);
    }
    shim_set_label(state, label->str);
    json_decref(metrics);
}

static void benchmark(struct shim_state *state, void *context)
{
    struct job *job = context;
    if (!job->created)
        create_placed(job, (uint64_t)options.seed, (uint64_t)options.layout);
    if (job->trial.empty) {
        shim_skip(state, job->trial.empty);
        return;
    }
    job_benchmark(state, job);
    shim_set_sends(state, job->trial.sends);
    if (options.counters)
        attach_counters(state, job);
    fail_if_spoiled(job);
}

static void read_options(int count, char **arguments)
{
    const GOptionEntry entries[] = {
        {"trace", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options.traces,
         "Replay this, in place of the other workloads", "FILE"},
        {"counters", 0, 0, G_OPTION_ARG_FILENAME, &options.counters, "Count these per send", "E,F"},
        {"cpu", 0, 0, G_OPTION_ARG_INT, &options.cpu, "Run on this CPU", "N"},
        {"seed", 0, 0, G_OPTION_ARG_INT64, &options.seed, "Decides what is sent", "N"},
        {"layout", 0, 0, G_OPTION_ARG_INT64, &options.layout, "Decides where code lies", "N"},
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
}

int run_alone(int count, char **arguments)
{
    read_options(count, arguments);
    choose_cpu(options.cpu);
    pin_worker();
    const struct module *module = load_module((uint64_t)options.layout, NULL);
    g_autoptr(GPtrArray) jobs = options.traces ? g_ptr_array_new() : job_list(module);
    for (char **trace = options.traces; trace && *trace; trace++)
        g_ptr_array_add(jobs, job_for_trace(module, *trace));
    for (guint index = 0; index < jobs->len; index++) {
        struct job *job = jobs->pdata[index];
        shim_register(job->name, benchmark, job, job->workload->grows ? PASSES_IF_GROWING : 0);
    }
    if (!shim_run_registered())
        fail(WORKER_BAD_INPUT, "no workload matches; --benchmark_list_tests names them");
    return 0;
}
