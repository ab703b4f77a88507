/* What the choice is worth, in per cent of the VM's own time (docs/tuning.md). */
#include "cli/analysis/worth.h"
#include "cli/report/content.h"

static const double SMALL_PERCENT = 1;

static const char *named(const struct subject *subject)
{
    return format_text("%s on %s", subject->id.backend, subject->id.path->name);
}

/* The one that an object of the manifest names, or `otherwise`. */
static const struct subject *named_in(const json_t *entry, const char *key, const GArray *ranking,
                                      const struct subject *otherwise)
{
    FOR_EACH_ELEMENT (const struct standing, each, ranking)
        if (each->subject->id.backend == json_text(entry, key) &&
            each->subject->id.path->name == json_text(entry, "path"))
            return each->subject;
    return otherwise;
}

static void compare(struct report *report, const struct logged_run *run, const struct subject *best,
                    const struct subject *other, const char *role)
{
    const struct estimate saving = saving_percent(run, best->id, other->id);
    if (isnan(saving.value)) {
        report_say(report, "Against %s (%s), %s has no figure: %s.", role, named(other),
                   named(best),
                   isnan(saving_per_send(run, best->id, other->id).value)
                       ? "samples.csv lacks their samples"
                       : "its lookups were not counted");
        return;
    }
    const bool costs = saving.value < 0;
    const struct estimate shown =
        costs ? (struct estimate){-saving.value, -saving.high, -saving.low} : saving;
    report_say(report, "Against %s (%s), %s %s %s%% of the VM's time%s (%s ns a send; %s).", role,
               named(other), named(best), costs ? "costs" : "saves", format_number(shown.value),
               shown.value < SMALL_PERCENT ? ", which is under 1%" : "",
               format_number(fabs(saving_per_send(run, best->id, other->id).value)),
               isnan(shown.low) ? "too few sets for an interval"
                                : format_text("95%% interval %s%% to %s%%",
                                              format_number(shown.low), format_number(shown.high)));
}

/* From the gap between the fastest and the slowest. NULL if the figures speak for themselves. */
static const char *verdict(struct estimate gap)
{
    if (gap.value > 100)
        return "That is more than the whole run. Check that --vm-seconds is the CPU time of the "
               "run that was logged, in seconds.";
    if (!(gap.value < SMALL_PERCENT))
        return NULL;
    return gap.high < SMALL_PERCENT
               ? "The whole choice is worth under 1% of the VM's time, so choose by memory or "
                 "simplicity."
               : "The whole choice seems worth under 1% of the VM's time, but these sets cannot "
                 "rule out more.";
}

static void add_sentences(struct report *report, const struct logged_run *run,
                          const GArray *ranking)
{
    if (ranking->len < 2) {
        report_say(report,
                   "Fewer than two subjects ran %s, so there is no choice to "
                   "set against the VM's time.",
                   run->cold);
        return;
    }
    const struct subject *fastest = g_array_index(ranking, struct standing, 0).subject;
    const struct subject *slowest =
        g_array_index(ranking, struct standing, ranking->len - 1).subject;
    const struct subject *best = named_in(run->tuning, "winner", ranking, fastest);
    const struct subject *reference = named_in(run->vm, "reference", ranking, NULL);
    report_say(report,
               "What the choice is worth is an estimate from replay: all %.0f lookups of "
               "%s, from cold, against the VM's %g s of CPU time.",
               logged_lookups(run, best->id), run->trace, run->seconds);
    if (reference == fastest && best == fastest)
        report_say(report, "Nothing is faster there than the reference, %s.", named(reference));
    if (reference && reference != best)
        compare(report, run, best, reference,
                reference == slowest ? "the reference and slowest" : "the reference");
    if (slowest != reference && slowest != best)
        compare(report, run, best, slowest, "the slowest");
    if (fastest != best && fastest != reference)
        compare(report, run, best, fastest, "the fastest from cold");
    const char *last = verdict(saving_percent(run, fastest->id, slowest->id));
    if (last)
        report_say(report, "%s", last);
}

void add_worth(struct report *report)
{
    FOR_EACH (const struct view_workload, workload, report->view->workloads) {
        struct logged_run run;
        if (!logged_run_find(&run, report->view->results, workload->facts.name))
            continue;
        g_autoptr(GPtrArray) timed = g_ptr_array_new();
        FOR_EACH (const struct subject, subject, workload->subjects)
            if (!is_floor(subject) && !view_absence(workload, subject, TIME_METRIC))
                add_once(timed, subject);
        g_autoptr(GArray) ranking = view_rank(workload->itself, timed, TIME_METRIC);
        add_sentences(report, &run, ranking);
    }
}
