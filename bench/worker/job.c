/* Finding workloads, and running their passes. */
#include "bench/worker/job.h"

#include <inttypes.h>

/* A pass as long as this refills the CPU's caches in a small part of its own time. */
enum { SELF_WARMING_NANOSECONDS = 100000000 };
enum { QUIET_PATCHING_SENDS = 2000000, MOST_PATCHING_SENDS = 50000000 };

static struct job *job_new(const struct module *module, const struct workload *workload,
                           const char *name)
{
    struct job *job = g_new(struct job, 1);
    *job = (struct job){.name = name, .module = module, .workload = workload};
    return job;
}

static int by_name(const void *first, const void *second)
{
    return strverscmp((*(struct job *const *)first)->name, (*(struct job *const *)second)->name);
}

GPtrArray *job_list(const struct module *module)
{
    GPtrArray *jobs = g_ptr_array_new();
    for (const struct workload *const *each = module->workloads->first;
         each < module->workloads->end; each++) {
        const struct workload *workload = *each;
        if (!workload->parameter)
            g_ptr_array_add(jobs, job_new(module, workload, workload->family));
        for (size_t index = 0; index < WORKLOAD_MOST_POINTS && workload->points[index]; index++) {
            const uint32_t value = workload->points[index];
            struct job *job =
                job_new(module, workload, g_strdup_printf("%s-%" PRIu32, workload->family, value));
            job->trial.value = value;
            g_ptr_array_add(jobs, job);
        }
    }
    g_ptr_array_sort(jobs, by_name);
    return jobs;
}

struct job *job_for_trace(const struct module *module, const char *file)
{
    struct job *job = job_new(module, module->replay, g_strdup(file));
    job->trial.file = job->name;
    return job;
}

static const char *feature_name(uint32_t features)
{
    if (features & FEATURE_RESOLVER)
        return "method resolver";
    return features & FEATURE_FORWARDING ? "forwarding without a Foundation"
                                         : "API for attaching a category";
}

/* Such a row would be the class cache's under another name. The counted build is only asked about
 * that cache. */
static const char *why_unpatched(const struct module *runtime)
{
    return runtime->read_patching && !runtime->describe()->counted
               ? runtime->read_patching().obstacle
               : NULL;
}

bool job_create(struct job *job, uint64_t seed, uint64_t layout)
{
    struct trial *trial = &job->trial;
    trial->seed = seed;
    trial->layout = layout;
    job->created = true;
    const uint32_t features =
        job->module->features | (job->module->adapter->lacks_resolver ? 0 : FEATURE_RESOLVER);
    const uint32_t lacking = job->workload->needs & ~features;
    const char *const obstacle = why_unpatched(job->module);
    if (obstacle)
        trial->empty = g_strdup_printf("%s cannot patch: %s", identity.name, obstacle);
    else if (lacking)
        trial->empty = g_strdup_printf("%s has no %s", identity.name, feature_name(lacking));
    else
        job->workload->create(trial);
    return !trial->error && !trial->empty;
}

void job_check(struct job *job, uint64_t checksum)
{
    if (job->module->quiesce && !job->trial.threaded)
        job->module->quiesce();
    if (checksum != job->trial.expected && !job->wrong)
        job->wrong = g_strdup_printf("%s reached a wrong method in %s: the checksum is %016" PRIx64
                                     ", not %016" PRIx64,
                                     identity.name, job->name, checksum, job->trial.expected);
}

void job_start(struct job *job)
{
    if (!job->started && job->workload->start)
        job->workload->start(&job->trial);
    job->started = true;
}

void job_prepare(struct job *job)
{
    job_start(job);
    if (job->workload->prepare)
        job->workload->prepare(&job->trial);
}

void job_pass(struct job *job)
{
    job_prepare(job);
    const int64_t start = g_get_monotonic_time();
    job_check(job, job->workload->pass(&job->trial));
    job->pass_nanoseconds = 1000.0 * (double)MAX(g_get_monotonic_time() - start, 1);
}

/* A site is patched once it has made thousands of sends, and most make few in one pass. */
static void settle_patching(struct job *job)
{
    struct sendlab_patch_report (*const read_patching)(void) = job->module->read_patching;
    uint64_t rewrites = 0, quiet_sends = 0;
    for (uint64_t sends = 0; sends < MOST_PATCHING_SENDS && quiet_sends < QUIET_PATCHING_SENDS;
         sends += MAX(job->trial.sends, 1)) {
        job_pass(job);
        const struct sendlab_patch_report report = read_patching();
        quiet_sends = report.rewrites == rewrites ? quiet_sends + job->trial.sends : 0;
        rewrites = report.rewrites;
    }
}

void job_settle(struct job *job)
{
    if (job->module->read_patching && !job->workload->grows && !job->settling_passes)
        settle_patching(job);
    for (; !job->workload->grows && job->settling_passes < JOB_SETTLING_PASSES;
         job->settling_passes++)
        job_pass(job);
}

void job_warm(struct job *job)
{
    job_settle(job);
    job_pass(job);
    job_prepare(job);
}

void job_benchmark(struct shim_state *state, void *context)
{
    struct job *job = context;
    job_settle(job);
    /* Warms the CPU's caches and predictors. What grows must do so alike for every subject. */
    if (job->workload->grows || job->pass_nanoseconds < SELF_WARMING_NANOSECONDS)
        job_pass(job);
    job_prepare(job);
    for (uint64_t passes; (passes = shim_next_batch(state));)
        for (uint64_t pass = 0; pass < passes; pass++) {
            if (pass && job->workload->prepare) {
                shim_pause(state);
                job_prepare(job);
                shim_resume(state);
            }
            job_check(job, job->workload->pass(&job->trial));
        }
}

static void run_clock(void *state, bool is_running)
{
    (is_running ? shim_resume : shim_pause)(state);
}

void job_benchmark_cold(struct shim_state *state, void *context)
{
    struct job *job = context;
    job->started = true;
    job->trial.run_clock = run_clock;
    job->trial.clock = state;
    while (shim_next_batch(state)) {
        shim_pause(state);
        job_check(job, job->workload->whole(&job->trial));
        shim_resume(state);
    }
    job->trial.run_clock = NULL;
}
