/* `sendlab gate`: judge the working tree against a revision, or against a committed baseline. */
#include "cli/base/child.h"
#include "cli/base/format.h"
#include "cli/base/output.h"
#include "cli/build/choice.h"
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
    return is_named ? (struct project){g_intern_string(tree_root()), false} : project_here();
}

/* A file on the command line is relative to the current folder, and one in the settings to the top
 * of the repository. */
static void root_files(const struct gate_options *request)
{
    const char *top = request->project.folder;
    for (guint index = 0; index < request->workloads->len; index++)
        if (g_file_test(request->workloads->pdata[index], G_FILE_TEST_IS_REGULAR))
            request->workloads->pdata[index] =
                g_canonicalize_filename(request->workloads->pdata[index], NULL);
    for (guint index = 0; request->project.is_users && index < request->backends->len; index++) {
        const char *text = request->backends->pdata[index];
        const struct word word = word_parse(text);
        if (!word.is_file)
            continue;
        g_autofree char *given = g_path_get_dirname(word.name),
                        *name = g_path_get_basename(word.name);
        g_autofree char *folder = resolve_path(given);
        if (!is_within(folder, top))
            fail(STATUS_BAD_INPUT, "%s is not in the repository at %s", word.name, top);
        request->backends->pdata[index] =
            g_strdup_printf(".%s/%s%s", folder + strlen(top), name, text + strlen(word.name));
    }
}

/* The settings' selections, with what the command line puts in their place. */
static GArray *narrowed(const GArray *selections, const struct gate_options *request)
{
    g_autoptr(GArray) lines = g_array_copy((GArray *)selections);
    g_autoptr(GPtrArray) usual = g_ptr_array_new();
    FOR_EACH_ELEMENT (const struct selection, selection, selections)
        add_once(usual, request->project.is_users ? selection->word : "core");
    if (!usual->len)
        add_once(usual, "core");
    g_array_set_size(lines, request->workloads->len ? 0 : lines->len);
    FOR_EACH (const char, name, request->workloads)
        FOR_EACH (const char, word, usual)
            for (enum method method = 0; method < METHODS; method++)
                g_array_append_vals(lines, &(struct selection){method, name, word, "--workloads"},
                                    1);

    GArray *kept = g_array_new(FALSE, FALSE, sizeof(struct selection));
    FOR_EACH_ELEMENT (struct selection, line, lines) {
        if (request->only && g_str_equal(request->only, "time") != (line->method == BY_TIME))
            continue;
        if (!request->backends->len)
            g_array_append_val(kept, *line);
        FOR_EACH (const char, word, request->backends)
            g_array_append_vals(
                kept, &(struct selection){line->method, line->workloads, word, "--backends"}, 1);
    }
    return kept;
}

static const char *if_there(const char *folder, const char *file)
{
    const char *path = format_text("%s/%s", folder, file);
    return g_file_test(path, G_FILE_TEST_EXISTS) ? path : NULL;
}

static struct settings open_new_side(const struct gate_options *request, struct side *new)
{
    *new = (struct side){.role = "new", .revision = revision_open(request->project, request->new)};
    const char *file = request->verdict.thresholds;
    file = file ? file : if_there(new->revision.files, SETTINGS_FILE);
    file = file ? file : if_there(request->project.folder, SETTINGS_FILE);
    if (!file)
        notice("%s has no " SETTINGS_FILE ", so sendlab's thresholds and workloads apply",
               request->project.folder);
    const struct settings settings = settings_read(file);
    new->selections = narrowed(settings.selections, request);
    return settings;
}

/* The base's own copy of the settings says what it gated, and what it had accepted. */
static void open_base_side(const struct gate_options *request, struct side *base,
                           const struct settings *settings)
{
    *base = (struct side){.role = "base",
                          .revision = revision_open(request->project, request->base),
                          .selections = g_array_new(FALSE, FALSE, sizeof(struct selection))};
    if (base->revision.files == request->project.folder && !request->new)
        fail(STATUS_BAD_INPUT, "the base is the working tree itself");
    const char *top = request->project.folder, *named = request->verdict.thresholds;
    g_autofree char *place = named ? resolve_path(named) : NULL;
    const char *usual = if_there(base->revision.files, SETTINGS_FILE);
    const char *copy = !named                  ? usual
                       : is_within(place, top) ? if_there(base->revision.files, place + strlen(top))
                                               : NULL;
    for (const char *const *file = WORDS(copy ? copy : usual, usual); *file; file++) {
        const struct settings former = settings_read(*file);
        FOR_EACH_ELEMENT (const struct acceptance, acceptance, former.acceptances)
            settings_spend(settings, acceptance->rows, acceptance->reason);
        if (*file == copy)
            base->selections = narrowed(former.selections, request);
    }
    base->knows_its_rows = copy && !request->backends->len;
}

static enum status against_revision(struct gate_options *request, struct side *new,
                                    const struct settings *settings)
{
    struct side base;
    struct schedule *schedule = &request->schedule;
    open_base_side(request, &base, settings);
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
        request->project.is_users ? "sendlab gate --refresh" : "make gate-baseline";
    struct comparison comparison = {.base_name = baseline_name(new->revision.root),
                                    .new_name = new->revision.name,
                                    .settings = settings,
                                    .is_gate = true};
    const char *folder = format_text("%s/%s", request->project.folder, comparison.base_name);
    if (!request->refresh && !g_file_test(folder, G_FILE_TEST_EXISTS))
        fail(STATUS_BAD_INPUT,
             "there is no baseline for this architecture and compiler; '%s' writes %s", refresh,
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

static int gate(int argc, char **argv)
{
    struct gate_options request = read_request(argc, argv);
    request.project = project_of(&request);
    root_files(&request);
    if (request.project.is_users)
        fprintf(stderr, "Judging the repository at %s\n", request.project.folder);
    struct side new;
    const struct settings settings = open_new_side(&request, &new);
    return (int)(request.base ? against_revision(&request, &new, &settings)
                              : against_baseline(&request, &new, &settings));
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
                    "                     32N if it seems slower or is too noisy\n"
                    "  --seed N           decides what is sent, and the layouts (1)\n"
                    "  --cpu N            the CPU to time on, by its OS index\n" VERDICT_USAGE);
