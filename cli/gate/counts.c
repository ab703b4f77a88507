/* The exact half of the gate: instructions, misses and bytes. */
#include "cli/gate/side.h"

#include "cli/base/child.h"
#include "cli/base/format.h"
#include "cli/base/progress.h"

#include <math.h>

struct request {
    const char *op;
    const char *source;
    const char *const *metrics;
};

static void add_rows(struct side *side, const struct trial *trial, const json_t *answer,
                     const struct request *request)
{
    const json_t *metrics = json_object_get(answer, "metrics");
    for (const char *const *name = request->metrics; *name; name++) {
        struct row row = side_new_row(side, trial, json_text(answer, "hash"));
        row.metric = *name;
        row.source = request->source;
        row.note = json_text(answer, "empty");
        for (size_t index = 0; index < json_array_size(metrics); index++) {
            const json_t *metric = json_array_get(metrics, index);
            if (g_str_equal(json_text(metric, "metric"), *name)) {
                json_unpack((json_t *)metric, "{sF}", "value", &row.value);
                row.unit = json_text(metric, "unit");
                row.note = json_text(metric, "note");
            }
        }
        results_add_row(side->results, row);
    }
}

static void ask_all(struct side *side, const GArray *list, uint64_t seed,
                    const struct request *request)
{
    const struct trial *trials = (const void *)list->data;
    for (guint first = 0, end = 0; first < list->len; first = end) {
        struct workload_entry *workload = trials[first].workload;
        g_autoptr(GPtrArray) subjects = g_ptr_array_new();
        for (; end < list->len && trials[end].workload == workload; end++)
            g_ptr_array_add(subjects, (void *)trials[end].subject);
        progress_step(workload->facts.name);
        g_autoptr(json_t) answers = measure_exactly(subjects, workload, seed, request->op);
        for (guint index = first; index < end; index++) {
            if (index > first)
                progress_step(workload->facts.name);
            add_rows(side, &trials[index], json_array_get(answers, index - first), request);
        }
    }
}

/* A gate that counted nothing would pass everything. */
static void require_instructions(const struct side *side, const char *cure)
{
    const GPtrArray *rows = side->results->rows;
    for (guint index = 0; index < rows->len; index++)
        if (!isnan(((const struct row *)rows->pdata[index])->value))
            return;
    if (rows->len)
        fail(STATUS_BAD_INPUT, "cannot count instructions: %s%s",
             ((const struct row *)rows->pdata[0])->note, cure);
}

void side_count(struct side *side, uint64_t seed, bool allow_pmu)
{
    const guint steps = side->trials[BY_INSTRUCTIONS]->len + side->trials[BY_CENSUS]->len;
    if (!steps)
        return;
    /* Callgrind comes first, since it repeats to the last instruction and the PMU does not. */
    g_autofree char *valgrind = g_find_program_in_path("valgrind");
    const bool pmu = allow_pmu && !valgrind;
    progress_begin(format_text("Counting: %s", side->name), steps);
    ask_all(side, side->trials[BY_INSTRUCTIONS], seed,
            &(struct request){pmu ? "count" : "simulate", pmu ? "pmu" : "simulated",
                              WORDS("instructions")});
    require_instructions(side, valgrind ? "" : "; 'make setup' installs valgrind");
    ask_all(side, side->trials[BY_CENSUS], seed,
            &(struct request){"census", "exact", WORDS("misses", "bytes")});
    progress_end();
}
