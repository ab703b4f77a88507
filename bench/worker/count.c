/* Events per send. Only passes are counted: no set-up, and no warming. */
#include "bench/worker/job.h"

#include <math.h>

/* Enough that starting and stopping the counters is lost in the rounding. */
enum { SENDS_TO_COUNT = 200000 };

struct counting {
    struct job *job;
    uint64_t sends; /* The same for every group. */
};

static void count_passes(const struct counter_group *group, void *context)
{
    struct counting *counting = context;
    struct job *job = counting->job;
    job_warm(job);
    counting->sends = 0;
    /* Stopping takes microseconds, so it is done only where the clock would be stopped too. */
    counter_group_start(group);
    do {
        if (counting->sends && job->workload->prepare) {
            counter_group_stop(group);
            job_prepare(job);
            counter_group_start(group);
        }
        job_check(job, job->workload->pass(&job->trial));
        counting->sends += job->trial.sends;
    } while (counting->sends < SENDS_TO_COUNT && !job->workload->grows);
    counter_group_stop(group);
}

json_t *job_count(struct job *job, const char *const *names, int cpu)
{
    size_t count = names ? g_strv_length((char **)names) : 0;
    g_autofree struct counter *counters = counters_choose(names, &count);
    struct counting counting = {.job = job};
    for (size_t index = 0; job->trial.is_cold && index < count; index++)
        counter_give_up(&counters[index], COUNTER_UNAVAILABLE,
                        "a trace is cold only once, and that run is timed", "");
    counters_measure(counters, count, cpu, count_passes, &counting);

    json_t *metrics = json_array();
    for (const struct counter *counter = counters; counter < counters + count; counter++) {
        if (counter->state == COUNTER_UNKNOWN)
            job->trial.error = g_strdup_printf("counter '%s' is %s; see `sendlab list counters`",
                                               counter->name, counter->reason);
        if (counter->state == COUNTER_COUNTED)
            add_metric(metrics, counter->name, (double)counter->value / (double)counting.sends,
                       "count/send", "pmu", counter->software ? "a software event" : "");
        else
            add_metric(metrics, counter->name, NAN, "count/send", "pmu", counter->reason);
    }
    return metrics;
}
