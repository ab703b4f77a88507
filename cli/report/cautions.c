/* What a reader must know before trusting a run: the files that were not tested, the rows that fell
 * short of the precision, and those that moved with the core's other thread. */
#include "cli/report/content.h"

#include "cli/analysis/precision.h"
#include "cli/analysis/sibling.h"

static struct table *new_table(GPtrArray *tables, const char *title, const char *caption)
{
    struct table *table = table_add(tables, SECTION_CAUTIONS, title, caption);
    table_headings(table, "llll", "workload", "back end", "path", "against");
    return table;
}

static void add_key(struct table *table, const struct row *row)
{
    table_texts(table, row->workload, row->subject.backend, row->subject.path->name,
                row->metric->versus, NULL);
}

static void add_shortfalls(GPtrArray *tables, const struct results *results)
{
    uint32_t rows = 0;
    double seconds = 0;
    g_autoptr(GArray) shortfalls = shortfalls_of(results, &rows, &seconds);
    if (!shortfalls->len)
        return;
    const json_t *setting =
        results_machine(results, g_array_index(shortfalls, struct shortfall, 0).row->workload);
    struct table *table = new_table(
        tables, "Short of the precision",
        format_text("%u of %u ratios are not within %g%% either side. Reaching that would take "
                    "about %.0f s more: repeat the command with --resume and a --time-limit.",
                    shortfalls->len, rows,
                    json_number_value(json_object_get(setting, "precision_percent")),
                    ceil(seconds)));
    table_headings(table, "rrr", "within", "sets", "sets needed");
    FOR_EACH_ELEMENT (const struct shortfall, shortfall, shortfalls) {
        add_key(table, shortfall->row);
        table_number(table, shortfall->reach,
                     isinf(shortfall->reach) ? "no interval"
                                             : format_text("%.1f%%", shortfall->reach));
        table_number(table, shortfall->sets, format_text("%u", shortfall->sets));
        table_number(table, shortfall->sets_needed, format_text("%u", shortfall->sets_needed));
    }
}

static void add_dependences(GPtrArray *tables, const struct results *results)
{
    g_autoptr(GArray) dependences = dependences_of(results);
    if (!dependences->len)
        return;
    const json_t *setting =
        results_machine(results, g_array_index(dependences, struct dependence, 0).row->workload);
    struct table *table = new_table(
        tables, "Moved by the core's other thread",
        format_text(
            "The measuring core's other thread was busy in %.0f%% of the rounds, and %u ratio%s "
            "with it. A run at another moment may differ by more than their intervals.",
            json_number_value(json_object_get(setting, "sibling_busy_percent")), dependences->len,
            dependences->len == 1 ? " moved" : "s moved"));
    table_headings(table, "rr", "when quiet", "when busy");
    FOR_EACH_ELEMENT (const struct dependence, dependence, dependences) {
        add_key(table, dependence->row);
        table_number(table, dependence->quiet, format_number(dependence->quiet));
        table_number(table, dependence->busy, format_number(dependence->busy));
    }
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
    add_shortfalls(report->tables, report->view->results);
    add_dependences(report->tables, report->view->results);
}
