/* From the command line to a plan. */
#include "cli/commands/run_options.h"

#include "cli/base/format.h"

enum { QUICK_SETS = 6, QUICK_ROUNDS = 8 };
enum { MOST_ROUNDS = 10000, MOST_PRESSURE = 4096, MOST_SECONDS = 1000000 };
enum { USUAL_PRECISION_PERCENT = 2, USUAL_TIME_LIMIT_SECONDS = 230 };

struct flag backends_flag(const struct run_plan *plan, const char *usual)
{
    return (struct flag){"backends=BACKENDS", "what to measure", .list = plan->backend_names,
                         .usual = usual};
}

struct flag workloads_flag(const struct run_plan *plan, const char *usual)
{
    return (struct flag){"workloads=WORKLOADS", "names, or files: traces, recipes or FILE.c",
                         .list = plan->workload_names, .usual = usual};
}

struct flag paths_flag(const struct run_plan *plan, const char *usual)
{
    return (struct flag){"paths=lookup,send,inline", "only these paths", .list = plan->paths,
                         .usual = usual};
}

struct flag seed_flag(struct schedule *schedule)
{
    return (struct flag){"seed=N", "decides what is sent, in what order and from where",
                         .whole = &schedule->seed, .most = UINT32_MAX};
}

struct flag cpu_flag(struct schedule *schedule)
{
    return (struct flag){"cpu=N", "the CPU to time on, by its OS index", .whole = &schedule->cpu,
                         .most = MOST_CPU};
}

struct flag out_flag(const char **folder)
{
    return (struct flag){"out=DIR", "a new folder, or an earlier run's to replace", .text = folder};
}

static void parse_shard(struct run_plan *plan, const char *text)
{
    g_auto(GStrv) parts = g_strsplit(text, "/", -1);
    if (g_strv_length(parts) != 2)
        fail_usage("--shard takes I/N, such as 1/4, not '%s'", text);
    plan->shard_count = parse_integer("N in --shard I/N", parts[1], 1, MOST_SHARDS);
    plan->shard = parse_integer("I in --shard I/N", parts[0], 1, plan->shard_count);
}

struct run_plan plan_new(void)
{
    return (struct run_plan){.backend_names = g_ptr_array_new(),
                             .workload_names = g_ptr_array_new(),
                             .paths = g_ptr_array_new(),
                             .versus = g_ptr_array_new(),
                             .asked = g_ptr_array_new(),
                             .pressures = g_array_new(FALSE, FALSE, sizeof(uint32_t)),
                             .sets = USUAL_SETS,
                             .precision = USUAL_PRECISION_PERCENT,
                             .time_limit = USUAL_TIME_LIMIT_SECONDS,
                             .schedule = {.seed = 1, .cpu = NO_CPU, .rounds = USUAL_ROUNDS}};
}

char **plan_read_options(struct run_plan *plan, const struct flag *own)
{
    struct schedule *schedule = &plan->schedule;
    GPtrArray *counters = g_ptr_array_new();
    g_autoptr(GPtrArray) pressures = g_ptr_array_new_with_free_func(g_free);
    const char *link = linkage_names[LINK_SHARED], *shard = NULL;
    double slice = USUAL_SLICE_NANOSECONDS / 1e6;
    bool has_aim = false, has_sets = false, has_rounds = false;
    const struct flag flags[] = {
        paths_flag(plan, NULL),
        {"link=shared|static|both", "how the runtime is linked", .text = &link},
        {"versus=BACKENDS", "also give ratios to these, on the same path or on :PATH",
         .list = plan->versus},
        {"counters=COUNTERS", "events to count, by sendlab's names or libpfm4's", .list = counters},
        {"simulate", "also count instructions and cache misses with callgrind",
         .given = &plan->simulate},
        {"stand-in", "without a PMU, simulate the first workload alone", .given = &plan->stand_in},
        {"explain", "also count hits, kinds of miss and probe lengths", .given = &plan->explain},
        {"cold", "also time each whole trace from cold", .given = &plan->cold},
        {"vm-seconds=S", "the CPU time of the run in the trace: say what the choice is worth",
         .real = &plan->vm_seconds, .least = 1e-6, .most = MOST_SECONDS},
        {"pressure=N,M", "also time traces with this much work between sends", .list = pressures},
        {"interleave", "let runs of your own program take short turns",
         .given = &schedule->interleaves},
        {"exact", "take counts and memory only, and time nothing", .given = &plan->exact},
        {"precision=P", "in place of fixed sets, go on until ratios are within P%",
         .given = &has_aim, .real = &plan->precision, .least = 0.01, .most = 100},
        {"time-limit=S", "aim at the precision, but stop after S seconds", .given = &has_aim,
         .real = &plan->time_limit, .least = 0.001, .most = MOST_SECONDS},
        {"resume", "go on from what was measured for DIR, finished or not", .given = &plan->resume},
        {"unchecked", "measure a .c file without testing it first", .given = &plan->unchecked},
        {"quick", format_text("a first look: %d sets of %d rounds", QUICK_SETS, QUICK_ROUNDS),
         .given = &plan->quick},
        {"sets=N", "this many process sets, whatever the precision", .given = &has_sets,
         .whole = &plan->sets, .least = 1, .most = MOST_SETS},
        {"rounds=N", "slices that each worker runs in a set", .given = &has_rounds,
         .whole = &schedule->rounds, .least = 2, .most = MOST_ROUNDS},
        {"slice=MS", "the length of a slice, or one pass if that is longer", .real = &slice,
         .least = 0.01, .most = 1000},
        seed_flag(schedule),
        cpu_flag(schedule),
        {"shard=I/N", "measure only the I-th of N shares of the workloads", .text = &shard},
        out_flag(&plan->out),
        {0},
    };
    char **operands = read_flags(own, flags);

    for (guint index = 0; index < plan->paths->len; index++)
        plan->paths->pdata[index] = (void *)path_parse(plan->paths->pdata[index]);
    FOR_EACH (const char, counter, counters)
        if (!g_str_is_ascii(counter))
            fail_usage("--counters takes names of events, not '%s'", counter);
    FOR_EACH (const char, level, pressures)
        g_array_append_vals(plan->pressures,
                            &(uint32_t){parse_integer("--pressure", level, 0, MOST_PRESSURE)}, 1);
    if (schedule->rounds % 2)
        fail_usage("--rounds must be even, since every other round runs backwards");
    if (shard)
        parse_shard(plan, shard);
    if (plan->vm_seconds > 0 && plan->exact)
        fail_usage("--vm-seconds needs times, and --exact takes none");
    if (plan->vm_seconds > 0 && plan->shard_count > 1)
        fail_usage(
            "--vm-seconds needs a trace's counts and times in one run, which --shard divides");
    plan->cold |= plan->vm_seconds > 0;
    while (!g_str_equal(link, linkage_names[plan->link]))
        plan->link++;
    if (!plan->out || !*plan->out)
        fail_usage("--out DIR must say where the results go");
    if (!has_sets && (plan->quick || has_aim))
        plan->sets = plan->quick ? QUICK_SETS : 0;
    if (!has_rounds && plan->quick)
        schedule->rounds = QUICK_ROUNDS;
    schedule->slice_nanoseconds = (uint32_t)(slice * 1e6);
    schedule->counters = counters;
    return operands;
}
