/* `sendlab run`: measure back ends on workloads. */
#include "cli/base/command.h"
#include "cli/build/choice.h"
#include "cli/build/subjects.h"
#include "cli/commands/run_options.h"
#include "cli/measure/plan.h"

static int run(int argc, char **argv)
{
    int own = 0;
    while (own < argc && !g_str_equal(argv[own], "--"))
        own++;
    if (own + 1 == argc)
        fail_usage("say which program to measure after --");
    struct run_plan plan = plan_read_options(own, argv, NULL);
    plan.command = own < argc ? (const char *const *)argv + own + 1 : NULL;
    if (optind < own)
        fail_usage("'%s' belongs to no option; put commas, not spaces, between names",
                   argv[optind]);
    if (!plan.backend_names->len)
        g_ptr_array_add(plan.backend_names, g_strdup("usual"));
    g_autoptr(GArray) choices = choices_of(plan.backend_names);
    plan_choose_workloads(&plan, "usual");
    plan_choose_subjects(&plan, choices);

    struct results *results = manifest_of(&plan);
    plan_measure(&plan, results);
    conclude_run(results, plan.destination);
    return STATUS_FINE;
}

SENDLAB_COMMAND(
        .name = "run", .summary = "Measure back ends on workloads", .run = run,
        .usage = "[OPTION]... --out DIR [-- PROGRAM ARG...]\n\n"
                 "  --backends A,B   names, .c files, or the groups core, twins, variants, peers\n"
                 "                   and all (core and peers); the floor is in every run.\n"
                 "                   'NAME[P=V]' and './FILE.c[P=V]' set parameters, and\n"
                 "                   NAME/PATH takes one path\n"
                 "  --workloads X,Y  names, families, trace files, .sh recipes, or the groups\n"
                 "                   usual, traces, programs, all, and objc-traces, ruby-traces,\n"
                 "                   python-traces and objc-programs (usual)\n" PLAN_USAGE
                 "  -- PROGRAM ARG...  measure this Objective-C program whole, against gcc\n");
