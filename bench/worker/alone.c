/* A worker as an ordinary Google Benchmark program: one iteration is one pass. */
#include "bench/worker/modes.h"

#include "bench/worker/protocol.h"
#include "bench/worker/topology.h"

enum { PASSES_IF_GROWING = 16 };

static const struct options *chosen;

static void attach_counters(struct shim_state *state, struct job *job)
{
    g_auto(GStrv) names = g_strsplit(chosen->counters, ",", -1);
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
        create_placed(job, (uint64_t)chosen->seed, (uint64_t)chosen->layout);
    if (job->trial.empty) {
        shim_skip(state, job->trial.empty);
        return;
    }
    job_benchmark(state, job);
    shim_set_sends(state, job->trial.sends);
    if (chosen->counters)
        attach_counters(state, job);
    fail_if_spoiled(job);
}

int run_alone(const struct options *options)
{
    chosen = options;
    choose_cpu(options->cpu);
    pin_worker();
    const struct module *module = load_module((uint64_t)options->layout, options->workloads);
    g_autoptr(GPtrArray) jobs = options->traces ? g_ptr_array_new() : job_list(module);
    for (char **trace = options->traces; trace && *trace; trace++)
        g_ptr_array_add(jobs, job_for_trace(module, *trace));
    for (guint index = 0; index < jobs->len; index++) {
        struct job *job = jobs->pdata[index];
        shim_register(job->name, benchmark, job, job->workload->grows ? PASSES_IF_GROWING : 0);
    }
    if (!shim_run_registered())
        fail(WORKER_BAD_INPUT, "no workload matches; --benchmark_list_tests names them");
    return 0;
}
