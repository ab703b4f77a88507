/* Exact counts and memory, over the whole of a workload from cold. */
#include "bench/worker/job.h"

#include <malloc.h>
#include <math.h>

static double heap_bytes(void)
{
    const struct mallinfo2 heap = mallinfo2();
    return (double)(heap.uordblks + heap.hblkhd);
}

struct whole_run {
    uint64_t sends;
    double heap_growth;
};

static struct whole_run run_whole(struct job *job)
{
    const struct workload *workload = job->workload;
    struct whole_run census = {.heap_growth = -heap_bytes()};
    if (workload->whole) {
        job_check(job, workload->whole(&job->trial));
        census.sends = job->trial.sends;
    } else {
        job_start(job);
        for (int pass = 0; pass < (workload->grows ? 1 : JOB_SETTLING_PASSES + 1); pass++) {
            /* The classes that a pass is given are no more dispatch data than those of `create`. */
            census.heap_growth += heap_bytes();
            job_prepare(job);
            census.heap_growth -= heap_bytes();
            job_check(job, workload->pass(&job->trial));
            census.sends += job->trial.sends;
        }
    }
    census.heap_growth += heap_bytes();
    return census;
}

static void add_count(json_t *metrics, const char *name, uint64_t count)
{
    add_metric(metrics, name, (double)count, "count", "exact", "");
}

static void add_probe_counts(json_t *metrics, const struct sendlab_counts *counts)
{
    add_count(metrics, "hits", counts->hits);
    tally_add_metrics(metrics);
    add_count(metrics, "cold_misses", counts->cold_misses);
    add_count(metrics, "conflict_misses", counts->conflict_misses);
    add_count(metrics, "invalidation_misses", counts->invalidation_misses);
    add_count(metrics, "uncacheable_misses", counts->uncacheable_misses);
    add_count(metrics, "probe_steps", counts->probe_steps);
    for (int length = 0; length < SENDLAB_PROBE_LENGTHS; length++) {
        g_autofree char *name = g_strdup_printf("probe_length_%d", length);
        add_count(metrics, name, counts->probe_lengths[length]);
    }
}

static void add_patching(json_t *metrics, const struct job *job, uint64_t sends)
{
    const struct sendlab_patch_report report = job->module->read_patching();
#define ADD(name, value) add_patch_metric(metrics, name, (double)(value), (double)sends, "exact")
#define ADD_VERDICT(constant, name)                                                                \
    if (report.verdicts[constant])                                                                 \
        ADD(name, report.verdicts[constant]);
    ADD("patched", report.patched);
    ADD("refused", report.refused);
    SENDLAB_VERDICTS(ADD_VERDICT)
    ADD("unanswered", report.unanswered);
    ADD("stub_bytes", report.stub_bytes);
    ADD("copied_bytes", report.copied_bytes);
    ADD("nanoseconds", report.nanoseconds);
}

static void add_back_end(json_t *metrics, const struct job *job, uint64_t sends)
{
    const struct sendlab_counts counts = job->module->read_counts();
    const uint64_t cells = job->trial.cell_bytes;
    add_metric(metrics, "bytes", (double)(counts.bytes + cells), "bytes", "exact", "");
    add_metric(metrics, "peak_bytes", (double)(counts.peak_bytes + cells), "bytes", "exact", "");
    add_count(metrics, "misses", counts.misses);
    add_metric(metrics, "miss_ratio", (double)counts.misses / (double)sends, "ratio", "exact", "");
    add_count(metrics, "growths", counts.growths);
    add_count(metrics, "flushes", counts.flushes);
    if (job->module->describe()->counted)
        add_probe_counts(metrics, &counts);
    else if (job->module->read_patching)
        add_patching(metrics, job, sends - job->trial.queries);
}

static void add_empty(json_t *metrics, const char *reason)
{
    add_metric(metrics, "bytes", NAN, "bytes", "exact", reason);
    add_metric(metrics, "misses", NAN, "count", "exact", reason);
}

json_t *job_census(struct job *job)
{
    tally_begin(job);
    const struct whole_run census = run_whole(job);
    json_t *metrics = json_array();
    add_count(metrics, "sends", census.sends);
    add_metric(metrics, "code_bytes", (double)job->trial.code_bytes, "bytes", "exact", "");
    if (!job->module->landmark) {
        add_empty(metrics, "the floor looks nothing up");
    } else if (job->trial.threaded) {
        add_empty(metrics, "depends on how the threads interleave");
    } else if (job->module->read_counts) {
        add_back_end(metrics, job, census.sends);
    } else {
        add_metric(metrics, "bytes", census.heap_growth, "bytes", "exact", "heap growth");
        add_metric(metrics, "misses", NAN, "count", "exact", "a peer does not report its misses");
    }
    return metrics;
}
