/* The steps that every mode of a worker takes, and how each fails. */
#include "bench/worker/modes.h"

#include "bench/worker/protocol.h"
#include "bench/worker/topology.h"
#include <stdlib.h>
#include <unistd.h>

FILE *replies;

/* Whatever a back end prints must not pass for a reply. */
void take_replies(void)
{
    replies = fdopen(dup(STDOUT_FILENO), "w");
    dup2(STDERR_FILENO, STDOUT_FILENO);
}

void print_json(FILE *stream, json_t *value)
{
    json_dumpf(value, stream, JSON_COMPACT);
    json_decref(value);
    fputc('\n', stream);
    fflush(stream);
}

void fail(int status, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    const char *message = g_strdup_vprintf(format, values);
    va_end(values);
    if (replies)
        print_json(replies,
                   json_pack("{ss si}", "error", g_utf8_make_valid(message, -1), "status", status));
    else
        fprintf(stderr, "%s worker: %s\n", identity.name, message);
    exit(status);
}

void fail_if_spoiled(const struct job *job)
{
    if (job->trial.error && job->module->file)
        fail(WORKER_BAD_INPUT, "the workload %s: %s", job->name, job->trial.error);
    if (job->trial.error)
        fail(WORKER_BAD_INPUT, "%s", job->trial.error);
    if (job->wrong)
        fail(WORKER_WRONG_RESULT, "%s", job->wrong);
}

void choose_cpu(int cpu)
{
    const char *error = topology_load(cpu);
    if (error)
        fail(WORKER_BAD_INPUT, "%s", error);
}

void pin_worker(void)
{
    if (!topology_pin(0))
        fail(WORKER_BAD_INPUT, "cannot stay on CPU %d", topology_cpu(0));
}

bool create_placed(struct job *job, uint64_t seed, uint64_t layout)
{
    job->trial.cpu_count = topology_cpu_count();
    job->trial.place_thread = topology_pin;
    const bool created = job_create(job, seed, layout);
    if (created && !job->trial.sends && !job->workload->start && !job->workload->prepare)
        job->trial.error = "its create must call plan_finish";
    fail_if_spoiled(job);
    return created;
}

struct job *find_job(const struct module *module, const char *name)
{
    g_autoptr(GPtrArray) jobs = job_list(module);
    for (guint index = 0; index < jobs->len; index++) {
        struct job *job = jobs->pdata[index];
        if (g_str_equal(job->name, name))
            return job;
    }
    return job_for_trace(module, name);
}
