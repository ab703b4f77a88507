/* A run as JSON: {manifest, workloads: {NAME: {kind, ..., subjects: {"BACKEND PATH": ...}}}}. An
 * estimate is {value, low, high}, and what was not measured is null or left out. */
#include "paper/digest/digest.h"

#include <math.h>

static json_t *estimate_as_json(struct estimate estimate)
{
    return json_pack("{so? so? so?}", "value", json_real(estimate.value), "low",
                     json_real(estimate.low), "high", json_real(estimate.high));
}

static const char *key_of(const struct contender *contender)
{
    return format_text("%s %s", contender->id.backend, contender->id.path->name);
}

/* The paper needs no other pairs. */
static bool are_comparable(const struct contender *first, const struct contender *second)
{
    return first != second &&
           (first->id.path == second->id.path || first->id.backend == second->id.backend ||
            second->is_peer || second->is_floor);
}

static json_t *subject_as_json(const struct view *view, const struct view_workload *workload,
                               const struct contender *contender)
{
    json_t *metrics = json_object(), *absent = json_object(), *versus = json_object();
    FOR_EACH (const struct metric, metric, workload->metrics) {
        const char *reason = view_absence(view, workload, contender, metric);
        if (reason)
            json_object_set_new(absent, metric->name, json_string(reason));
        else
            json_object_set_new(metrics, metric->name,
                                estimate_as_json(view_estimate(view, workload, contender, metric)));
    }
    FOR_EACH (const struct contender, other, workload->contenders) {
        if (!are_comparable(contender, other))
            continue;
        const struct estimate ratio = view_compare(view, workload->parts, contender, other);
        if (isfinite(ratio.value))
            json_object_set_new(versus, key_of(other), estimate_as_json(ratio));
    }
    const json_t *entry = results_backend(view->results, contender->id.backend);
    return json_pack("{ss ss ss ss ss ss sO? so so so}", "key", key_of(contender), "backend",
                     contender->id.backend, "path", contender->id.path->name, "probe",
                     contender->probe, "role", json_text(entry, "role"), "base", contender->base,
                     "parameters", contender->parameters, "metrics", metrics, "absent", absent,
                     "versus", versus);
}

json_t *run_as_json(const struct view *view)
{
    json_t *workloads = json_object();
    FOR_EACH (const struct view_workload, workload, view->workloads) {
        json_t *subjects = json_object();
        FOR_EACH (const struct contender, contender, workload->contenders)
            json_object_set_new(subjects, key_of(contender),
                                subject_as_json(view, workload, contender));
        const struct workload_facts *facts = &workload->facts;
        json_object_set_new(workloads, facts->name,
                            json_pack("{ss ss ss so? so}", "name", facts->name, "kind", facts->kind,
                                      "family", facts->family, "value", json_real(facts->value),
                                      "subjects", subjects));
    }
    return json_pack("{sO so}", "manifest", view->results->manifest, "workloads", workloads);
}
