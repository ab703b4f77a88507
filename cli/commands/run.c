/* `sendlab run`: measure back ends on workloads. */
#include "cli/build/choice.h"
#include "cli/commands/run_options.h"

static int run(void)
{
    struct run_plan plan = plan_new();
    for (const char *const *word = command_arguments(); *word && !plan.command; word++)
        plan.command = g_str_equal(*word, "--") ? word + 1 : NULL;
    char **operands =
        plan_read_options(&plan, FLAGS(backends_flag(&plan, "usual"),
                                       workloads_flag(&plan, plan.command ? NULL : "usual")));
    if (plan.command && !*plan.command)
        fail_usage("say which program to measure after --");
    if (g_strv_length(operands) > (plan.command ? g_strv_length((char **)plan.command) : 0))
        fail_usage("'%s' belongs to no option; put commas, not spaces, between names", *operands);
    g_autoptr(GArray) choices = choices_of(plan.backend_names);
    plan_begin(&plan);
    plan_choose_subjects(&plan, choices);
    conclude_run(plan_measure(&plan), plan.destination);
    return STATUS_FINE;
}

SENDLAB_COMMAND(
        .name = "run", .summary = "Measure back ends on workloads", .run = run,
        .operands = "--out DIR [-- PROGRAM ARG...]",
        .details =
            "A PROGRAM is measured whole: against gcc if that can run it, and otherwise against\n"
            "the first subject that can. The floor is in every run.\n"
            "" BACKENDS_HELP WORKLOADS_HELP);
