/* Where each send of a trace was answered, from what it did to a counted build's counts. */
#include "bench/worker/job.h"

#include "bench/worker/protocol.h"

struct step_tally {
    uint64_t counts[WORKER_TALLIES];
};

static const struct module *counted;
static const uint64_t *site_hits;
static struct step_tally so_far;
static GArray *steps; /* Of struct step_tally. */
static uint64_t nil_sends, answered_elsewhere;

static struct step_tally read_tally(void)
{
    const struct sendlab_counts counts = counted->read_counts();
    return (struct step_tally){{[TALLY_HITS] = counts.hits,
                                [TALLY_SITE_HITS] = *site_hits,
                                [TALLY_MISSES] = counts.misses,
                                [TALLY_PROBE_STEPS] = counts.probe_steps}};
}

static void note_send(uint32_t step, bool is_to_nil)
{
    const struct step_tally now = read_tally();
    if (step >= steps->len)
        g_array_set_size(steps, step + 1);
    struct step_tally *tally = &g_array_index(steps, struct step_tally, step);
    for (size_t kind = 0; kind < WORKER_TALLIES; kind++)
        tally->counts[kind] += now.counts[kind] - so_far.counts[kind];
    tally->counts[TALLY_SENDS]++;
    nil_sends += is_to_nil;
    answered_elsewhere += !is_to_nil && now.counts[TALLY_HITS] == so_far.counts[TALLY_HITS] &&
                          now.counts[TALLY_MISSES] == so_far.counts[TALLY_MISSES];
    so_far = now;
}

void tally_begin(struct job *job)
{
    counted = job->module;
    const struct sendlab_description *about = counted->describe ? counted->describe() : NULL;
    for (size_t index = 0; about && index < about->counter_count; index++)
        if (g_str_equal(about->counters[index].name, "site_hits"))
            site_hits = about->counters[index].value;
    if (!site_hits || !job->trial.file)
        return;
    steps = g_array_new(false, true, sizeof(struct step_tally));
    so_far = read_tally();
    job->trial.after_send = note_send;
}

void tally_add_metrics(json_t *metrics)
{
    if (!steps)
        return;
    add_metric(metrics, "nil_sends", (double)nil_sends, "count", "exact", "");
    add_metric(metrics, "answered_elsewhere", (double)answered_elsewhere, "count", "exact", "");
    const struct sendlab_description *about = counted->describe();
    for (size_t index = 0; index < about->counter_count; index++) {
        const struct sendlab_counter *counter = &about->counters[index];
        const bool is_own = counter->value != site_hits;
        g_autofree char *name = g_strconcat(is_own ? WORKER_OWN_COUNTER : "", counter->name, NULL);
        add_metric(metrics, name, (double)*counter->value, "count", "exact",
                   is_own ? counter->summary : "");
    }
}

json_t *tally_by_step(void)
{
    json_t *list = json_array();
    for (guint step = 0; steps && step < steps->len; step++)
        for (size_t kind = 0; kind < WORKER_TALLIES; kind++)
            json_array_append_new(
                list, json_integer(
                          (json_int_t)g_array_index(steps, struct step_tally, step).counts[kind]));
    return list;
}
