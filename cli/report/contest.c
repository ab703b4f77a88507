/* Ranks subjects over some workloads, and tells leads from ties. */
#include "cli/report/contest.h"

#include "cli/analysis/precision.h"
#include "cli/base/format.h"

static const struct view_workload *first_of(const struct contest *contest)
{
    return contest->workloads->pdata[0];
}

static struct estimate paired(const struct contest *contest, const struct subject *subject,
                              const struct subject *other)
{
    return paired_mean(first_of(contest)->results, contest->workloads, subject->id, other->id,
                       ALL_SETS);
}

struct contest contest_of(const GPtrArray *workloads, const GPtrArray *subjects)
{
    struct contest contest = {.workloads = workloads,
                              .ranking = g_ptr_array_new(),
                              .unbeaten = g_ptr_array_new(),
                              .leaders = g_ptr_array_new(),
                              .has_intervals = true};
    g_autoptr(GArray) standings =
        view_rank(workloads, subjects, view_common_measure(first_of(&contest), subjects));
    FOR_EACH_ELEMENT (const struct standing, each, standings)
        if (isfinite(each->value) && !is_floor(each->subject))
            add_once(contest.ranking, each->subject);
    const double tie = 1 + TIE_PERCENT / 100.0;
    FOR_EACH (const struct subject, subject, contest.ranking) {
        const struct estimate ratio = contest.leaders->len
                                          ? paired(&contest, subject, contest.ranking->pdata[0])
                                          : (struct estimate){.value = 1, .low = 1, .high = 1};
        contest.has_intervals &= !isnan(ratio.low) || contest.next;
        if (ratio.low <= tie)
            add_once(contest.unbeaten, subject);
        if (ratio.low <= tie && (ratio.value <= tie || reach_percent(ratio) <= TIE_PERCENT))
            add_once(contest.leaders, subject);
        else if (!contest.next)
            contest.next = subject;
    }
    return contest;
}

bool contest_doubts(const struct contest *contest, const struct subject *subject)
{
    return g_ptr_array_find(contest->unbeaten, subject, NULL) &&
           !g_ptr_array_find(contest->leaders, subject, NULL);
}

struct contest contest_on(const GPtrArray *workloads, const struct path *path)
{
    g_autoptr(GPtrArray) subjects = g_ptr_array_new();
    const struct view_workload *first = workloads->pdata[0];
    FOR_EACH (const struct subject, subject, first->subjects)
        if (subject->id.path == path)
            add_once(subjects, subject);
    return contest_of(workloads, subjects);
}

double contest_mean(const struct contest *contest, const struct subject *subject,
                    const struct metric *metric)
{
    return view_mean(contest->workloads, subject, metric);
}

double contest_ratio(const struct contest *contest, const struct subject *subject,
                     const struct subject *other)
{
    const double ratio = paired(contest, subject, other).value;
    const struct metric *measure = view_common_measure(first_of(contest), contest->ranking);
    return isfinite(ratio)
               ? ratio
               : contest_mean(contest, subject, measure) / contest_mean(contest, other, measure);
}

double code_size(const GPtrArray *workloads, const struct subject *subject)
{
    return view_mean(workloads, subject, metric_named("code_bytes")) +
           fmax(0, view_mean(workloads, subject, metric_named("stub_bytes"))) +
           fmax(0, view_mean(workloads, subject, metric_named("copied_bytes")));
}

const char *contest_time(const struct contest *contest, const struct subject *subject)
{
    const struct view_workload *first = first_of(contest);
    const double time = contest_mean(contest, subject, first->time);
    return isnan(time) ? NULL
                       : format_text("%s %s", format_number(time), first->is_program ? "ms" : "ns");
}

/* Our own count is the finest, but a peer has none. In the oldest runs its `bytes` is its heap. */
static const struct metric *data_metric(const struct contest *contest, bool has_peer)
{
    const struct view_workload *first = first_of(contest);
    return first->is_program ? first->memory : has_peer ? MEMORY_METRIC : BYTES_METRIC;
}

const char *contest_size(const struct contest *contest, const struct subject *subject)
{
    const struct metric *metric = data_metric(contest, is_peer(subject));
    const double data = contest_mean(contest, subject, metric);
    const double code = code_size(contest->workloads, subject);
    if (isnan(data))
        return "memory that was not measured";
    return format_text("%s of %s%s", format_bytes(data),
                       metric == BYTES_METRIC ? DISPATCH_DATA_TITLE : "memory",
                       isnan(code) ? "" : format_text(" and %s of code", format_bytes(code)));
}

const struct subject *contest_smallest(const struct contest *contest, const GPtrArray *subjects,
                                       bool counts_code)
{
    const struct subject *least = subjects->pdata[0];
    FOR_EACH (const struct subject, other, subjects) {
        const struct metric *metric = data_metric(contest, is_peer(least) || is_peer(other));
        const double data =
            contest_mean(contest, other, metric) - contest_mean(contest, least, metric);
        const double code =
            code_size(contest->workloads, other) - code_size(contest->workloads, least);
        if (data + (counts_code && !isnan(code) ? code : 0) < 0)
            least = other;
    }
    return least;
}
