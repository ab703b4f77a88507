/* Carrying out a plan: the exact figures, then the paired timings, then the rows. */
#include "cli/base/progress.h"
#include "cli/measure/plan.h"
#include "cli/measure/programs.h"

#include <math.h>

/* More subjects than this would hold much memory, and put a slice far from its round's floor. */
enum { MOST_IN_BATCH = 24 };

/* Workers that take turns together. The floor and the peers come first, and are in every batch. */
struct batch {
    GPtrArray *subjects;
    guint baseline_count;
    guint first_reported; /* The baselines' own rows come from the first batch. */
    struct timing *timing;
    json_t *exact; /* For each subject, the protocol's "metrics". */
};

static void free_batch(void *memory)
{
    struct batch *batch = memory;
    g_ptr_array_unref(batch->subjects);
    timing_free(batch->timing);
    json_decref(batch->exact);
    g_free(batch);
}

static GPtrArray *make_batches(const struct plan *plan, struct workload_entry *workload)
{
    g_autoptr(GPtrArray) baselines = g_ptr_array_new();
    g_autoptr(GPtrArray) others = g_ptr_array_new();
    for (guint index = 0; index < plan->subjects->len; index++) {
        struct subject *subject = plan->subjects->pdata[index];
        g_ptr_array_add(subject->backend->source ? others : baselines, subject);
    }
    const guint room = MOST_IN_BATCH - baselines->len;
    const guint count = MAX(1, (others->len + room - 1) / room);
    GPtrArray *batches = g_ptr_array_new_with_free_func(free_batch);
    for (guint number = 0; number < count; number++) {
        struct batch *batch = g_new(struct batch, 1);
        *batch = (struct batch){.subjects = g_ptr_array_copy(baselines, NULL, NULL),
                                .baseline_count = baselines->len,
                                .first_reported = number ? baselines->len : 0,
                                .exact = json_array()};
        for (guint index = number * others->len / count; index < (number + 1) * others->len / count;
             index++)
            g_ptr_array_add(batch->subjects, others->pdata[index]);
        for (guint index = 0; index < batch->subjects->len; index++)
            json_array_append_new(batch->exact, json_array());
        batch->timing = timing_new(batch->subjects, workload, &plan->schedule);
        g_ptr_array_add(batches, batch);
    }
    return batches;
}

/* The counted build has C probes only, so it has no `send` path; `lookup` counts the same. */
static struct subject *counted_twin(const struct subject *subject)
{
    struct subject *twin = g_memdup2(subject, sizeof *subject);
    twin->counted = true;
    twin->link = "shared";
    if (g_str_equal(twin->path, "send"))
        twin->path = "lookup";
    return twin;
}

static void take_exact(struct batch *batch, struct workload_entry *workload, uint64_t seed,
                       const char *op, bool counted)
{
    const guint first = counted ? batch->baseline_count : batch->first_reported;
    g_autoptr(GPtrArray) subjects = g_ptr_array_new_with_free_func(counted ? g_free : NULL);
    for (guint index = first; index < batch->subjects->len; index++) {
        struct subject *subject = batch->subjects->pdata[index];
        g_ptr_array_add(subjects, counted ? counted_twin(subject) : subject);
    }
    if (counted)
        subjects_build(subjects);
    g_autoptr(json_t) answers = measure_exactly(subjects, workload, seed, op);
    for (guint index = 0; index < subjects->len; index++)
        json_array_extend(json_array_get(batch->exact, first + index),
                          json_object_get(json_array_get(answers, index), "metrics"));
}

static struct row with_metric(struct row row, const json_t *metric)
{
    const json_t *value = json_object_get(metric, "value");
    row.metric = json_text(metric, "metric");
    row.value = json_is_number(value) ? json_number_value(value) : (double)NAN;
    row.unit = json_text(metric, "unit");
    row.source = json_text(metric, "source");
    row.note = json_text(metric, "note");
    return row;
}

/* A metric has one row. A value displaces an empty cell: so callgrind's `instructions` stand in
 * where there is no PMU, and where there is one they are `simulated_instructions`. */
static void add_exact_row(struct results *results, struct row row)
{
    struct row *present =
        (struct row *)results_find(results, row.workload, row.backend, row.path, row.metric);
    if (present && isnan(present->value) && (!isnan(row.value) || row.source != present->source)) {
        *present = row;
        return;
    }
    const bool second_source = present && row.source != present->source;
    g_autofree char *metric = g_strconcat(row.source, "_", row.metric, NULL);
    if (second_source)
        row.metric = metric;
    results_add_row(results, row);
}

static void add_counter_rows(struct results *results, struct row row, const json_t *sets)
{
    for (size_t index = 0; index < json_array_size(json_array_get(sets, 0)); index++) {
        g_autoptr(GArray) values = g_array_new(FALSE, FALSE, sizeof(double));
        struct row described = with_metric(row, json_array_get(json_array_get(sets, 0), index));
        for (size_t set = 0; set < json_array_size(sets); set++) {
            const struct row one =
                with_metric(row, json_array_get(json_array_get(sets, set), index));
            if (!isnan(one.value)) {
                g_array_append_val(values, one.value);
                described = one;
            }
        }
        summarise(results, described, values);
    }
}

static void add_time_rows(struct results *results, struct row row, const struct batch *batch,
                          guint index)
{
    const struct subject *subject = batch->subjects->pdata[index];
    const char *empty = timing_empty(batch->timing, index);
    g_autofree char *probe = g_strconcat(subject->probe, *subject->probe ? " probe" : "", NULL);
    g_autoptr(GArray) times = timing_times(batch->timing, index);
    row.metric = "time";
    row.unit = "ns";
    row.source = "clock";
    row.note = empty ? empty : probe;
    summarise(results, row, times);

    for (guint other = 0; other < batch->baseline_count; other++) {
        const struct subject *baseline = batch->subjects->pdata[other];
        g_autofree char *metric = g_strconcat(RATIO_PREFIX, baseline->backend->name, NULL);
        const bool is_floor = baseline->backend->role == ROLE_FLOOR;
        const bool other_link = is_floor && subject->backend->role != ROLE_PEER &&
                                !g_str_equal(baseline->link, subject->link);
        if (other_link || (other == index && !is_floor) ||
            results_find(results, row.workload, row.backend, row.path, metric))
            continue;
        const char *lack = timing_empty(batch->timing, other);
        g_autofree char *excuse = lack ? g_strconcat(baseline->label, ": ", lack, NULL) : NULL;
        g_autoptr(GArray) ratios = timing_ratios(batch->timing, index, other);
        row.metric = metric;
        row.unit = "ratio";
        row.note = empty ? empty : lack ? excuse : probe;
        summarise(results, row, ratios);
    }
}

static void add_rows(struct results *results, const struct plan *plan,
                     const struct workload_entry *workload, const struct batch *batch)
{
    for (guint index = batch->first_reported; index < batch->subjects->len; index++) {
        const struct subject *subject = batch->subjects->pdata[index];
        const struct row row = {.workload = workload->facts.name,
                                .backend = subject->backend->name,
                                .path = plan_path(plan, subject),
                                .low = NAN,
                                .high = NAN};
        const json_t *exact = json_array_get(batch->exact, index);
        add_time_rows(results, row, batch, index);
        add_counter_rows(results, row, timing_counts(batch->timing, index));
        for (size_t place = 0; place < json_array_size(exact); place++)
            add_exact_row(results, with_metric(row, json_array_get(exact, place)));
    }
}

static void count_exactly(const struct plan *plan, const GPtrArray *batches,
                          struct workload_entry *workload)
{
    for (guint index = 0; index < batches->len; index++) {
        struct batch *batch = batches->pdata[index];
        take_exact(batch, workload, plan->schedule.seed, "census", false);
        if (plan->explain && g_str_equal(workload->facts.kind, "trace"))
            take_exact(batch, workload, plan->schedule.seed, "census", true);
        if (plan->simulate)
            take_exact(batch, workload, plan->schedule.seed, "simulate", false);
    }
}

struct results *plan_measure(const struct plan *plan)
{
    const GPtrArray *workloads = plan->workloads;
    g_autoptr(GPtrArray) all = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    progress_begin("Counting", workloads->len);
    for (guint index = 0; index < workloads->len; index++) {
        struct workload_entry *workload = workloads->pdata[index];
        progress_step(workload->facts.name);
        g_ptr_array_add(all, make_batches(plan, workload));
        count_exactly(plan, all->pdata[index], workload);
    }

    progress_begin("Timing", (size_t)plan->sets * workloads->len);
    for (uint32_t set = 0; set < plan->sets; set++) {
        for (guint index = 0; index < workloads->len; index++) {
            const GPtrArray *batches = all->pdata[index];
            progress_step(((const struct workload_entry *)workloads->pdata[index])->facts.name);
            for (guint number = 0; number < batches->len; number++)
                timing_add_set(((struct batch *)batches->pdata[number])->timing);
        }
    }
    progress_end();

    struct results *results = results_new();
    manifest_fill(results, plan);
    for (guint index = 0; index < workloads->len; index++) {
        const GPtrArray *batches = all->pdata[index];
        for (guint number = 0; number < batches->len; number++)
            add_rows(results, plan, workloads->pdata[index], batches->pdata[number]);
    }
    for (guint index = 0; index < plan->baselines->len; index++)
        add_versus_rows(results, g_array_index(plan->baselines, struct baseline, index));
    programs_measure(results, plan);
    if (plan->shard_count <= 1)
        add_derived_rows(results);
    return results;
}
