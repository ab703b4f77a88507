/* The project's targets, and whether the runs meet them. */
#include "cli/report/report.h"

#include "cli/report/content.h"

#include <stdio.h>

/* These stand where a back end's name might: the fastest, or for memory the smallest, of a kind. */
static const char BEST_OF_OURS[] = "(ours)", BEST_PEER[] = "(peer)";

struct target {
    const char *title;
    const char *family; /* Of workloads. The worst of them decides. */
    const char *subject, *path, *rival;
    double limit;
    bool is_memory; /* Then the subject is judged on its largest path. */
};

static const struct target targets[] = {
    {"Best inline, against the floor", TRACE_MEAN, BEST_OF_OURS, "inline", "floor", 1.10, false},
    {"Best inline, against the fastest peer", TRACE_MEAN, BEST_OF_OURS, "inline", BEST_PEER, 0.70,
     false},
    {"Best lookup, against gcc", TRACE_MEAN, BEST_OF_OURS, "lookup", "gcc", 0.90, false},
    {"Best lookup, against objfw", TRACE_MEAN, BEST_OF_OURS, "lookup", "objfw", 1, false},
    {"Best send, against libobjc2", TRACE_MEAN, BEST_OF_OURS, "send", "libobjc2", 0.70, false},
    {"patch's lookup, against gcc", TRACE_MEAN, "patch", "lookup", "gcc", 0.70, false},
    {"patch's lookup, against objfw", TRACE_MEAN, "patch", "lookup", "objfw", 0.90, false},
    {"hybrid's memory, against the smallest peer", TRACE_MEAN, "hybrid", NULL, BEST_PEER, 1 / 3.0,
     true},
    {"Its inline, against the fastest other", TRACE_MEAN, "hybrid", "inline", BEST_OF_OURS, 1.05,
     false},
    {"Its lookup, against the fastest other", TRACE_MEAN, "hybrid", "lookup", BEST_OF_OURS, 1.05,
     false},
    {"Its send, against the fastest other", TRACE_MEAN, "hybrid", "send", BEST_OF_OURS, 1.05,
     false},
    {"Its cold sends", "cold", "hybrid", "lookup", "gcc", 1, false},
    {"Its swizzling, at the worst rate", "swizzle", "hybrid", "lookup", "gcc", 1, false},
    {"Its class creation", "class-creation", "hybrid", "lookup", "gcc", 1, false},
    {"patch's cold sends", "cold", "patch", "lookup", "gcc", 1, false},
};

struct target_outcome {
    const struct view_workload *workload; /* NULL if nothing measured it. */
    const struct subject *subject, *rival;
    struct estimate ratio;
};

static bool answers_to(const struct subject *subject, const char *name, const char *path)
{
    if (is_floor(subject) || is_peer(subject))
        return g_str_equal(subject->id.backend, name) || (is_peer(subject) && name == BEST_PEER);
    return (name == BEST_OF_OURS || g_str_equal(subject->id.backend, name)) &&
           (!path || subject->id.path == path_named(path));
}

/* Neither a back end nor its twin in C is its own rival. */
static bool is_kin(const struct subject *other, const struct subject *subject)
{
    return subject && (other->id.backend == subject->id.backend ||
                       other->id.backend == format_text("%s-c", subject->id.backend));
}

/* The best of several is flattered by the samples that chose it. So the odd sets choose and the
 * even ones measure, if each half is enough for an interval. */
static bool is_halved(const struct results *results, const struct target *target)
{
    const bool chooses = target->subject == BEST_OF_OURS || target->rival == BEST_OF_OURS ||
                         target->rival == BEST_PEER;
    return chooses && !target->is_memory &&
           json_number_value(results_field(results, "sets")) >=
               2 * (double)sign_test_minimum(USUAL_CONFIDENCE);
}

static double standing_of(const struct view_workload *workload, const struct target *target,
                          const struct subject *subject)
{
    const struct subject_id floor = {g_intern_string(FLOOR), DIRECT_PATH};
    if (is_halved(workload->results, target))
        return paired_mean(workload->results, workload->parts, subject->id, floor, ODD_SETS).value;
    return view_estimate(workload, subject, target->is_memory ? workload->memory : workload->ratio)
        .value;
}

/* The subject, or if that is given its rival. NULL if the workload has none. */
static const struct subject *choose(const struct view_workload *workload,
                                    const struct target *target, const struct subject *subject)
{
    const char *name = subject ? target->rival : target->subject;
    const double sign = target->is_memory && !subject ? -1 : 1;
    const struct subject *chosen = NULL;
    double least = INFINITY;
    FOR_EACH (const struct subject, each, workload->subjects) {
        const double value = sign * standing_of(workload, target, each);
        if (!each->id.path->is_static && answers_to(each, name, target->path) &&
            !is_kin(each, subject) && value < least) {
            chosen = each;
            least = value;
        }
    }
    return chosen;
}

static struct target_outcome measure(const struct view_workload *workload,
                                     const struct target *target)
{
    const struct subject *subject = choose(workload, target, NULL);
    const struct subject *rival = subject ? choose(workload, target, subject) : NULL;
    if (!rival)
        return (struct target_outcome){.ratio = NO_ESTIMATE};
    const enum half half = is_halved(workload->results, target) ? EVEN_SETS : ALL_SETS;
    if (!target->is_memory)
        return (struct target_outcome){
            workload, subject, rival,
            paired_mean(workload->results, workload->parts, subject->id, rival->id, half)};
    const double ratio = view_estimate(workload, subject, workload->memory).value /
                         view_estimate(workload, rival, workload->memory).value;
    return (struct target_outcome){workload, subject, rival, {ratio, ratio, ratio}};
}

/* "Best" is taken from the main run alone, so that luck in another cannot meet a target. */
static struct target_outcome worst_outcome(const GPtrArray *views, const struct target *target)
{
    struct target_outcome worst = {0};
    for (unsigned run = 0; run < (target->subject == BEST_OF_OURS ? 1 : views->len); run++) {
        const struct view *view = views->pdata[run];
        if (g_str_equal(results_text(view->results, "link"), "static"))
            continue;
        FOR_EACH (const struct view_workload, workload, view->workloads) {
            if (!g_str_equal(workload->facts.family, target->family))
                continue;
            const struct target_outcome outcome = measure(workload, target);
            if (outcome.ratio.value > worst.ratio.value)
                worst = outcome;
        }
    }
    return worst;
}

static const char *verdict(struct estimate ratio, double limit)
{
    if (ratio.high <= limit || ratio.low > limit)
        return ratio.value <= limit ? "met" : "missed";
    return format_text("%s, %s", ratio.value <= limit ? "met" : "missed",
                       isnan(ratio.low) ? "with no interval" : "within noise");
}

static void add_row(struct table *table, const struct target *target, struct target_outcome outcome)
{
    table_text(table, target->title);
    table_text(table, format_text("%s×", format_number(target->limit)));
    if (!outcome.workload) {
        table_texts(table, "–", "–", "not measured", NULL);
        return;
    }
    const struct workload_facts *facts = &outcome.workload->facts;
    const bool is_point = isfinite(facts->value);
    table_text(table,
               format_text("%s / %s%s%s", outcome.subject->id.backend, outcome.rival->id.backend,
                           is_point ? ", " : "", is_point ? facts->name : ""));
    table_cell(table,
               (struct table_cell){.text = format_text("%.3f×", outcome.ratio.value),
                                   .interval = outcome.ratio.low < outcome.ratio.high
                                                   ? format_text("[%.3f, %.3f]", outcome.ratio.low,
                                                                 outcome.ratio.high)
                                                   : NULL},
               NULL);
    table_text(table, verdict(outcome.ratio, target->limit));
}

void print_targets(const GPtrArray *runs)
{
    g_autoptr(GPtrArray) views = g_ptr_array_new();
    FOR_EACH (const struct results, run, runs)
        g_ptr_array_add(views, view_new(run));
    const struct results *results = runs->pdata[0];
    struct table *table = table_new(format_text(
        "Paired ratios with 95%% intervals and shared linkage, on %s at commit %s%s. "
        "All but the last four are geometric means over the traces. Where several "
        "runs measure a named back end's target, the worst decides. \"Within noise\" means "
        "that the interval includes the limit.",
        results_text(results, "machine.cpu"),
        *results_text(results, "commit") ? results_text(results, "commit") : "unknown",
        json_is_true(results_field(results, "quick")) ? ", in a quick run" : ""));
    table->title = "Targets";
    table_headings(table, "lrlrl", "Target", "At most", "Compared", "Measured", "Verdict");
    for (size_t index = 0; index < G_N_ELEMENTS(targets); index++)
        add_row(table, &targets[index], worst_outcome(views, &targets[index]));
    g_autoptr(GString) markdown = g_string_new(NULL);
    table_write_markdown(table, markdown);
    fputs(markdown->str, stdout);
}
