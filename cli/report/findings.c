/* A table of the fastest on each path and the smallest, for each kind of workload. */
#include "cli/report/content.h"
#include "cli/report/contest.h"

enum { MOST_NAMES = 4, MOST_SLOWDOWN = 2 };

static const char *describe_lead(const struct contest *contest)
{
    if (contest->ranking->len == 1)
        return "alone on this path";
    if (!contest->has_intervals)
        return TOO_FEW_SAMPLES;
    g_autoptr(GPtrArray) ties = g_ptr_array_new();
    FOR_EACH (const struct subject, other, contest->leaders)
        if (other != contest->leaders->pdata[0])
            add_once(ties, other->id.backend);
    if (ties->len)
        return format_text("ties with %s", format_names(ties, MOST_NAMES));
    const double excess =
        100 * (contest_ratio(contest, contest->next, contest->ranking->pdata[0]) - 1);
    return format_text("%s takes %.*f%% longer%s", contest->next->id.backend, excess < 10, excess,
                       contest_doubts(contest, contest->next) ? MAY_BE_NOISE : "");
}

/* Adds to `usable` those that are not far slower than the fastest. */
static struct table_cell fastest(const struct group *group, const struct path *path,
                                 GPtrArray *usable)
{
    const struct view_workload *first = group->members->pdata[0];
    const struct contest contest = contest_on(group->members, path);
    if (!contest.ranking->len)
        return (struct table_cell){.text = "–"};
    const struct subject *best = contest.ranking->pdata[0];
    const double ratio = contest_mean(&contest, best, first->ratio);
    FOR_EACH (const struct subject, other, contest.ranking)
        if (contest_mean(&contest, other, first->ratio) <= MOST_SLOWDOWN * ratio)
            add_once(usable, other);
    const char *time = contest_time(&contest, best);
    return (struct table_cell){
        .text = format_text("%s %s", best->id.backend,
                            time ? time : format_text("%s×", format_number(ratio))),
        .remark = describe_lead(&contest),
        .colour = style_of(first->results, best->id).colour};
}

static struct table_cell smallest(const struct view *view, const struct group *group,
                                  const GPtrArray *usable)
{
    if (!usable->len)
        return (struct table_cell){.text = "–"};
    const struct contest contest = {.workloads = group->members};
    const struct subject *least = contest_smallest(&contest, usable, true);
    return (struct table_cell){.text =
                                   format_text("%s %s", least->id.backend, least->id.path->name),
                               .remark = contest_size(&contest, least),
                               .colour = style_of(view->results, least->id).colour};
}

static int compare_paths(const void *left, const void *right)
{
    return strcmp((*(const struct path *const *)left)->name,
                  (*(const struct path *const *)right)->name);
}

void add_findings(struct report *report)
{
    const struct view *view = report->view;
    g_autoptr(GPtrArray) paths = g_ptr_array_new();
    FOR_EACH (const struct subject, subject, view->subjects)
        if (!is_floor(subject))
            add_once(paths, subject->id.path);
    g_ptr_array_sort(paths, compare_paths);

    struct table *table = table_add(
        report->tables, SECTION_FINDING, "Fastest and smallest",
        format_text(
            "Several workloads of one kind give a geometric mean. A subject ties with the "
            "fastest if it is within %d%%, or a narrow paired 95%% interval allows that. The "
            "smallest is chosen among those within %d times the fastest on their path.",
            TIE_PERCENT, MOST_SLOWDOWN));
    table_heading(table, "Workload", false);
    FOR_EACH (const struct path, path, paths)
        table_heading(table, format_text("Fastest %s", path->name), false);
    table_heading(table, "Smallest", false);
    FOR_EACH (const struct group, group, view->groups) {
        const unsigned count = group->members->len;
        table_cell(
            table,
            (struct table_cell){.text = group->title,
                                .remark = count > 1 ? format_text("mean of %u", count) : NULL},
            NULL);
        g_autoptr(GPtrArray) usable = g_ptr_array_new();
        FOR_EACH (const struct path, path, paths)
            table_cell(table, fastest(group, path, usable), NULL);
        table_cell(table, smallest(view, group, usable), NULL);
    }
}
