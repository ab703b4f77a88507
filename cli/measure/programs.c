/* Measures programs in sets. In a set, each library runs the program once, one after another on one
 * CPU, in a seeded order that the next set reverses. Ratios to GCC's are taken within a set. */
#include "cli/measure/programs.h"
#include "bench/counters.h"
#include "cli/base/command.h"
#include "cli/base/progress.h"
#include "cli/measure/linkage.h"
#include "cli/measure/recipe.h"

#include <math.h>
#include <unistd.h>

/* Indexes of a contender's series. The counters follow. */
enum { TIME, RATIO, PEAK, FIRST_COUNTER };

/* One program on one library. */
struct contender {
    const char *backend;
    char *search_path;
    GPtrArray *series;        /* Arrays of double, with a value for each set that gave one. */
    struct counter *counters; /* As the last set left them. */
};

struct contest {
    struct program *program;
    const char *absence;
    GPtrArray *contenders; /* gcc is first. */
    const GPtrArray *counter_names;
    int cpu;
};

static GPtrArray *backends_of(const GPtrArray *subjects)
{
    GPtrArray *backends = g_ptr_array_new();
    g_ptr_array_add(backends, (void *)backend_find("gcc"));
    for (guint index = 0; index < subjects->len; index++) {
        const struct subject *subject = subjects->pdata[index];
        if (subject->backend->source && g_str_equal(subject->path, "lookup") &&
            g_str_equal(subject->link, "shared"))
            g_ptr_array_add(backends, (void *)subject->backend);
    }
    if (backends->len == 1)
        notice("programs run on gcc alone: no chosen back end has a shared lookup path");
    return backends;
}

static GPtrArray *counter_names_of(GPtrArray *chosen)
{
    GPtrArray *names = g_ptr_array_new();
    g_ptr_array_extend(names, chosen, NULL, NULL);
    for (const struct named_counter *named = named_counters; !chosen->len && named->name; named++)
        if (named->usual)
            g_ptr_array_add(names, (void *)named->name);
    return names;
}

static void free_contender(void *memory)
{
    struct contender *contender = memory;
    g_free(contender->search_path);
    g_ptr_array_unref(contender->series);
    g_free(contender->counters);
    g_free(contender);
}

static void add_contender(const struct contest *contest, const struct backend *backend)
{
    struct contender *contender = g_new0(struct contender, 1);
    contender->backend = backend->name;
    if (backend->source && !contest->absence) {
        g_autofree char *library = backend_build_library(backend);
        contender->search_path = linkage_environment(contest->program->executable, library);
    }
    contender->counters = g_new0(struct counter, contest->counter_names->len);
    contender->series = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    while (contender->series->len < FIRST_COUNTER + contest->counter_names->len)
        g_ptr_array_add(contender->series, g_array_new(FALSE, FALSE, sizeof(double)));
    g_ptr_array_add(contest->contenders, contender);
}

static void append(const struct contender *contender, size_t series, double value)
{
    if (!isnan(value))
        g_array_append_val(contender->series->pdata[series], value);
}

static double time_in_set(const struct contender *contender, uint32_t set)
{
    return g_array_index((GArray *)contender->series->pdata[TIME], double, set);
}

/* The first run is the timed one. More follow only if the counters do not fit the PMU together. */
static void take_turn(const struct contest *contest, const struct contender *contender)
{
    const size_t count = contest->counter_names->len;
    struct counter *counters = contender->counters;
    for (size_t index = 0; index < count; index++)
        counters[index] = (struct counter){.name = contest->counter_names->pdata[index]};
    /* We never exec, so these count only in the child that inherits them. */
    const struct counter_target children = {.process = getpid(), .cpu = contest->cpu};
    size_t limit = COUNTER_GROUP_LIMIT;
    for (bool first = true;; first = false) {
        struct counter_group group;
        const bool counting = counter_group_open(&group, counters, count, children, limit);
        if (!counting && !first)
            break;
        const struct usage run =
            program_run(contest->program, contender->search_path, contest->cpu);
        if (counting && !counter_group_close(&group))
            limit = (group.count + 1) / 2;
        program_check(contest->program, &run, contender->backend);
        if (first) {
            append(contender, TIME, run.cpu_milliseconds);
            append(contender, PEAK, run.peak_bytes);
        }
    }
    for (size_t index = 0; index < count; index++) {
        if (counters[index].state == COUNTER_UNKNOWN)
            fail(STATUS_BAD_INPUT, "%s: %s", counters[index].name, counters[index].reason);
        if (counters[index].state == COUNTER_COUNTED)
            append(contender, FIRST_COUNTER + index, (double)counters[index].value);
    }
}

static void run_set(const struct contest *contest, const guint *order, uint32_t set)
{
    const guint count = contest->contenders->len;
    struct contender **contenders = (struct contender **)contest->contenders->pdata;
    for (guint turn = 0; turn < count; turn++)
        take_turn(contest, contenders[order[set % 2 ? count - 1 - turn : turn]]);
    for (guint index = 1; index < count; index++)
        append(contenders[index], RATIO,
               time_in_set(contenders[index], set) / time_in_set(contenders[0], set));
}

static void run_sets(const struct plan *plan, const struct contest *contests, guint contender_count)
{
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)plan->schedule.seed);
    g_assert(contender_count > 0);
    guint *const order = g_new0(guint, contender_count);
    progress_begin("Running programs", (size_t)plan->sets * plan->programs->len);
    for (uint32_t set = 0; set < plan->sets; set++) {
        for (guint index = 0; set % 2 == 0 && index < contender_count; index++) {
            const gint32 other = g_rand_int_range(random, 0, (gint32)index + 1);
            order[index] = order[other];
            order[other] = index;
        }
        for (guint index = 0; index < plan->programs->len; index++) {
            progress_step(contests[index].program->entry.facts.name);
            if (!contests[index].absence)
                run_set(&contests[index], order, set);
        }
    }
    progress_end();
    g_free(order);
}

/* The row's note says why the series is empty, and is dropped if it is not. */
static void add_row(struct results *results, const struct contest *contest,
                    const struct contender *contender, size_t series, struct row row)
{
    const GArray *values = contender->series->pdata[series];
    row.workload = contest->program->entry.facts.name;
    row.backend = contender->backend;
    row.path = "lookup";
    row.note = values->len ? "" : contest->absence ? contest->absence : row.note;
    summarise(results, row, values);
}

static void add_rows(struct results *results, const struct contest *contest,
                     const struct contender *contender)
{
    add_row(results, contest, contender, TIME,
            (struct row){.metric = "cpu_time", .unit = "ms", .source = "clock"});
    if (contender != contest->contenders->pdata[0])
        add_row(results, contest, contender, RATIO,
                (struct row){.metric = "cpu_time_vs_gcc", .unit = "ratio", .source = "clock"});
    add_row(results, contest, contender, PEAK,
            (struct row){.metric = "peak_memory",
                         .unit = "bytes",
                         .source = "kernel",
                         .note = "below what the kernel counts for starting it"});
    for (size_t index = 0; index < contest->counter_names->len; index++)
        add_row(results, contest, contender, FIRST_COUNTER + index,
                (struct row){.metric = contest->counter_names->pdata[index],
                             .unit = "count/run",
                             .source = contender->counters[index].software ? "kernel" : "pmu",
                             .note = contender->counters[index].reason});
}

void programs_measure(struct results *results, const struct plan *plan)
{
    const guint count = plan->programs->len;
    if (!count)
        return;
    g_autoptr(GPtrArray) backends = backends_of(plan->subjects);
    g_autoptr(GPtrArray) counter_names = counter_names_of(plan->counters);
    struct contest *const contests = g_new0(struct contest, count);
    for (guint index = 0; index < count; index++) {
        struct program *program = plan->programs->pdata[index];
        contests[index] = (struct contest){program, program_prepare(program),
                                           g_ptr_array_new_with_free_func(free_contender),
                                           counter_names, plan->schedule.cpu};
        if (contests[index].absence)
            notice("%s", contests[index].absence);
        for (guint backend = 0; backend < backends->len; backend++)
            add_contender(&contests[index], backends->pdata[backend]);
    }
    run_sets(plan, contests, backends->len);

    for (const struct contest *contest = contests; contest < contests + count; contest++) {
        results_add_workload(results, contest->program->entry.facts);
        for (guint backend = 0; backend < backends->len; backend++)
            add_rows(results, contest, contest->contenders->pdata[backend]);
        g_ptr_array_unref(contest->contenders);
    }
    g_free(contests);
}
