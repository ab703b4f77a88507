/* The counters a send, net of the floor: as tables, as plots and as the reason for a lead. */
#include "cli/report/counters.h"

#include "bench/counters/event.h"
#include "cli/analysis/difference.h"

enum { MOST_COLUMNS = 4, FEW_WORKLOADS = 3 };
/* A saving is offered as a reason if its share of the rival's counts is this much of the lead. */
static const double LEAST_PART_OF_LEAD = 0.5;

/* Cycles are the time over again, so they explain nothing. The last stands in for the one before.
 */
static const struct event {
    const char *metric, *words;
    double weight;
} events[] = {
    {"cycles", "cycles", 0},
    {"instructions", "instructions", 1},
    {"branch_misses", "branch misses", BRANCH_MISS_WEIGHT},
    {"l1_misses", "L1 misses", CACHE_MISS_WEIGHT},
    {"data_cache_misses", "L1 misses", CACHE_MISS_WEIGHT},
};

/* The events that some workloads have counts of. */
struct counts {
    GPtrArray *workloads;
    const char *place; /* Names them. */
    struct column {
        const struct event *event;
        bool is_simulated;
    } columns[MOST_COLUMNS];
    size_t width;
};

static const struct row *floor_row(const struct view_workload *workload, bool is_static,
                                   const char *metric)
{
    const struct subject_id floor = {g_intern_string(FLOOR), path_linked(DIRECT_PATH, is_static)};
    return results_find(workload->results, workload->facts.name, floor, metric_named(metric));
}

static struct counts counts_of(const GPtrArray *workloads)
{
    struct counts counts = {.workloads = g_ptr_array_new()};
    FOR_EACH (const struct view_workload, workload, workloads) {
        const bool is_first = !counts.workloads->len;
        for (const struct event *event = events; event < events + G_N_ELEMENTS(events); event++) {
            const struct row *row = floor_row(workload, false, event->metric);
            if (!row || isnan(row->figure.value))
                continue;
            add_once(counts.workloads, workload);
            if (is_first &&
                !(counts.width &&
                  g_str_equal(counts.columns[counts.width - 1].event->words, event->words)))
                counts.columns[counts.width++] =
                    (struct column){event, g_str_equal(row->source, "simulated")};
        }
    }
    const struct view_workload *first = counts.width ? counts.workloads->pdata[0] : NULL;
    counts.place =
        !first ? ""
        : counts.workloads->len == 1
            ? first->facts.name
            : format_text("the mean of %u %s", counts.workloads->len, first->group->title);
    return counts;
}

/* The mean is arithmetic, since a difference may be 0 or less. */
static double net_count(const struct counts *counts, size_t column, const struct subject *subject)
{
    const char *metric = counts->columns[column].event->metric;
    double sum = 0;
    FOR_EACH (const struct view_workload, workload, counts->workloads) {
        const struct row *floor = floor_row(workload, subject->id.path->is_static, metric);
        sum += view_estimate(workload, subject, metric_named(metric)).value -
               (floor ? floor->figure.value : (double)NAN);
    }
    return sum / counts->workloads->len;
}

static const char *count_text(double count)
{
    return isnan(count)
               ? "-"
               : format_text("%.*f", fabs(count) < 1 ? 3 : 1, fabs(count) < 0.0005 ? 0 : count);
}

static const char *heading_of(struct column column)
{
    return format_text("%s%s", column.is_simulated ? "simulated " : "", column.event->words);
}

const char *why_it_leads(const struct group *group, const struct subject *leader,
                         const struct subject *rival, double lead)
{
    const struct counts counts = counts_of(group->members);
    g_autoptr(GString) list = g_string_new(NULL);
    const char *most = NULL;
    double greatest = 0, whole = 0;
    for (size_t column = 0; column < counts.width; column++) {
        const struct event *event = counts.columns[column].event;
        const double own = net_count(&counts, column, leader),
                     other = net_count(&counts, column, rival);
        if (isnan(own + other))
            continue;
        g_string_append_printf(list, "%s%s %s against %s%s",
                               !list->len                  ? ""
                               : column + 1 < counts.width ? ", "
                                                           : ", and ",
                               count_text(own), heading_of(counts.columns[column]),
                               list->len ? "" : format_text("%s's ", rival->id.backend),
                               count_text(other));
        whole += fabs(other) * event->weight;
        if ((other - own) * event->weight > greatest) {
            greatest = (other - own) * event->weight;
            most = event->words;
        }
    }
    g_ptr_array_unref(counts.workloads);
    const char *reason = most && greatest >= LEAST_PART_OF_LEAD * lead * whole
                             ? format_text("of these it saves most in %s", most)
                             : "these counts do not explain the lead";
    return list->len ? format_text("On %s, net of the floor, a send by %s takes %s; %s.",
                                   counts.place, leader->id.backend, list->str, reason)
                     : "";
}

/* Those that have a count, fastest first. */
static GPtrArray *counted_subjects(const struct view_workload *workload,
                                   const struct counts *counts)
{
    GPtrArray *subjects = g_ptr_array_new();
    g_autoptr(GArray) ranking = view_rank(workload->itself, workload->subjects, workload->ratio);
    FOR_EACH_ELEMENT (const struct standing, each, ranking)
        if (!is_floor(each->subject) && !isnan(net_count(counts, 0, each->subject)))
            add_once(subjects, each->subject);
    return subjects;
}

static void add_section(struct report *report, const struct view_workload *workload,
                        const struct counts *counts, const GPtrArray *subjects)
{
    const char *title = format_text("Counts per send on %s", counts->place);
    struct table *table =
        table_add(report->tables, SECTION_COUNTERS, format_text("Counters on %s", counts->place),
                  format_text("%s, net of the floor, fastest first", title));
    table_headings(table, "ll", "back end", "path");
    g_autoptr(GArray) marks = marks_new();
    for (size_t column = 0; column < counts->width; column++) {
        table_heading(table, heading_of(counts->columns[column]), true);
        FOR_EACH (const struct subject, subject, subjects) {
            const double count = net_count(counts, column, subject);
            const char *name =
                format_text("%s %s", short_name(subject, NULL), subject->id.path->name);
            const struct mark mark = {.x = NAN,
                                      .label = subject->label ? subject->label : name,
                                      .detail = heading_of(counts->columns[column]),
                                      .aside = count_text(count),
                                      .style = style_of(workload->results, subject->id),
                                      .y = {count, NAN, NAN}};
            g_array_append_val(marks, mark);
        }
    }
    FOR_EACH (const struct subject, subject, subjects) {
        table_texts(table, subject->label ? subject->label : subject->id.backend,
                    subject->id.path->name, NULL);
        for (size_t column = 0; column < counts->width; column++) {
            const double count = net_count(counts, column, subject);
            table_number(table, count, count_text(count));
        }
    }
    const char *name = counts->workloads->len == 1 ? counts->place : workload->facts.name;
    struct figure *figure =
        figure_add(report->figures, format_text("counters-%s", name), SECTION_COUNTERS, title);
    figure->subtitle =
        format_text("Net of the floor; the fastest is first. %s", setting_summary(workload));
    figure->caption = "Each column has a scale of its own, from 0.";
    chart_bars(figure, marks, subjects->len);
}

/* Why the first workload that tried has no cycles, and what to do about it; or NULL. */
static const char *lack_of_pmu(const struct view *view)
{
    FOR_EACH (const struct view_workload, workload, view->workloads) {
        const struct row *cycles = floor_row(workload, false, "cycles");
        const struct row *instructions = floor_row(workload, false, "instructions");
        if (!cycles)
            continue;
        if (!isnan(cycles->figure.value))
            return NULL;
        const json_t *machine =
            json_object_get(results_machine(view->results, workload->facts.name), "machine");
        return format_text(
            "No hardware counts (%.*s). To get them: %s. %s.", (int)strcspn(cycles->note, ":"),
            cycles->note,
            cure_for_counters(cycles->note, json_is_true(json_object_get(machine, "virtual"))),
            !instructions || !g_str_equal(instructions->source, "simulated")
                ? "--simulate lets callgrind stand in"
            : isnan(instructions->figure.value)
                ? format_text("Nor are there simulated ones (%s)", instructions->note)
                : "The simulated ones are callgrind's");
    }
    return NULL;
}

void add_counters(struct report *report)
{
    const GPtrArray *workloads = report->view->workloads;
    const bool are_few =
        json_array_size(results_field(report->view->results, "workloads")) <= FEW_WORKLOADS;
    bool has_any = false;
    FOR_EACH (const struct view_workload, workload, workloads) {
        const bool is_one = workload->parts->len && workload->parts->pdata[0] == workload;
        if (is_one ? !are_few && has_any : are_few)
            continue;
        const struct counts counts = counts_of(workload->parts);
        g_autoptr(GPtrArray) subjects = counts.width ? counted_subjects(workload, &counts) : NULL;
        if (subjects && subjects->len) {
            has_any = true;
            add_section(report, workload, &counts, subjects);
        }
        g_ptr_array_unref(counts.workloads);
    }
    const char *lack = lack_of_pmu(report->view);
    if (lack)
        report_say(report, "%s", lack);
}
