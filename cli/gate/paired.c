/* The timed half of the gate. For each row the two builds' workers take turns, and each process set
 * gives one ratio. A row that the first sets leave in doubt gets as many again, twice at most; the
 * confidence is shared out over every row and every look. */
#include "cli/gate/side.h"

#include "cli/base/format.h"
#include "cli/base/progress.h"

#include <math.h>

enum { SHIFTS = LEAST_SETS };
enum { BASE, NEW, SIDES };

struct contest {
    const struct trial *trials[SIDES]; /* NULL where only the other side has the row. */
    struct subject shifted[SIDES];     /* Those of the set that is running. */
    GPtrArray *subjects;
    struct timing *timing;
    struct estimate ratio;
    uint32_t sets;
    bool decided;
};

/* mk/gate.mk links the libraries again under each of these, with their code at another offset. */
static const char *shifted_folder(uint32_t shift)
{
    return format_text("build/shifted/%u", shift);
}

static void build_shifted(const struct side *side)
{
    const GArray *trials = side->trials[BY_TIME];
    g_autoptr(GPtrArray) goals = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    g_ptr_array_add(goals, (void *)"FLAVOR=");
    for (guint index = 0; index < trials->len; index++) {
        g_autofree char *worker =
            subject_target(g_array_index(trials, struct trial, index).subject);
        for (uint32_t shift = 0; shift < SHIFTS; shift++)
            g_ptr_array_add(goals, (void *)format_text("%s/%s", shifted_folder(shift), worker));
    }
    if (trials->len)
        tree_build(side->root, (const char *const *)goals->pdata);
}

static bool same_row(const struct trial *first, const struct trial *second)
{
    return first->workload->facts.name == second->workload->facts.name &&
           first->subject->backend->name == second->subject->backend->name &&
           first->subject->path == second->subject->path;
}

static void enter(GPtrArray *contests, const struct trial *trial, guint side)
{
    struct contest *contest = NULL;
    for (guint index = 0; !contest && index < contests->len; index++) {
        struct contest *other = contests->pdata[index];
        if (other->trials[BASE] && same_row(other->trials[BASE], trial))
            contest = other;
    }
    if (!contest) {
        contest = g_new0(struct contest, 1);
        contest->subjects = g_ptr_array_new();
        g_ptr_array_add(contests, contest);
    }
    contest->trials[side] = trial;
    contest->shifted[side] = *trial->subject;
    g_ptr_array_add(contest->subjects, &contest->shifted[side]);
}

static struct workload_entry *workload_of(const struct contest *contest)
{
    return contest->trials[contest->trials[BASE] ? BASE : NEW]->workload;
}

static void add_set(struct contest *contest)
{
    for (guint side = 0; side < SIDES; side++)
        if (contest->trials[side])
            contest->shifted[side].root = format_text("%s/%s", contest->trials[side]->subject->root,
                                                      shifted_folder(contest->sets % SHIFTS));
    timing_add_set(contest->timing);
    contest->sets++;
}

/* Rows take turns, so that a noisy moment costs each of them one sample. */
static void run_until(const GPtrArray *contests, uint32_t done, uint32_t sets)
{
    g_autoptr(GPtrArray) open = g_ptr_array_new();
    for (guint index = 0; index < contests->len; index++)
        if (!((const struct contest *)contests->pdata[index])->decided)
            g_ptr_array_add(open, contests->pdata[index]);
    if (!open->len)
        return;
    progress_begin(
        format_text("Timing %u row%s to %u sets", open->len, open->len == 1 ? "" : "s", sets),
        (size_t)open->len * (sets - done));
    for (; done < sets; done++) {
        for (guint index = 0; index < open->len; index++) {
            progress_step(workload_of(open->pdata[index])->facts.name);
            add_set(open->pdata[index]);
        }
    }
    progress_end();
}

static void look(struct contest *contest, double confidence, double least_percent)
{
    contest->decided = true;
    if (contest->subjects->len < SIDES)
        return;
    g_autoptr(GArray) ratios = timing_ratios(contest->timing, NEW, BASE);
    contest->ratio = estimate_ratio((const void *)ratios->data, ratios->len, confidence);
    contest->decided =
        !ratios->len || verdict_on_time(contest->ratio, least_percent) != VERDICT_INCONCLUSIVE;
}

static void add_rows(const struct contest *contest, struct side *const *sides,
                     struct results *paired)
{
    struct row row = {0};
    for (guint side = 0, lane = 0; side < SIDES; side++) {
        if (!contest->trials[side])
            continue;
        g_autoptr(GArray) times = timing_times(contest->timing, lane);
        row = side_new_row(sides[side], contest->trials[side], timing_hash(contest->timing, lane));
        row.metric = "time";
        row.value = median((const void *)times->data, times->len);
        row.unit = "ns";
        row.source = "clock";
        row.note = timing_empty(contest->timing, lane++);
        results_add_row(sides[side]->results, row);
    }
    row.value = contest->ratio.value;
    row.low = contest->ratio.low;
    row.high = contest->ratio.high;
    row.note = format_text("%u sets", contest->sets);
    results_add_row(paired, row);
}

struct results *sides_time(struct side *base, struct side *new, const struct schedule *schedule,
                           uint32_t sets, double least_percent)
{
    struct side *const sides[SIDES] = {base, new};
    g_autoptr(GPtrArray) contests = g_ptr_array_new_with_free_func(g_free);
    for (guint side = 0; side < SIDES; side++) {
        const GArray *trials = sides[side]->trials[BY_TIME];
        build_shifted(sides[side]);
        for (guint index = 0; index < trials->len; index++)
            enter(contests, &g_array_index(trials, struct trial, index), side);
    }
    for (guint index = 0; index < contests->len; index++) {
        struct contest *contest = contests->pdata[index];
        contest->timing = timing_new(contest->subjects, workload_of(contest), schedule);
    }

    const double confidence = paired_confidence(contests->len);
    for (uint32_t number = 0, done = 0; number < LOOKS; number++, done = sets, sets *= 2) {
        run_until(contests, done, sets);
        for (guint index = 0; index < contests->len; index++)
            look(contests->pdata[index], confidence, least_percent);
    }

    struct results *paired = results_new();
    for (guint index = 0; index < contests->len; index++) {
        struct contest *contest = contests->pdata[index];
        add_rows(contest, sides, paired);
        timing_free(contest->timing);
        g_ptr_array_unref(contest->subjects);
    }
    return paired;
}
