/* `sendlab tune`: search for the fastest cache on some traces, and confirm it. */
#include "cli/analysis/pairing.h"
#include "cli/base/format.h"
#include "cli/base/output.h"
#include "cli/base/table.h"
#include "cli/build/choice.h"
#include "cli/build/subjects.h"
#include "cli/build/trace_argument.h"
#include "cli/commands/run_options.h"
#include "cli/measure/search.h"
#include "recording/format/trace.h"

#include <stdio.h>

static const double MOST_BYTES = 1e15;

static GPtrArray *halves_of(const GPtrArray *workloads, enum trace_part part, const char *suffix)
{
    GPtrArray *halves = g_ptr_array_new();
    const char *folder = stage_folder(NULL);
    FOR_EACH (const struct workload_entry, whole, workloads) {
        if (!is_trace(whole->facts))
            fail(STATUS_BAD_INPUT, "tune needs traces, and %s is none; 'sendlab record' makes one",
                 whole->facts.name);
        struct workload_entry *half = g_memdup2(whole, sizeof *whole);
        half->facts.name = half->facts.family = format_text("%s-%s", whole->facts.name, suffix);
        half->facts.summary = format_text("The %s half of %s", suffix, whole->facts.name);
        half->facts.hash = "";
        half->argument = format_text("%s/%u.trace", folder, halves->len);
        GError *error = NULL;
        struct trace *trace = trace_from_argument(whole->argument);
        struct trace *kept = trace_filter(trace, part, &error);
        if (!kept)
            fail(STATUS_BAD_INPUT, "cannot halve %s: %s", whole->facts.name, error->message);
        trace_save(kept, TRACE_BINARY, half->argument);
        trace_free(kept);
        trace_free(trace);
        g_ptr_array_add(halves, half);
    }
    return halves;
}

static const char *ratio_text(struct estimate ratio)
{
    return isnan(ratio.low) ? format_text("%.3f", ratio.value)
                            : format_text("%.3f [%.3f, %.3f]", ratio.value, ratio.low, ratio.high);
}

static const char *standing(struct estimate whole, struct estimate held_out)
{
    if (isnan(whole.low + held_out.low))
        return "too few sets to tell";
    if (whole.high < 1 || held_out.high < 1)
        return whole.low > 1 || held_out.low > 1 ? "mixed" : "FASTER than the winner";
    return whole.low > 1 || held_out.low > 1 ? "slower" : "cannot be told from the winner";
}

/* Returns whether no finalist beat the winner. */
static bool tabulate(struct table *table, const struct search *search,
                     const struct results *results, GPtrArray *finalists, const GPtrArray *held_out)
{
    const struct candidate *winner = finalists->pdata[0];
    const GPtrArray *whole = search->plan->workloads;
    FOR_EACH (struct candidate, candidate, finalists)
        candidate->time =
            paired_mean(results, whole, candidate->subject->id, search->course.floor->id, ALL_SETS)
                .value;
    sort_by_time(finalists);
    g_autoptr(GPtrArray) front = search_front(search, finalists);
    bool is_unbeaten = true;
    table_headings(table, "llrlrrl", "back end", "path", "memory", "front", "x winner",
                   "on the held-out half", "");
    FOR_EACH (const struct candidate, candidate, finalists) {
        const struct subject_id id = candidate->subject->id;
        const struct estimate all = paired_mean(results, whole, id, winner->subject->id, ALL_SETS);
        const struct estimate half =
            paired_mean(results, held_out, id, winner->subject->id, ALL_SETS);
        is_unbeaten &= candidate == winner || !(all.high < 1 || half.high < 1);
        table_texts(table, id.backend, id.path->name, format_bytes(candidate->bytes),
                    g_ptr_array_find(front, candidate, NULL) ? "*" : "", NULL);
        if (candidate == winner)
            table_texts(table, "", "", "the winner", NULL);
        else
            table_texts(table, ratio_text(all), ratio_text(half), standing(all, half), NULL);
    }
    return is_unbeaten;
}

/* The finalists run afresh, with other layouts, on the whole traces and on their other halves. */
static void confirm(const struct search *search, GPtrArray *finalists, const GPtrArray *held_out)
{
    const struct subject *winner = ((const struct candidate *)finalists->pdata[0])->subject;
    struct run_plan plan = *search->plan;
    plan.schedule.seed++;
    plan.has_no_means = true;
    plan.workloads = g_ptr_array_copy(plan.workloads, NULL, NULL);
    g_ptr_array_extend(plan.workloads, (GPtrArray *)held_out, NULL, NULL);
    plan.subjects = g_ptr_array_new();
    add_once(plan.subjects, search->course.floor);
    FOR_EACH (const struct candidate, candidate, finalists)
        add_once(plan.subjects, candidate->subject);
    add_once(plan.versus, format_text("%s:%s", winner->id.backend, winner->id.path->name));
    fprintf(stderr, "Confirming %s\n", winner->id.backend);
    struct results *results = manifest_of(&plan);
    plan_measure(&plan, results);

    g_autoptr(table_t) table = table_new(
        "\nOn fresh samples, with 95% intervals; * marks the front of time against memory");
    const bool is_unbeaten = tabulate(table, search, results, finalists, held_out);
    json_object_set_new(results->manifest, "tuning",
                        json_pack("{ss ss sb si}", "winner", winner->id.backend, "path",
                                  winner->id.path->name, "unbeaten", is_unbeaten, "tried",
                                  (int)search->candidates->len));
    conclude_run(results, plan.destination);
    table_print_brief(table);
    printf("The winner of %u tried is %s on %s%s.\n", search->candidates->len, winner->id.backend,
           winner->id.path->name, is_unbeaten ? "" : ", but fresh samples did not bear that out");
}

static int tune(void)
{
    struct search search = {.most_bytes = INFINITY, .candidates = g_ptr_array_new()};
    struct run_plan plan = plan_new();
    const struct flag *own = FLAGS(
        workloads_flag(&plan, NULL), backends_flag(&plan, "core,variants"),
        paths_flag(&plan, LOOKUP_PATH->name),
        {"max-bytes=N", "the most memory for dispatch on any trace", .real = &search.most_bytes,
         .least = 1, .most = MOST_BYTES},
        {.name = "exact"}, {.name = "resume"}, {.name = "shard=I/N"}, {.name = "versus=BACKENDS"});
    for (char **operand = plan_read_options(&plan, own); *operand; operand++)
        parse_list("tune", *operand, plan.backend_names);
    if (plan.link == LINK_BOTH)
        fail_usage("tune does not take --link both");
    if (!plan.workload_names->len)
        fail_usage("--workloads must name the traces to tune for");
    g_autoptr(GArray) choices = choices_of(plan.backend_names);
    bool is_tunable = true;
    for (guint index = choices->len; index-- > 0;) {
        const struct choice *choice = &g_array_index(choices, struct choice, index);
        is_tunable &= choice->backend->source || !choice->is_named;
        if (!choice->backend->source)
            g_array_remove_index(choices, index);
    }
    if (!choices->len || !is_tunable)
        fail(STATUS_BAD_INPUT, "a peer has nothing to tune; name a back end or a .c file");
    plan_begin(&plan);
    search.plan = &plan;
    search.course.workloads = halves_of(plan.workloads, TRACE_ODD_EIGHTHS, "searched");
    g_autoptr(GPtrArray) held_out = halves_of(plan.workloads, TRACE_EVEN_EIGHTHS, "held-out");
    search.course.schedule = plan.schedule;
    search.course.schedule.counters = NULL;

    g_autoptr(GPtrArray) finalists = search_run(&search, choices);
    g_autoptr(GPtrArray) front = search_front(&search, search.candidates);
    FOR_EACH (const struct candidate, candidate, front)
        add_once(finalists, candidate);
    confirm(&search, finalists, held_out);
    return STATUS_FINE;
}

SENDLAB_COMMAND(
        .name = "tune", .summary = "Search back ends and their parameters for the fastest",
        .run = tune, .operands = "[BACKEND.c]... --workloads WORKLOADS --out DIR",
        .details = "Searches your files and --backends on traces. DIR takes the run that confirms\n"
                   "the winner.\n"
                   "" BACKENDS_HELP WORKLOADS_HELP);
