/* From the command line to a plan. */
#include "cli/measure/plan.h"

#include "cli/base/child.h"
#include "cli/base/command.h"

enum { QUICK_SETS = 6, QUICK_FLOORS = 2, QUICK_ROUNDS = 8 };
enum { MOST_ROUNDS = 10000, MOST_CPU = 65535 };

enum option_code {
    BACKENDS = 256,
    WORKLOADS,
    PATHS,
    VERSUS,
    COUNTERS,
    LINK,
    QUICK,
    EXPLAIN,
    SIMULATE,
    SETS,
    ROUNDS,
    SLICE,
    SEED,
    CPU,
    SHARD,
    OUT,
};

static const struct option common_options[] = {
    {"backends", required_argument, NULL, BACKENDS},
    {"workloads", required_argument, NULL, WORKLOADS},
    {"paths", required_argument, NULL, PATHS},
    {"versus", required_argument, NULL, VERSUS},
    {"counters", required_argument, NULL, COUNTERS},
    {"link", required_argument, NULL, LINK},
    {"quick", no_argument, NULL, QUICK},
    {"explain", no_argument, NULL, EXPLAIN},
    {"simulate", no_argument, NULL, SIMULATE},
    {"sets", required_argument, NULL, SETS},
    {"rounds", required_argument, NULL, ROUNDS},
    {"slice", required_argument, NULL, SLICE},
    {"seed", required_argument, NULL, SEED},
    {"cpu", required_argument, NULL, CPU},
    {"shard", required_argument, NULL, SHARD},
    {"out", required_argument, NULL, OUT},
};

static void require_one_of(const char *what, const char *name, const char *const *known)
{
    if (!g_strv_contains(known, name))
        fail_unknown(what, name, known);
}

static void parse_shard(struct plan *plan, const char *text)
{
    g_auto(GStrv) parts = g_strsplit(text, "/", -1);
    if (g_strv_length(parts) != 2)
        fail_usage("--shard takes I/N, such as 1/4, not '%s'", text);
    plan->shard_count = (uint32_t)parse_integer("N in --shard I/N", parts[1], 1, MOST_SHARDS);
    plan->shard = (uint32_t)parse_integer("I in --shard I/N", parts[0], 1, plan->shard_count);
}

static void take_option(struct plan *plan, enum option_code code, const char *text)
{
    switch (code) {
    case BACKENDS:
        parse_list("--backends", text, plan->backend_names);
        break;
    case WORKLOADS:
        parse_list("--workloads", text, plan->workload_names);
        break;
    case PATHS:
        parse_list("--paths", text, plan->paths);
        break;
    case VERSUS:
        parse_list("--versus", text, plan->versus);
        break;
    case COUNTERS:
        if (!g_str_is_ascii(text))
            fail_usage("--counters takes names of events, not '%s'", text);
        parse_list("--counters", text, plan->counters);
        break;
    case LINK:
        require_one_of("linkage", text, WORDS("shared", "static", "both"));
        plan->link = text;
        break;
    case QUICK:
        plan->quick = true;
        break;
    case EXPLAIN:
        plan->explain = true;
        break;
    case SIMULATE:
        plan->simulate = true;
        break;
    case SETS:
        plan->sets = (uint32_t)parse_integer("--sets", text, 1, MOST_SETS);
        break;
    case ROUNDS:
        plan->schedule.rounds = (uint32_t)parse_integer("--rounds", text, 2, MOST_ROUNDS);
        if (plan->schedule.rounds % 2)
            fail_usage("--rounds must be even, since every other round runs backwards");
        break;
    case SLICE:
        plan->schedule.slice_nanoseconds =
            (uint32_t)(parse_real("--slice", text, 0.01, 1000) * 1e6);
        break;
    case SEED:
        plan->schedule.seed = parse_integer("--seed", text, 0, UINT32_MAX);
        break;
    case CPU:
        plan->schedule.cpu = (int)parse_integer("--cpu", text, 0, MOST_CPU);
        break;
    case SHARD:
        parse_shard(plan, text);
        break;
    case OUT:
        plan->out = text;
        break;
    }
}

static void fill_defaults(struct plan *plan)
{
    struct schedule *schedule = &plan->schedule;
    if (!plan->sets)
        plan->sets = plan->quick ? QUICK_SETS : USUAL_SETS;
    if (!schedule->rounds)
        schedule->rounds = plan->quick ? QUICK_ROUNDS : USUAL_ROUNDS;
    if (!schedule->slice_nanoseconds)
        schedule->slice_nanoseconds = USUAL_SLICE_NANOSECONDS;
    if (schedule->cpu < 0)
        schedule->cpu = best_cpu(workspace_root());
    schedule->counters = plan->counters;
    schedule->floors = plan->quick ? QUICK_FLOORS : USUAL_FLOORS;
    schedule->rest_the_slow = true;
}

struct plan plan_read_options(int argc, char **argv, const struct option *extra,
                              void (*take)(int code, void *context), void *context)
{
    g_autoptr(GArray) options = g_array_new(TRUE, TRUE, sizeof(struct option));
    g_array_append_vals(options, common_options, G_N_ELEMENTS(common_options));
    for (; extra && extra->name; extra++)
        g_array_append_vals(options, extra, 1);

    struct plan plan = {.link = "shared",
                        .backend_names = g_ptr_array_new(),
                        .workload_names = g_ptr_array_new(),
                        .paths = g_ptr_array_new(),
                        .counters = g_ptr_array_new(),
                        .versus = g_ptr_array_new(),
                        .schedule = {.seed = 1, .cpu = -1}};
    for (int code;
         (code = next_option(argc, argv, &g_array_index(options, struct option, 0))) != -1;)
        if (code < BACKENDS)
            take(code, context);
        else
            take_option(&plan, (enum option_code)code, optarg);

    for (guint index = 0; index < plan.paths->len; index++)
        require_one_of("path", plan.paths->pdata[index], WORDS("lookup", "send", "inline"));
    if (!plan.out || !*plan.out)
        fail_usage("--out DIR must say where the results go");
    check_destination(plan.out);
    fill_defaults(&plan);
    return plan;
}
