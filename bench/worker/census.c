/* Exact counts: over the whole of a workload from cold, and of the sites in a warm pass. */
#include "bench/worker/job.h"

#include <math.h>

uint64_t job_run_whole(struct job *job)
{
    const struct workload *workload = job->workload;
    if (workload->whole) {
        job_check(job, workload->whole(&job->trial));
        return job->trial.sends;
    }
    uint64_t sends = 0;
    for (int pass = 0; pass < (workload->grows ? 1 : JOB_SETTLING_PASSES + 1); pass++) {
        job_pass(job);
        sends += job->trial.sends;
    }
    return sends;
}

const char *why_uncounted(const struct job *job)
{
    if (!job->module->landmark)
        return "the floor looks nothing up";
    return job->trial.threaded ? "depends on how the threads interleave" : NULL;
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

static void add_misses(json_t *metrics, const struct job *job, double misses, double sends)
{
    const size_t first = json_array_size(metrics);
    add_metric(metrics, "misses", misses, "count", "exact", "");
    add_metric(metrics, "miss_ratio", misses / sends, "ratio", "exact", "");
    for (size_t index = first; job->trial.keys_can_move && index < json_array_size(metrics);
         index++)
        json_object_set_new(json_array_get(metrics, index), "movable", json_true());
}

static void add_back_end(json_t *metrics, const struct job *job, uint64_t sends,
                         uint64_t placing_misses)
{
    const struct sendlab_counts counts = job->module->read_counts();
    const uint64_t cells = job->trial.cell_bytes;
    add_metric(metrics, "bytes", (double)(counts.bytes + cells), "bytes", "exact", "");
    add_metric(metrics, "peak_bytes", (double)(counts.peak_bytes + cells), "bytes", "exact", "");
    add_misses(metrics, job, (double)(counts.misses - placing_misses), (double)sends);
    add_count(metrics, "growths", counts.growths);
    add_count(metrics, "flushes", counts.flushes);
    if (job->module->describe()->counted)
        add_probe_counts(metrics, &counts);
}

json_t *job_census(struct job *job)
{
    const uint64_t placing_misses =
        job->trial.placement && job->module->read_counts ? job->module->read_counts().misses : 0;
    tally_begin(job);
    const uint64_t sends = job_run_whole(job);
    json_t *metrics = json_array();
    add_count(metrics, "sends", sends);
    add_metric(metrics, "code_bytes", (double)job->trial.code_bytes, "bytes", "exact", "");
    const char *obstacle = why_uncounted(job);
    if (obstacle && !identity.is_peer)
        add_metric(metrics, "bytes", NAN, "bytes", "exact", obstacle);
    if (obstacle || !job->module->read_counts)
        add_metric(metrics, "misses", NAN, "count", "exact",
                   obstacle ? obstacle : "a peer does not report its misses");
    else
        add_back_end(metrics, job, sends, placing_misses);
    return metrics;
}

json_t *job_patching(struct job *job)
{
    json_t *metrics = json_array();
    if (!job->module->read_patching || why_uncounted(job))
        return metrics;
    job_warm(job);
    const uint64_t unanswered_before = job->module->read_patching().unanswered;
    job_check(job, job->workload->pass(&job->trial));
    const struct sendlab_patch_report report = job->module->read_patching();
    const double sends = (double)(job->trial.sends - job->trial.queries);
#define ADD(name, value) add_patch_metric(metrics, name, (double)(value), sends, "exact")
#define ADD_VERDICT(constant, name)                                                                \
    if (report.verdicts[constant])                                                                 \
        ADD(name, report.verdicts[constant]);
    ADD("patched", report.patched);
    ADD("refused", report.refused);
    SENDLAB_VERDICTS(ADD_VERDICT)
    ADD("unanswered", report.unanswered - unanswered_before);
    ADD("stub_bytes", report.stub_bytes);
    ADD("copied_bytes", report.copied_bytes);
    ADD("nanoseconds", report.nanoseconds);
    return metrics;
}
