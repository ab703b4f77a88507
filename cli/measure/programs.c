/* In a set, each library runs the program once, one after another on one CPU. */
#include "cli/measure/sampler.h"

#include "bench/counters.h"
#include "cli/base/child.h"
#include "cli/base/command.h"
#include "cli/base/format.h"
#include "cli/build/backends.h"
#include "cli/build/linkage.h"
#include "cli/measure/recipe.h"

#include <math.h>
#include <unistd.h>

struct venue {
    struct program *program;
    GHashTable *search_paths; /* By back end. */
};

/* NULL for gcc, which the program finds by itself. */
static const char *search_path_of(const struct venue *venue, const struct backend *backend)
{
    if (backend->source && !g_hash_table_contains(venue->search_paths, backend)) {
        g_autofree char *library = backend_build_library(backend);
        g_hash_table_insert(venue->search_paths, (void *)backend,
                            linkage_environment(venue->program->executable, library));
    }
    return g_hash_table_lookup(venue->search_paths, backend);
}

static void add_figure(const struct lane *lane, const char *metric, double value, const char *unit,
                       const char *source, const char *lack)
{
    json_array_append_new(lane->figures, json_pack("{ss so? ss ss ss}", "metric", metric, "value",
                                                   json_real(value), "unit", unit, "source", source,
                                                   "note", isnan(value) ? lack : ""));
}

static GArray *choose_counters(const GPtrArray *names)
{
    GArray *counters = g_array_new(FALSE, FALSE, sizeof(struct counter));
    for (guint index = 0; index < names->len; index++)
        g_array_append_vals(counters, &(struct counter){.name = names->pdata[index]}, 1);
    for (const struct named_counter *named = named_counters; !names->len && named->name; named++)
        if (named->usual)
            g_array_append_vals(counters, &(struct counter){.name = named->name}, 1);
    return counters;
}

/* Counters slow every context switch, so they get runs of their own: as many as it takes to fit. */
static void take_counts(const struct venue *venue, const struct contestant *player,
                        const struct schedule *schedule)
{
    g_autoptr(GArray) chosen = choose_counters(schedule->counters);
    struct counter *counters = (void *)chosen->data;
    /* We never exec, so these count only in the child that inherits them. */
    const struct counter_target children = {.process = getpid(), .cpu = (int)schedule->cpu};
    size_t limit = COUNTER_GROUP_LIMIT;
    for (struct counter_group group;
         counter_group_open(&group, counters, chosen->len, children, limit);) {
        const struct usage run =
            program_run(venue->program, WORDS(search_path_of(venue, player->subject->backend)),
                        (int)schedule->cpu);
        if (!counter_group_close(&group))
            limit = (group.count + 1) / 2;
        program_check(venue->program, &run, player->subject->id.backend);
    }
    for (const struct counter *counter = counters; counter < counters + chosen->len; counter++) {
        if (counter->state == COUNTER_UNKNOWN)
            fail(STATUS_BAD_INPUT, "%s: %s", counter->name, counter->reason);
        add_figure(player->lane, counter->name,
                   counter->state == COUNTER_COUNTED ? (double)counter->value : (double)NAN,
                   "count/run", counter->software ? "kernel" : "pmu", counter->reason);
    }
}

/* An untimed run's SENDLAB_PATCH_REPORT, summed over its processes: each figure by name, and the
 * "obstacle" as text. It is empty for a library that does not patch. */
static json_t *patch_report(const struct venue *venue, const struct subject *subject,
                            const char *setting)
{
    const char *path = format_text("%s/patch-report", venue->program->scratch);
    unlink(path);
    const struct usage run =
        program_run(venue->program,
                    WORDS(search_path_of(venue, subject->backend),
                          format_text("SENDLAB_PATCH_REPORT=%s", path), setting),
                    -1);
    program_check(venue->program, &run, subject->id.backend);
    g_autofree char *text = NULL;
    g_file_get_contents(path, &text, NULL, NULL);
    json_t *report = json_object();
    for (char *rest = text, *line; (line = strsep(&rest, "\n")) && *line;) {
        const char *name = strsep(&line, " ");
        const double before = json_number_value(json_object_get(report, name));
        json_object_set_new(report, name,
                            g_str_equal(name, "obstacle")
                                ? json_string(line)
                                : json_real(before + g_ascii_strtod(line ? line : "", NULL)));
    }
    return report;
}

/* A library that cannot patch here would pose as one that does, so its lane is left empty. */
static void describe_patching(const struct venue *venue, const struct contestant *player)
{
    struct lane *lane = player->lane;
    g_autoptr(json_t) report = patch_report(venue, player->subject, NULL);
    if (*json_text(report, "obstacle"))
        lane->empty =
            format_text("%s cannot patch: %s", lane->id.backend, json_text(report, "obstacle"));
    if (*lane->empty || !json_object_size(report))
        return;
    g_autoptr(json_t) unpatched = patch_report(venue, player->subject, "SENDLAB_PATCH=off");
    const double sends = json_number_value(json_object_get(unpatched, "unanswered"));
    for (void *at = json_object_iter(report); at; at = json_object_iter_next(report, at)) {
        const char *name = json_object_iter_key(at);
        const double value = json_number_value(json_object_iter_value(at));
        if (g_str_equal(name, "unanswered"))
            add_figure(lane, "stub_share", 1 - value / sends, "ratio", "runtime",
                       "it made no send");
        else if (g_str_equal(name, "nanoseconds"))
            add_figure(lane, "patching_time", value / 1e6, "ms", "clock", "");
        else if (g_str_has_suffix(name, "bytes"))
            add_figure(lane, name, value, "bytes", "runtime", "");
        else if (!g_str_equal(name, "rewrites"))
            add_figure(lane, format_text("sites_%s", name), value, "count", "runtime", "");
    }
}

static void play(const struct contest *contest, struct process_set *set, GPtrArray *players,
                 const struct schedule *schedule, GRand *random G_GNUC_UNUSED)
{
    const struct venue *venue = contest->state;
    const char *absence = venue->program->absence;
    struct contestant *const *each = (struct contestant **)players->pdata;
    for (guint turn = 0; !absence && turn < players->len; turn++)
        search_path_of(venue, each[turn]->subject->backend);
    for (guint turn = 0; turn < players->len; turn++) {
        struct lane *lane = each[turn]->lane;
        lane->hash = contest->workload->facts.hash;
        if (absence) {
            lane->empty = absence;
            add_figure(lane, CPU_TIME_METRIC->memory, NAN, "bytes", "kernel", absence);
            continue;
        }
        const struct usage run =
            program_run(venue->program, WORDS(search_path_of(venue, each[turn]->subject->backend)),
                        (int)schedule->cpu);
        program_check(venue->program, &run, lane->id.backend);
        lane->seconds = run.cpu_milliseconds / 1e3;
        g_array_append_val(lane->times, run.cpu_milliseconds);
        add_figure(lane, CPU_TIME_METRIC->memory, run.peak_bytes, "bytes", "kernel",
                   "below what the kernel counts for starting it");
    }
    for (guint turn = 0; !absence && schedule->counters && turn < players->len; turn++)
        take_counts(venue, each[turn], schedule);
    for (guint turn = 0; !absence && set->number == 1 && turn < players->len; turn++) {
        if (each[turn]->subject->backend->source)
            describe_patching(venue, each[turn]);
        if (*each[turn]->lane->empty) {
            g_array_set_size(each[turn]->lane->times, 0);
            json_array_clear(each[turn]->lane->figures);
        }
    }
}

struct contest *contest_of_program(struct workload_entry *workload)
{
    const struct venue venue = {program_prepare(workload), g_hash_table_new(NULL, NULL)};
    if (venue.program->absence)
        notice("%s", venue.program->absence);
    const struct contest contest = {workload, g_ptr_array_new_with_free_func(g_free), .play = play,
                                    .state = g_memdup2(&venue, sizeof venue)};
    return g_memdup2(&contest, sizeof contest);
}
