/* The exact half of the gate: instructions, misses and memory. */
#include "cli/base/format.h"
#include "cli/base/progress.h"
#include "cli/gate/side.h"

/* What is asked of each worker. */
struct question {
    const char *op;
    const char *source;
    const char *const *metrics;
};

static void add_rows(struct side *side, const struct gated_row *gated,
                     const struct measurement *measurement, const struct question *question)
{
    for (const char *const *name = question->metrics; *name; name++) {
        struct row row = side_new_row(side, gated, measurement->hash);
        row.metric = metric_named(*name);
        row.source = question->source;
        row.note = measurement->empty;
        FOR_EACH_JSON (item, measurement->figures) {
            const struct row figure = row_with_figure(row, item);
            row = figure.metric == row.metric ? figure : row;
        }
        results_add_row(side->results, row);
    }
}

static void ask_all(struct side *side, const GArray *list, uint64_t seed,
                    const struct question *question)
{
    const struct gated_row *rows = (const void *)list->data;
    for (guint first = 0, end = 0; first < list->len; first = end) {
        struct workload_entry *workload = rows[first].workload;
        g_autoptr(GPtrArray) subjects = g_ptr_array_new();
        for (; end < list->len && rows[end].workload->argument == workload->argument; end++) {
            g_ptr_array_add(subjects, (void *)rows[end].subject);
            progress_step(workload->facts.name);
        }
        struct process_set *set = measure_exactly(subjects, workload, seed, question->op);
        for (guint index = first; index < end; index++)
            add_rows(side, &rows[index], set->measurements->pdata[index - first], question);
        set_free(set);
    }
}

void side_count(struct side *side, uint64_t seed, bool allow_pmu)
{
    const guint steps = side->rows[BY_INSTRUCTIONS]->len + side->rows[BY_CENSUS]->len;
    if (!steps)
        return;
    /* Callgrind comes first, since it repeats to the last instruction and the PMU does not. */
    g_autofree char *valgrind = g_find_program_in_path("valgrind");
    const bool pmu = allow_pmu && !valgrind;
    if (!valgrind && side->rows[BY_INSTRUCTIONS]->len && g_str_equal(side->role, "new"))
        notice("there is no valgrind to count instructions; 'make setup gate' installs it");
    progress_begin(format_text("Counting: %s", side->revision.name), steps);
    ask_all(side, side->rows[BY_INSTRUCTIONS], seed,
            &(struct question){pmu ? "count" : "simulate", pmu ? "pmu" : "simulated",
                               WORDS("instructions")});
    /* A back end counts for itself. A runtime that was built elsewhere can only be weighed. */
    g_autoptr(GArray) counted = g_array_new(false, false, sizeof(struct gated_row));
    g_autoptr(GArray) weighed = g_array_new(false, false, sizeof(struct gated_row));
    FOR_EACH_ELEMENT (const struct gated_row, gated, side->rows[BY_CENSUS])
        g_array_append_vals(gated->subject->backend->role == ROLE_PEER ? weighed : counted, gated,
                            1);
    ask_all(side, counted, seed, &(struct question){"census", "exact", WORDS("misses", "bytes")});
    ask_all(side, weighed, seed, &(struct question){"memory", "exact", WORDS("memory")});
    progress_end();
}
