/* In a set, each library runs the program once, on one CPU. A shared machine changes speed many
 * times in one run, so programs that can run side by side take short turns. */
#include "cli/measure/sampler.h"

#include "bench/counters/counters.h"
#include "cli/base/child.h"
#include "cli/base/command.h"
#include "cli/base/format.h"
#include "cli/build/backends.h"
#include "cli/build/linkage.h"
#include "cli/measure/recipe.h"

#include <math.h>
#include <unistd.h>

/* A shorter turn pairs better, but after each the program must warm the caches again. */
enum { TURN_MICROSECONDS = 4000 };

struct venue {
    struct program *program;
    GPtrArray *copies;        /* The first is `program`. */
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

/* Counters slow every context switch, so they get runs of their own: as many as it takes to fit. */
static void take_counts(const struct venue *venue, const struct contestant *player,
                        const struct schedule *schedule)
{
    size_t count = schedule->counters->len;
    g_autofree struct counter *counters =
        counters_choose(count ? (const char *const *)schedule->counters->pdata : NULL, &count);
    /* We never exec, so these count only in the child that inherits them. */
    const struct counter_target children = {.process = getpid(), .cpu = (int)schedule->cpu};
    size_t limit = COUNTER_GROUP_LIMIT;
    for (struct counter_group group;
         counter_group_open(&group, counters, count, children, limit);) {
        const struct usage run =
            program_run(venue->program, WORDS(search_path_of(venue, player->subject->backend)),
                        (int)schedule->cpu);
        if (!counter_group_close(&group))
            limit = (group.count + 1) / 2;
        program_check(venue->program, &run, player->subject->id.backend);
    }
    for (const struct counter *counter = counters; counter < counters + count; counter++) {
        if (counter->state == COUNTER_UNKNOWN)
            fail(STATUS_BAD_INPUT, "%s: %s", counter->name, counter->reason);
        add_figure(player->lane, counter->name,
                   counter->state == COUNTER_COUNTED ? (double)counter->value : (double)NAN,
                   "count/run", counter->software ? "kernel" : "pmu", counter->reason);
    }
}

/* An untimed run's SENDLAB_PATCH_REPORT, summed over its processes: each figure by name, and the
 * "obstacle" as text. */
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
    if (*lane->empty)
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

/* A slower library gets longer turns, so that all are at the same point of the program. */
static uint32_t turn_of(const struct contestant *player, struct contestant *const *all, guint count)
{
    const double own = player->sets ? player->seconds / player->sets : 0;
    double least = own;
    for (guint index = 0; index < count; index++)
        least = all[index]->sets ? fmin(least, all[index]->seconds / all[index]->sets) : 0;
    return (uint32_t)(TURN_MICROSECONDS * (least > 0 ? own / least : 1));
}

static void time_together(const struct venue *venue, struct contestant *const *players, guint count,
                          int cpu)
{
    g_autofree struct launch *requests = g_new(struct launch, count);
    g_autofree struct usage *runs = g_new(struct usage, count);
    g_autofree const char **settings = g_new0(const char *, 2 * (size_t)count);
    for (size_t index = 0; index < count; index++) {
        if (index == venue->copies->len)
            g_ptr_array_add(venue->copies, program_copy(venue->program));
        settings[2 * index] = search_path_of(venue, players[index]->subject->backend);
        requests[index] = program_request(venue->copies->pdata[index], &settings[2 * index], cpu);
        requests[index].time_limit *= count;
        requests[index].turn_microseconds = turn_of(players[index], players, count);
    }
    launch_in_turns(requests, count, runs);
    for (guint index = 0; index < count; index++) {
        struct lane *lane = players[index]->lane;
        program_check(venue->copies->pdata[index], &runs[index], lane->id.backend);
        lane->seconds = runs[index].cpu_milliseconds / 1e3;
        g_array_append_val(lane->times, runs[index].cpu_milliseconds);
        add_figure(lane, CPU_TIME_METRIC->memory, runs[index].peak_bytes, "bytes", "kernel",
                   "below what the kernel counts for starting it");
    }
}

static void play(const struct contest *contest, struct process_set *set, GPtrArray *players,
                 const struct schedule *schedule, GRand *random G_GNUC_UNUSED)
{
    const struct venue *venue = contest->state;
    const char *absence = venue->program->absence;
    FOR_EACH (const struct contestant, player, players) {
        player->lane->hash = contest->workload->facts.hash;
        if (absence) {
            player->lane->empty = absence;
            add_figure(player->lane, CPU_TIME_METRIC->memory, NAN, "bytes", "kernel", absence);
        } else {
            search_path_of(venue, player->subject->backend); /* Builds before any timing. */
        }
    }
    if (absence)
        return;
    const guint together =
        program_is_shipped(venue->program) || schedule->interleaves ? players->len : 1;
    for (guint first = 0; first < players->len; first += together)
        time_together(venue, (struct contestant **)players->pdata + first, together,
                      (int)schedule->cpu);
    FOR_EACH (const struct contestant, player, players) {
        if (schedule->counters)
            take_counts(venue, player, schedule);
        if (set->number == 1 && player->subject->patches)
            describe_patching(venue, player);
        if (*player->lane->empty) {
            g_array_set_size(player->lane->times, 0);
            json_array_clear(player->lane->figures);
        }
    }
}

struct contest *contest_of_program(struct workload_entry *workload)
{
    const struct venue venue = {program_prepare(workload), g_ptr_array_new(),
                                g_hash_table_new(NULL, NULL)};
    g_ptr_array_add(venue.copies, venue.program);
    if (venue.program->absence)
        notice("%s", venue.program->absence);
    const struct contest contest = {workload, g_ptr_array_new_with_free_func(g_free), .play = play,
                                    .state = g_memdup2(&venue, sizeof venue)};
    return g_memdup2(&contest, sizeof contest);
}
