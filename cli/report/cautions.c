/* What a reader must know before trusting a run: the files that were not tested, the times that
 * depend on the layout or on the core's other thread, the precision, and leads that are in doubt.
 */
#include "cli/report/content.h"

#include "cli/analysis/precision.h"
#include "cli/analysis/rows.h"
#include "cli/analysis/sibling.h"
#include "cli/report/contest.h"

static struct table *new_table(GPtrArray *tables, const char *title, const char *caption)
{
    struct table *table = table_add(tables, SECTION_CAUTIONS, title, caption);
    table_headings(table, "lll", "workload", "back end", "path");
    return table;
}

static void add_modes(GPtrArray *tables, const struct results *results)
{
    struct table *table = NULL;
    FOR_EACH (const struct row, row, results->rows) {
        g_autoptr(GArray) modes =
            row->metric == TIME_METRIC ? modes_of(results, row->workload, row->subject) : NULL;
        if (!modes || !modes->len)
            continue;
        if (!table) {
            table = new_table(
                tables, "Times with modes",
                "These take one time or another from set to set. On an idle machine the cause is "
                "the layout of code and data, and more sets will not narrow their ratios.");
            table_heading(table, "nanoseconds a send", false);
        }
        const char *text = "";
        FOR_EACH_ELEMENT (const struct mode, mode, modes)
            text = format_text("%s%s%s in %u sets", text, *text ? ", " : "",
                               format_number(mode->time), mode->sets);
        table_texts(table, row->workload, row->subject.backend, row->subject.path->name, text,
                    NULL);
    }
}

static void add_dependences(GPtrArray *tables, const struct results *results)
{
    g_autoptr(GArray) dependences = dependences_of(results);
    if (!dependences->len)
        return;
    struct table *table = new_table(
        tables, "Different on a busy core",
        "Results are a quiet core's. These ratios differ while the core's other thread is busy.");
    table_headings(table, "lrr", "against", "quiet", "busy");
    FOR_EACH_ELEMENT (const struct dependence, dependence, dependences) {
        const struct row *row = dependence->row;
        table_texts(table, row->workload, row->subject.backend, row->subject.path->name,
                    row->metric->versus, NULL);
        table_number(table, dependence->quiet, format_number(dependence->quiet));
        table_number(table, dependence->busy, format_number(dependence->busy));
    }
}

/* The greatest reach of a contender's mean, or 0. */
static double reach_of_mean(const struct view_workload *mean, const struct contest *contest)
{
    double widest = 0;
    FOR_EACH (const struct subject, subject, contest->ranking) {
        const struct estimate ratio = view_estimate(mean, subject, mean->ratio);
        if (subject->id.backend != mean->ratio->versus &&
            ratio.value <=
                HOPELESS_FACTOR * contest_mean(contest, contest->ranking->pdata[0], mean->ratio))
            widest = fmax(widest, reach_percent(ratio));
    }
    return widest;
}

/* `mean` is the reach of the means over the group. */
static void add_precision(struct report *report, const struct group *group, double mean)
{
    const struct results *results = report->view->results;
    g_autoptr(GArray) reaches = g_array_new(FALSE, FALSE, sizeof(double));
    guint busy = 0;
    FOR_EACH (const struct row, row, results->rows)
        if (row->metric->ratio_of && row->samples && !isnan(row->figure.value) &&
            row->subject.backend != row->metric->versus) {
            g_array_append_vals(reaches, &(double){reach_percent(row->figure)}, 1);
            busy += strstr(row->note, BUSY_NOTE) != NULL;
        }
    if (!reaches->len)
        return;
    const double typical = median(series_of(reaches).values, reaches->len);
    report_say(report, "Precision: %s%s%s.",
               mean > 0 && isfinite(mean)
                   ? format_text("every contender's mean over %s is within %.1f%%, and ",
                                 group->title, mean)
                   : "",
               isfinite(typical) ? format_text("the median ratio is within %.1f%%", typical)
                                 : "there are too few sets for intervals",
               busy ? format_text("; %u of %u ratios are a busy core's", busy, reaches->len) : "");
}

/* Names only the slowest that is in doubt, since that one matters most. */
static void add_doubt(struct report *report, const struct group *group, const GPtrArray *unbeaten)
{
    const struct results *results = report->view->results;
    const struct view_workload *first = group->members->pdata[0];
    const double asked =
        json_number(results_machine(results, first->facts.name), "precision_percent");
    for (guint place = unbeaten->len; place-- > 1;) {
        const struct subject_id leader = ((const struct subject *)unbeaten->pdata[0])->id,
                                other = ((const struct subject *)unbeaten->pdata[place])->id;
        const struct estimate ratio = paired_mean(results, group->members, other, leader, ALL_SETS);
        if (ratio.low > 1 || reach_percent(ratio) <= fmax(asked, TIE_PERCENT) ||
            has_modes((struct pair){results, first->facts.name, other, leader}))
            continue;
        report_say(report,
                   "In doubt: on %s, %s and %s on the %s path are neither apart nor tied, since "
                   "their ratio is known only within %.1f%%. More sets would settle it.",
                   group->title, leader.backend, other.backend, leader.path->name,
                   reach_percent(ratio));
        return;
    }
}

/* Only of the first group, which the advice is about. */
static void add_certainty(struct report *report, const struct group *group)
{
    g_autoptr(GPtrArray) paths = g_ptr_array_new();
    FOR_EACH (const struct subject, subject, report->view->subjects)
        add_once(paths, subject->id.path);
    double reach = 0;
    FOR_EACH (const struct path, path, paths) {
        const struct contest contest = contest_on(group->members, path);
        add_doubt(report, group, contest.unbeaten);
        if (group->mean && group->members->len > 1)
            reach = fmax(reach, reach_of_mean(group->mean, &contest));
    }
    add_precision(report, group, reach);
}

static void add_unchecked(GPtrArray *tables, const struct results *results)
{
    struct table *table = NULL;
    FOR_EACH_JSON (backend, results_field(results, "backends")) {
        if (!json_is_false(json_object_get(backend, "checked")))
            continue;
        if (!table) {
            table = table_add(tables, SECTION_CAUTIONS, "Not tested",
                              "With --unchecked, these files were measured without being tested. "
                              "A cache that is wrong can be fast.");
            table_heading(table, "back end", false);
        }
        table_text(table, json_text(backend, "name"));
    }
}

void add_cautions(struct report *report)
{
    add_unchecked(report->tables, report->view->results);
    add_modes(report->tables, report->view->results);
    add_dependences(report->tables, report->view->results);
    if (report->view->groups->len)
        add_certainty(report, report->view->groups->pdata[0]);
}
