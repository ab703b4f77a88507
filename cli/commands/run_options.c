/* From the command line to a plan. */
#include "cli/commands/run_options.h"

#include "cli/base/command.h"
#include "cli/build/subjects.h"
#include "cli/build/workspace.h"
#include "cli/model/folder.h"

enum { QUICK_SETS = 6, QUICK_ROUNDS = 8 };
enum { MOST_ROUNDS = 10000, MOST_PRESSURE = 4096, MOST_SECONDS = 1000000 };
enum { USUAL_PRECISION_PERCENT = 2, USUAL_TIME_LIMIT_SECONDS = 230 };

static enum linkage parse_linkage(const char *text)
{
    for (enum linkage link = 0; linkage_names[link]; link++)
        if (g_str_equal(text, linkage_names[link]))
            return link;
    fail_unknown("linkage", text, linkage_names);
}

static void parse_shard(struct run_plan *plan, const char *text)
{
    g_auto(GStrv) parts = g_strsplit(text, "/", -1);
    if (g_strv_length(parts) != 2)
        fail_usage("--shard takes I/N, such as 1/4, not '%s'", text);
    plan->shard_count = (uint32_t)parse_integer("N in --shard I/N", parts[1], 1, MOST_SHARDS);
    plan->shard = (uint32_t)parse_integer("I in --shard I/N", parts[0], 1, plan->shard_count);
}

struct run_plan plan_read_options(int argc, char **argv, const struct flag *own)
{
    struct run_plan plan = {.backend_names = g_ptr_array_new(),
                            .workload_names = g_ptr_array_new(),
                            .paths = g_ptr_array_new(),
                            .versus = g_ptr_array_new(),
                            .asked = g_ptr_array_new(),
                            .schedule = {.seed = 1, .cpu = NO_CPU}};
    struct schedule *schedule = &plan.schedule;
    GPtrArray *counters = g_ptr_array_new();
    g_autoptr(GPtrArray) pressures = g_ptr_array_new_with_free_func(g_free);
    const char *link = linkage_names[LINK_SHARED], *shard = NULL, *out = NULL;
    double slice = USUAL_SLICE_NANOSECONDS / 1e6;
    const struct flag flags[] = {
        {"backends", .list = plan.backend_names},
        {"workloads", .list = plan.workload_names},
        {"paths", .list = plan.paths},
        {"versus", .list = plan.versus},
        {"counters", .list = counters},
        {"link", .text = &link},
        {"quick", .given = &plan.quick},
        {"explain", .given = &plan.explain},
        {"simulate", .given = &plan.simulate},
        {"cold", .given = &plan.cold},
        {"pressure", .list = pressures},
        {"interleave", .given = &schedule->interleaves},
        {"exact", .given = &plan.exact},
        {"resume", .given = &plan.resume},
        {"unchecked", .given = &plan.unchecked},
        {"precision", .real = &plan.precision, .least = 0.01, .most = 100},
        {"time-limit", .real = &plan.time_limit, .least = 0.001, .most = MOST_SECONDS},
        {"sets", .whole = &plan.sets, .least = 1, .most = MOST_SETS},
        {"rounds", .whole = &schedule->rounds, .least = 2, .most = MOST_ROUNDS},
        {"slice", .real = &slice, .least = 0.01, .most = 1000},
        {"seed", .whole = &schedule->seed, .most = UINT32_MAX},
        {"cpu", .whole = &schedule->cpu, .most = MOST_CPU},
        {"shard", .text = &shard},
        {"out", .text = &out},
        {0},
    };
    read_flags(argc, argv, flags, own);

    for (guint index = 0; index < plan.paths->len; index++)
        plan.paths->pdata[index] = (void *)path_parse(plan.paths->pdata[index]);
    for (guint index = 0; index < counters->len; index++)
        if (!g_str_is_ascii(counters->pdata[index]))
            fail_usage("--counters takes names of events, not '%s'",
                       (char *)counters->pdata[index]);
    plan.pressures = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    FOR_EACH (const char, level, pressures)
        g_array_append_vals(
            plan.pressures,
            &(uint32_t){(uint32_t)parse_integer("--pressure", level, 0, MOST_PRESSURE)}, 1);
    if (schedule->rounds % 2)
        fail_usage("--rounds must be even, since every other round runs backwards");
    if (shard)
        parse_shard(&plan, shard);
    plan.link = parse_linkage(link);
    if (!out || !*out)
        fail_usage("--out DIR must say where the results go");
    plan.destination = destination_claim(out);

    if (!plan.sets && (plan.quick || !(plan.precision > 0 || plan.time_limit > 0)))
        plan.sets = plan.quick ? QUICK_SETS : USUAL_SETS;
    plan.precision = plan.precision > 0 ? plan.precision : USUAL_PRECISION_PERCENT;
    plan.time_limit = plan.time_limit > 0 ? plan.time_limit : USUAL_TIME_LIMIT_SECONDS;
    schedule->rounds = schedule->rounds ? schedule->rounds
                       : plan.quick     ? QUICK_ROUNDS
                                        : USUAL_ROUNDS;
    schedule->slice_nanoseconds = (uint32_t)(slice * 1e6);
    schedule->cpu = schedule->cpu == NO_CPU ? best_cpu(workspace_root()) : schedule->cpu;
    schedule->counters = counters;
    return plan;
}
