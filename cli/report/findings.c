/* The finding: for each kind of workload, the fastest on each path and the smallest, and which
 * differences from the fastest are within noise. */
#include "cli/report/content.h"

enum { MOST_NAMES = 4 };

/* How the fastest stands to the rest. */
static const char *describe_lead(const struct view *view, const struct group *group,
                                 const GArray *standings)
{
    if (standings->len == 1)
        return "alone on this path";
    const struct standing *best = &g_array_index(standings, struct standing, 0);
    g_autoptr(GPtrArray) level = g_ptr_array_new();
    for (unsigned index = 1; index < standings->len; index++) {
        const struct subject *other = g_array_index(standings, struct standing, index).subject;
        const struct estimate ratio =
            paired_mean(view->results, group->members, other->id, best->subject->id, ALL_SETS);
        if (!isfinite(ratio.low))
            return "too few samples to tell a lead from noise";
        if (ratio.low <= 1)
            g_ptr_array_add(level, (void *)other->id.backend);
    }
    if (level->len > 0)
        return format_text("within noise of %s", format_names(level, MOST_NAMES));
    const double excess = 100 * (best[1].value / best->value - 1);
    return format_text("%s takes %.*f%% longer", best[1].subject->id.backend, excess < 10, excess);
}

static void add_sentence(struct report *report, const struct group *group, const GArray *standings,
                         const char *lead)
{
    const struct standing *best = &g_array_index(standings, struct standing, 0);
    const struct view_workload *first = group->members->pdata[0];
    const char *interval =
        group->mean ? format_interval(view_estimate(group->mean, best->subject, first->ratio)) : "";
    g_autoptr(GString) sentence = g_string_new(NULL);
    g_string_printf(sentence, "On %s, the fastest on the %s path is %s, at %s×%s%s %s's time",
                    group->title, best->subject->id.path->name, best->subject->id.backend,
                    format_number(best->value), *interval ? " " : "", interval, first->baseline);
    for (unsigned index = 1; index < standings->len && !first->is_program; index++) {
        const struct standing *peer = &g_array_index(standings, struct standing, index);
        if (!is_peer(peer->subject))
            continue;
        const struct estimate ratio = paired_mean(report->view->results, group->members,
                                                  best->subject->id, peer->subject->id, ALL_SETS);
        g_string_append_printf(
            sentence, " and %s×%s%s %s's",
            format_number(isfinite(ratio.value) ? ratio.value : best->value / peer->value),
            ratio.low < ratio.high ? " " : "", format_interval(ratio), peer->subject->id.backend);
        break;
    }
    report_say(report, "%s (%s).", sentence->str, lead);
}

static struct table_cell fastest(struct report *report, const struct group *group,
                                 const struct path *path, bool is_headline)
{
    const struct view_workload *first = group->members->pdata[0];
    g_autoptr(GArray) standings = view_rank_choices(group->members, first->ratio, path);
    if (standings->len == 0)
        return (struct table_cell){.text = "–"};
    const struct standing *best = &g_array_index(standings, struct standing, 0);
    const char *lead = describe_lead(report->view, group, standings);
    if (is_headline)
        add_sentence(report, group, standings, lead);
    return (struct table_cell){
        .text = format_text("%s %s×", best->subject->id.backend, format_number(best->value)),
        .remark = lead,
        .colour = style_of(report->view->results, best->subject->id).colour};
}

static struct table_cell smallest(struct report *report, const struct group *group,
                                  bool is_headline)
{
    const struct view_workload *first = group->members->pdata[0];
    g_autoptr(GArray) standings = view_rank_choices(group->members, first->memory, NULL);
    if (standings->len == 0)
        return (struct table_cell){.text = "–"};
    const struct standing *best = &g_array_index(standings, struct standing, 0);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    const char *next = "";
    FOR_EACH_ELEMENT (const struct standing, other, standings) {
        if (other->value == best->value)
            add_once(names, other->subject->id.backend);
        else if (!*next && !g_ptr_array_find(names, other->subject->id.backend, NULL))
            next =
                format_text("then %s, %s", other->subject->id.backend, format_bytes(other->value));
    }
    if (is_headline)
        report_say(report, "The least %s there is taken by %s, with %s%s%s.",
                   first->memory == BYTES_METRIC ? DISPATCH_DATA_TITLE : "memory",
                   format_names(names, MOST_NAMES), format_bytes(best->value), *next ? "; " : "",
                   next);
    return (struct table_cell){
        .text = format_text("%s %s", format_names(names, MOST_NAMES), format_bytes(best->value)),
        .remark = next,
        .colour = style_of(report->view->results, best->subject->id).colour};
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
        "Time is relative to the floor, which calls each method without looking it up; for whole "
        "programs, to their reference, rebuilt by the same compiler if they are. Several workloads "
        "of one kind give a geometric mean. A "
        "difference is within noise when the paired 95% interval of the two times' ratio includes "
        "1.");
    table_heading(table, "Workload", false);
    FOR_EACH (const struct path, path, paths)
        table_heading(table, format_text("Fastest %s", path->name), false);
    table_heading(table, "Smallest", false);

    g_autoptr(GPtrArray) machines = g_ptr_array_new();
    FOR_EACH (const struct group, group, view->groups) {
        const struct view_workload *first = group->members->pdata[0];
        const bool is_headline = !g_ptr_array_find(machines, first->machine, NULL);
        add_once(machines, first->machine);
        const unsigned count = group->members->len;
        table_cell(
            table,
            (struct table_cell){.text = group->title,
                                .remark = count > 1 ? format_text("mean of %u", count) : NULL},
            NULL);
        FOR_EACH (const struct path, path, paths)
            table_cell(table, fastest(report, group, path, is_headline), NULL);
        table_cell(table, smallest(report, group, is_headline), NULL);
    }
}
