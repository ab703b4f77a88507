/* In a set, each library runs the program once, on one CPU. A shared machine changes speed many
 * times in one run, so programs that can run side by side take short turns. */
#include "cli/measure/sampler.h"

#include "bench/counters/counters.h"
#include "bench/worker/figures.h"
#include "cli/base/command.h"
#include "cli/base/cpu.h"
#include "cli/base/format.h"
#include "cli/measure/recipe.h"

#include <unistd.h>

/* A shorter turn pairs better, but after each the program must warm the caches again. */
enum { TURN_MICROSECONDS = 4000 };

/* Counters slow every context switch, so they get runs of their own: as many as it takes to fit. */
static void take_counts(const struct program *program, const struct member *member,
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
        const int status =
            program_run(program, member->subject, WORDS(member->search_path), (int)schedule->cpu);
        cpu_visit((int)schedule->cpu);
        if (!counter_group_close(&group))
            limit = (group.count + 1) / 2;
        cpu_leave();
        program_check(program, status, member->subject);
    }
    for (const struct counter *counter = counters; counter < counters + count; counter++) {
        if (counter->state == COUNTER_UNKNOWN)
            fail("%s: %s", counter->name, counter->reason);
        const bool is_counted = counter->state == COUNTER_COUNTED;
        add_metric(member->measurement->figures, counter->name,
                   is_counted ? (double)counter->value : (double)NAN, "count/run",
                   counter->software ? "kernel" : "pmu", is_counted ? "" : counter->reason);
    }
}

/* An untimed run's SENDLAB_PATCH_REPORT, summed over its processes: each figure by name, and the
 * "obstacle" as text. */
static json_t *patch_report(const struct program *program, const struct member *member,
                            const char *setting)
{
    const char *path = format_text("%s/patch-report", program->scratch);
    unlink(path);
    const int status = program_run(
        program, member->subject,
        WORDS(member->search_path, format_text("SENDLAB_PATCH_REPORT=%s", path), setting), -1);
    program_check(program, status, member->subject);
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

/* A library that cannot patch here would pose as one that does, so it gets no figures. */
static void describe_patching(const struct program *program, const struct member *member)
{
    struct measurement *measurement = member->measurement;
    g_autoptr(json_t) report = patch_report(program, member, NULL);
    if (*json_text(report, "obstacle"))
        measurement->empty = format_text("%s cannot patch: %s", measurement->id.backend,
                                         json_text(report, "obstacle"));
    if (*measurement->empty)
        return;
    g_autoptr(json_t) unpatched = patch_report(program, member, "SENDLAB_PATCH=off");
    const double sends = json_number_value(json_object_get(unpatched, "unanswered"));
    FOR_EACH_KEY (name, report)
        add_patch_metric(measurement->figures, name, json_number(report, name), sends, "runtime");
}

/* A slower library gets longer turns, so that all are at the same point of the program. */
static uint32_t turn_of(const struct member *member, struct member *const *all, guint count)
{
    const double own = member->sets ? member->seconds / member->sets : 0;
    double least = own;
    for (guint index = 0; index < count; index++)
        least = all[index]->sets ? fmin(least, all[index]->seconds / all[index]->sets) : 0;
    return (uint32_t)(TURN_MICROSECONDS * (least > 0 ? own / least : 1));
}

static void time_together(const struct program *program, struct member *const *members, guint count,
                          int cpu)
{
    g_autofree struct launch *runs = g_new(struct launch, count);
    g_autofree const char **settings = g_new0(const char *, 2 * (size_t)count);
    for (size_t index = 0; index < count; index++) {
        settings[2 * index] = members[index]->search_path;
        runs[index] = program_launch(program_copy(program, index), members[index]->subject,
                                     &settings[2 * index]);
        runs[index].time_limit *= count;
        runs[index].turn_microseconds = turn_of(members[index], members, count);
    }
    launch_in_turns(runs, count, cpu);
    for (guint index = 0; index < count; index++) {
        struct measurement *measurement = members[index]->measurement;
        program_check(program_copy(program, index), runs[index].status, members[index]->subject);
        measurement->seconds = runs[index].cpu_seconds;
        g_array_append_vals(measurement->times, &(double){measurement->seconds * 1e3}, 1);
        add_metric(measurement->figures, CPU_TIME_METRIC->memory, runs[index].peak_bytes, "bytes",
                   "kernel",
                   isnan(runs[index].peak_bytes) ? "below what the kernel counts for starting it"
                                                 : "");
    }
}

void choose_reference(const struct batch *batch)
{
    struct program *program = batch->program;
    FOR_EACH (const struct member, member, batch->members)
        if (!program->reference && !program->absence &&
            !program_obstacle(program, member->subject, 0))
            program_learn(program, member->subject);
}

/* Those that can run it in this set; the others are told why not. The caller frees the array. */
static GPtrArray *able_members(const struct program *program, const GPtrArray *members,
                               uint32_t set)
{
    GPtrArray *able = g_ptr_array_new();
    FOR_EACH (struct member, member, members) {
        member->measurement->hash = program->entry->facts.hash;
        const char *absence = program->absence ? program->absence
                                               : program_obstacle(program, member->subject,
                                                                  program->reference ? set : 0);
        if (absence) {
            member->measurement->empty = absence;
            add_metric(member->measurement->figures, CPU_TIME_METRIC->memory, NAN, "bytes",
                       "kernel", absence);
        } else {
            member->search_path = program_linkage(program, member->subject, set).setting;
            g_ptr_array_add(able, member);
        }
    }
    return able;
}

void time_programs(const struct program *program, const struct process_set *set, GPtrArray *all,
                   const struct schedule *schedule)
{
    g_autoptr(GPtrArray) members = able_members(program, all, set->number);
    const guint together = program_is_shipped(program) || schedule->interleaves ? members->len : 1;
    for (guint first = 0; first < members->len; first += together)
        time_together(program, (struct member **)members->pdata + first, together,
                      (int)schedule->cpu);
    FOR_EACH (const struct member, member, members) {
        add_metric(member->measurement->figures, "code_bytes",
                   (double)program_linkage(program, member->subject, set->number).code_bytes,
                   "bytes", "exact", "");
        if (schedule->counters)
            take_counts(program, member, schedule);
        if (set->number == 1 && member->subject->patches)
            describe_patching(program, member);
        if (*member->measurement->empty) {
            g_array_set_size(member->measurement->times, 0);
            json_array_clear(member->measurement->figures);
        }
    }
}
