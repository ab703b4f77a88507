/* `sendlab gate`: judge the working tree against a revision, or against a committed baseline. */
#include "cli/base/child.h"
#include "cli/base/format.h"
#include "cli/build/subjects.h"
#include "cli/build/workspace.h"
#include "cli/gate/side.h"
#include "cli/model/folder.h"

#include <stdio.h>

/* Many slices of one pass each: an interrupt then spoils few of them, and the median ignores those.
 * A row whose passes are long stops after fewer rounds. */
enum { ROUNDS = 16, SLICE_NANOSECONDS = 80000 };

struct gate_options {
    const char *base, *new, *only;
    bool baseline, refresh;
    GPtrArray *backends, *workloads;
    uint32_t sets;
    struct schedule schedule;
    struct verdict_options verdict;
    struct project project;
};

static struct gate_options read_request(int argc, char **argv)
{
    struct gate_options request = {
        .backends = g_ptr_array_new(),
        .workloads = g_ptr_array_new(),
        .sets = LEAST_SETS,
        .schedule = {
            .seed = 1, .cpu = NO_CPU, .rounds = ROUNDS, .slice_nanoseconds = SLICE_NANOSECONDS}};
    const struct flag flags[] = {
        {"base", .text = &request.base},
        {"baseline", .given = &request.baseline},
        {"refresh", .given = &request.refresh},
        {"new", .text = &request.new},
        {"only", .text = &request.only},
        {"backends", .list = request.backends},
        {"workloads", .list = request.workloads},
        {"sets", .whole = &request.sets, .least = LEAST_SETS, .most = MOST_SETS},
        {"seed", .whole = &request.schedule.seed, .most = UINT32_MAX},
        {"cpu", .whole = &request.schedule.cpu, .most = MOST_CPU},
        {0},
    };
    request.verdict = verdict_read_options(argc, argv, flags);
    if (optind < argc)
        fail_usage("'%s' belongs to no option", argv[optind]);
    if ((request.base && *request.base) + request.baseline + request.refresh != 1)
        fail_usage("name the base, as in 'make gate BASE=main', or give one of --baseline and "
                   "--refresh");
    if (request.only && !g_strv_contains(WORDS("exact", "time"), request.only))
        fail_unknown("half of the gate", request.only, WORDS("exact", "time"));
    if (!request.base && (request.only || request.backends->len || request.workloads->len))
        fail_usage("a baseline holds the exact rows of " SETTINGS_FILE ", all of them; --only, "
                   "--backends and --workloads need --base");
    if (!request.base)
        request.only = "exact";
    return request;
}

/* Two folders that hold sendlab's tree say what is meant, wherever the gate is run. */
static struct project project_of(const struct gate_options *request)
{
    const bool is_named = request->base && request->new &&is_sendlab_tree(request->base) &&
                          is_sendlab_tree(request->new);
    return is_named ? (struct project){tree_root(), false} : project_here();
}

static void narrow(GArray *selections, const struct gate_options *request, enum method method,
                   GPtrArray *usual)
{
    const bool skipped = request->only && g_str_equal(request->only, "time") != (method == BY_TIME);
    if (skipped || request->workloads->len)
        g_array_set_size(selections, 0);
    for (guint index = 0; !skipped && index < request->workloads->len; index++) {
        const struct selection selection = {request->workloads->pdata[index], usual};
        g_array_append_val(selections, selection);
    }
    for (guint index = 0; request->backends->len && index < selections->len; index++)
        g_array_index(selections, struct selection, index).subjects = request->backends;
}

static enum status against_revision(struct gate_options *request, const struct settings *settings)
{
    struct side base = {.role = "base", .revision = revision_open(request->project, request->base)};
    struct side new = {.role = "new", .revision = revision_open(request->project, request->new)};
    struct schedule *schedule = &request->schedule;
    if (base.revision.is_users && base.revision.files == request->project.folder && !request->new)
        fail(STATUS_BAD_INPUT, "the base is the working tree itself");
    require_backends(settings, &base.revision, &new.revision);
    side_choose(&new, settings, schedule->seed);
    side_choose(&base, settings, schedule->seed);
    json_object_set_new(base.results->manifest, "accepted",
                        acceptances_in(format_text("%s/" SETTINGS_FILE, base.revision.files)));
    side_count(&new, schedule->seed, true);
    side_count(&base, schedule->seed, true);
    if (schedule->cpu == NO_CPU)
        schedule->cpu = best_cpu(new.revision.root);
    struct comparison comparison = {.base_name = base.revision.name,
                                    .new_name = new.revision.name,
                                    .base = base.results,
                                    .new = new.results,
                                    .paired = sides_time(&base, &new, schedule, request->sets,
                                                         settings->thresholds[TIME_PERCENT]),
                                    .settings = settings};
    return comparison_conclude(&comparison, &request->verdict);
}

static enum status against_baseline(const struct gate_options *request,
                                    const struct settings *settings)
{
    struct side new = {.role = "new", .revision = revision_open(request->project, request->new)};
    struct comparison comparison = {.base_name = baseline_name(new.revision.root),
                                    .new_name = new.revision.name,
                                    .settings = settings};
    const char *folder = format_text("%s/%s", request->project.folder, comparison.base_name);
    if (!request->refresh && request->project.is_users && !g_file_test(folder, G_FILE_TEST_EXISTS))
        fail(STATUS_BAD_INPUT, "there is no %s; 'sendlab gate --refresh' writes it", folder);
    if (!request->refresh && !g_file_test(folder, G_FILE_TEST_EXISTS)) {
        printf("Skipped: there is no baseline for this architecture and compiler. 'make "
               "gate-baseline' writes %s.\n",
               comparison.base_name);
        return STATUS_FINE;
    }
    if (!request->refresh)
        comparison.base = results_read(folder);
    require_backends(settings, &new.revision, &new.revision);
    side_choose(&new, settings, request->schedule.seed);
    side_count(&new, request->schedule.seed, false);
    if (request->refresh) {
        baseline_write(&new, settings, folder);
        printf("Wrote %u rows to %s; commit it.\n", new.results->rows->len, comparison.base_name);
        return STATUS_FINE;
    }
    comparison.new = new.results;
    const enum status status = comparison_conclude(&comparison, &request->verdict);
    if (g_array_index(comparison.judgements, struct judgement, 0).verdict <= VERDICT_NEW)
        notice("if these changes are meant, '%s' records them",
               request->project.is_users ? "sendlab gate --refresh" : "make gate-baseline");
    return status;
}

static int gate(int argc, char **argv)
{
    struct gate_options request = read_request(argc, argv);
    request.project = project_of(&request);
    for (guint index = 0; index < request.backends->len; index++)
        request.backends->pdata[index] =
            (void *)word_from_the_top(request.project, request.backends->pdata[index]);
    const struct settings settings = project_settings(request.project, request.verdict.thresholds);
    g_autoptr(GPtrArray) usual =
        request.project.is_users ? every_word(&settings) : g_ptr_array_new();
    if (!usual->len)
        add_once(usual, "core");
    for (enum method method = 0; method < METHODS; method++)
        narrow(settings.selections[method], &request, method, usual);
    if (request.project.is_users)
        fprintf(stderr, "Judging the repository at %s\n", request.project.folder);
    return (int)(request.base ? against_revision(&request, &settings)
                              : against_baseline(&request, &settings));
}

SENDLAB_COMMAND(.name = "gate", .summary = "Judge the working tree against a revision", .run = gate,
                .usage =
                    "--base REV | --baseline | --refresh [OPTION]...\n\n"
                    "Judges the git repository that the current folder is in: sendlab's own back\n"
                    "ends in its tree, and your .c files in any other.\n\n"
                    "  --base REV         a commit, or a folder that holds another tree\n"
                    "  --baseline         judge exactly against the folder in baselines/ for this\n"
                    "                     architecture and compiler\n"
                    "  --refresh          write that folder\n"
                    "  --new REV          judge this in place of the working tree\n"
                    "  --only exact|time  leave out the other half\n"
                    "  --backends A,B/P   back ends or .c files, or one path of each, in place of\n"
                    "                     those in " SETTINGS_FILE "\n"
                    "  --workloads X,Y    workloads or traces in place of the usual ones\n"
                    "  --sets N           process sets (20); 4N for a row in doubt, and up to\n"
                    "                     32N if it seems slower\n"
                    "  --seed N           decides what is sent, and the layouts (1)\n"
                    "  --cpu N            the CPU to time on, by its OS index\n" VERDICT_USAGE);
