/* `sendlab gate`: judge the working tree against a revision, or against a committed baseline. */
#include "cli/base/format.h"
#include "cli/build/subjects.h"
#include "cli/commands/run_options.h"
#include "cli/commands/verdict_options.h"
#include "cli/gate/side.h"
#include "cli/model/folder.h"

#include <stdio.h>

/* Many slices of one pass each: an interrupt then spoils few of them, and the median ignores those.
 * A row whose passes are long stops after fewer rounds. */
enum { ROUNDS = 16, SLICE_NANOSECONDS = 80000 };

struct gate_options {
    struct gate_scope scope;
    bool baseline, refresh;
    uint32_t sets;
    struct schedule schedule;
    struct verdict_options verdict;
};

static struct gate_options read_request(void)
{
    struct gate_options request = {
        .scope = {.backends = g_ptr_array_new(), .workloads = g_ptr_array_new()},
        .sets = LEAST_SETS,
        .schedule = {
            .seed = 1, .cpu = NO_CPU, .rounds = ROUNDS, .slice_nanoseconds = SLICE_NANOSECONDS}};
    const struct flag flags[] = {
        {"base=REV", "a commit, or a folder that holds another tree", .text = &request.scope.base},
        {"baseline", "judge exactly against this machine's folder in baselines/",
         .given = &request.baseline},
        {"refresh", "write that folder", .given = &request.refresh},
        {"new=REV", "judge this in place of the working tree", .text = &request.scope.new},
        {"build=COMMAND", "builds your runtime, in a copy of each side",
         .text = &request.scope.build},
        {"only=exact|time", "leave out the other half", .text = &request.scope.only},
        {"backends=BACKENDS", "in place of those in " SETTINGS_FILE,
         .list = request.scope.backends},
        {"workloads=WORKLOADS", "in place of those in " SETTINGS_FILE,
         .list = request.scope.workloads},
        {"sets=N", "process sets before the first look", .whole = &request.sets,
         .least = LEAST_SETS, .most = MOST_SETS},
        {"interleave", "let runs of your own program take short turns",
         .given = &request.schedule.interleaves},
        seed_flag(&request.schedule),
        cpu_flag(&request.schedule),
        {0},
    };
    char **operands = verdict_read_options(&request.verdict, flags);
    operands += *operands && g_str_equal(*operands, "--");
    if (*operands && !g_strv_contains(command_arguments(), "--"))
        fail_usage("'%s' belongs to no option; a program to time comes after --", *operands);
    request.scope.command = *operands ? (const char *const *)operands : NULL;
    if (request.scope.command && g_strcmp0(request.scope.only, "exact") == 0)
        fail_usage("a whole program can only be timed");
    if ((request.scope.base && *request.scope.base) + request.baseline + request.refresh != 1)
        fail_usage("name the base, as in 'make gate BASE=main', or give one of --baseline and "
                   "--refresh");
    if (!request.scope.base && (request.scope.only || request.scope.command ||
                                request.scope.backends->len || request.scope.workloads->len))
        fail_usage("a baseline holds the exact rows of " SETTINGS_FILE ", all of them; --only, "
                   "--backends, --workloads and a program need --base");
    if (!request.scope.base)
        request.scope.only = "exact";
    request.scope.settings_file = request.verdict.thresholds;
    return request;
}

static enum status against_revision(struct gate_options *request, struct side *new,
                                    const struct settings *settings)
{
    struct side base;
    struct schedule *schedule = &request->schedule;
    side_open_base(&request->scope, &base, settings);
    sides_choose(&base, new, schedule->seed);
    side_count(new, schedule->seed, true);
    side_count(&base, schedule->seed, true);
    if (schedule->cpu == NO_CPU)
        schedule->cpu = best_cpu(new->revision.root);
    struct comparison comparison = {.base_name = base.revision.name,
                                    .new_name = new->revision.name,
                                    .base = base.results,
                                    .new = new->results,
                                    .paired =
                                        sides_time(&base, new, schedule, request->sets, settings),
                                    .settings = settings,
                                    .is_gate = true};
    return comparison_conclude(&comparison, &request->verdict);
}

/* A baseline outlives many changes, so no acceptance applies to it. It is refreshed instead. */
static enum status against_baseline(const struct gate_options *request, struct side *new,
                                    const struct settings *settings)
{
    const char *refresh =
        request->scope.project.is_users ? "sendlab gate --refresh" : "make gate-baseline";
    struct comparison comparison = {.base_name = baseline_name(new->revision.root),
                                    .new_name = new->revision.name,
                                    .settings = settings,
                                    .is_gate = true};
    const char *folder = format_text("%s/%s", request->scope.project.folder, comparison.base_name);
    if (!request->refresh && !g_file_test(folder, G_FILE_TEST_EXISTS))
        fail("there is no baseline for this architecture and compiler; '%s' writes %s", refresh,
             folder);
    if (!request->refresh)
        comparison.base = results_read(folder);
    sides_choose(NULL, new, request->schedule.seed);
    side_count(new, request->schedule.seed, false);
    if (request->refresh) {
        baseline_write(new->results, folder);
        printf("Wrote %u rows to %s; commit it.\n", new->results->rows->len, comparison.base_name);
        return STATUS_FINE;
    }
    comparison.new = new->results;
    g_array_set_size(settings->acceptances, 0);
    const enum status status = comparison_conclude(&comparison, &request->verdict);
    if (g_array_index(comparison.judgements, struct judgement, 0).verdict <= VERDICT_NEW)
        notice("if these changes are meant, '%s' records them", refresh);
    return status;
}

static int gate(void)
{
    struct gate_options request = read_request();
    struct side new;
    const struct settings settings = side_open_new(&request.scope, &new);
    return (int)(request.scope.base ? against_revision(&request, &new, &settings)
                                    : against_baseline(&request, &new, &settings));
}

SENDLAB_COMMAND(
        .name = "gate", .summary = "Judge the working tree against a revision", .run = gate,
        .operands = "--base REV [-- PROGRAM ARG...] | --baseline | --refresh",
        .details =
            "Judges the git repository that the current folder is in: sendlab's own back\n"
            "ends in its tree, and your .c files or your runtime in any other. In NAME=PATH,\n"
            "the path is relative to the top of each side. A row in doubt gets more process\n"
            "sets, and more again if it seems slower or is too noisy.\n"
            "" BACKENDS_HELP WORKLOADS_HELP);
