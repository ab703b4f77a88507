/* `sendlab tune`: search for the fastest cache on some traces, and confirm it. */
#include "cli/analysis/pairing.h"
#include "cli/base/format.h"
#include "cli/base/table.h"
#include "cli/build/choice.h"
#include "cli/commands/run_options.h"
#include "cli/measure/interpreter.h"
#include "cli/measure/search.h"

#include <stdio.h>

static const double MOST_BYTES = 1e15;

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
                     const struct results *results, const GPtrArray *finalists,
                     const struct tried *winner)
{
    const GPtrArray *whole = search->plan->workloads;
    g_autoptr(GPtrArray) front = search_front(search, finalists);
    bool is_unbeaten = true;
    table_headings(table, "llrlrrl", "back end", search->is_for_interpreter ? "kind" : "path",
                   "memory", "front", "x winner", "on the held-out half", "");
    FOR_EACH (const struct tried, tried, finalists) {
        const struct subject_id own = tried->subject->id;
        const struct estimate all = paired_mean(results, whole, own, winner->subject->id, ALL_SETS);
        const struct estimate half =
            paired_mean(results, search->held_out, own, winner->subject->id, ALL_SETS);
        is_unbeaten &= tried == winner || !(all.high < 1 || half.high < 1);
        table_texts(table, own.backend, tried->kind ? tried->kind : own.path->name,
                    format_bytes(tried->bytes), g_ptr_array_find(front, tried, NULL) ? "*" : "",
                    NULL);
        if (tried == winner)
            table_texts(table, "", "", "the winner", NULL);
        else
            table_texts(table, ratio_text(all), ratio_text(half), standing(all, half), NULL);
    }
    return is_unbeaten;
}

static void confirm_and_report(const struct search *search, GPtrArray *finalists)
{
    const struct tried *winner = finalists->pdata[0];
    const struct subject_id best = winner->subject->id;
    struct results *results = confirm_winner(search, finalists);
    struct table *table = table_new(
        "\nOn fresh samples, with 95% intervals; * marks the front of time against memory");
    const bool is_unbeaten = tabulate(table, search, results, finalists, winner);
    json_object_set_new(results->manifest, "tuning",
                        json_pack("{ss ss ss* sb si}", "winner", best.backend, "path",
                                  best.path->name, "kind", winner->kind, "unbeaten", is_unbeaten,
                                  "tried", (int)search->tried->len));
    conclude_run(results, search->plan->destination);
    table_print_brief(table);
    printf("The winner of %u tried is %s on %s%s%s.\n", search->tried->len, best.backend,
           best.path->name, winner->kind ? format_text(", a %s", winner->kind) : "",
           is_unbeaten ? "" : ", but fresh samples did not bear that out");
}

static int tune(void)
{
    struct run_plan plan = plan_new();
    struct search search = {.plan = &plan, .most_bytes = INFINITY};
    const char *user = "compiler";
    bool has_paths = false;
    struct flag paths = paths_flag(&plan, LOOKUP_PATH->name);
    paths.given = &has_paths;
    const struct flag *own = FLAGS(
        workloads_flag(&plan, NULL), backends_flag(&plan, "core,variants"), paths,
        {"for=compiler|interpreter", "what makes the sends; an interpreter has C probes, inline",
         .text = &user},
        {"max-bytes=N", "the most memory for dispatch on any trace", .real = &search.most_bytes,
         .least = 1, .most = MOST_BYTES},
        {.name = "exact"}, {.name = "resume"}, {.name = "shard=I/N"}, {.name = "versus=BACKENDS"});
    for (char **operand = plan_read_options(&plan, own); *operand; operand++)
        parse_list("tune", *operand, plan.backend_names);
    if (plan.link == LINK_BOTH)
        fail_usage("tune does not take --link both");
    if (!plan.workload_names->len)
        fail_usage("--workloads must name the traces to tune for");
    search.is_for_interpreter = g_str_equal(user, "interpreter");
    if (search.is_for_interpreter && !has_paths)
        plan.paths->pdata[0] = (void *)INLINE_PATH;
    FOR_EACH (const struct path, path, plan.paths)
        if (search.is_for_interpreter && path != INLINE_PATH)
            fail_usage("--for interpreter takes the inline path alone; leave out --paths");
    search.confirms_cold = plan.cold;
    plan.cold = false;
    g_autoptr(GArray) choices = choices_of(plan.backend_names);
    bool is_tunable = true;
    for (guint index = choices->len; index-- > 0;) {
        const struct choice *choice = &g_array_index(choices, struct choice, index);
        is_tunable &= choice->backend->source || !choice->is_named;
        if (!choice->backend->source)
            g_array_remove_index(choices, index);
    }
    if (!choices->len || !is_tunable)
        fail("a peer has nothing to tune; name a back end or a .c file");
    plan_begin(&plan);
    g_autoptr(GArray) usable =
        search.is_for_interpreter ? interpreter_choices(choices) : g_array_ref(choices);
    g_autoptr(GPtrArray) finalists = search_run(&search, usable);
    confirm_and_report(&search, finalists);
    return STATUS_FINE;
}

SENDLAB_COMMAND(
        .name = "tune", .summary = "Search back ends and their parameters for the fastest",
        .run = tune, .operands = "[BACKEND.c]... --workloads WORKLOADS --out DIR",
        .details = "Searches your files and --backends on traces. DIR takes the run that confirms\n"
                   "the winner. The search takes half of --time-limit, and that run the rest.\n"
                   "" BACKENDS_HELP WORKLOADS_HELP);
