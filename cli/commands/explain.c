/* `sendlab explain`: a run of two subjects with every count, set side by side. */
#include "cli/base/format.h"
#include "cli/build/checking.h"
#include "cli/build/choice.h"
#include "cli/build/workspace.h"
#include "cli/commands/run_options.h"

/* The first path that both have; or NULL, for each one's own. */
static const struct path *common_path(const GPtrArray *subjects, const struct choice choices[2])
{
    for (const char *const *name = path_names(); *name; name++) {
        const struct path *path = path_named(*name);
        if (first_selected(subjects, &(struct choice){choices[0].backend, .path = path}) &&
            first_selected(subjects, &(struct choice){choices[1].backend, .path = path}))
            return path;
    }
    return NULL;
}

static void choose_pair(struct run_plan *plan, char *const *words, const struct subject *pair[2])
{
    g_autoptr(GArray) chosen = choices_new();
    struct choice choices[2];
    for (size_t side = 0; side < 2; side++) {
        const struct word word = word_parse(words[side]);
        choices[side] = (struct choice){backend_find(word.point), .path = word.path};
        choices_put(chosen, (struct choice){.backend = choices[side].backend});
    }
    g_autoptr(GPtrArray) offered =
        subjects_choose(workspace_root(), chosen, NULL, plan->link == LINK_STATIC);
    const struct path *usual =
        plan->paths->len ? plan->paths->pdata[0] : common_path(offered, choices);
    plan->subjects = g_ptr_array_new();
    add_once(plan->subjects, offered->pdata[0]); /* The floor. */
    for (size_t side = 0; side < 2; side++) {
        choices[side].path = choices[side].path ? choices[side].path : usual;
        pair[side] = first_selected(offered, &choices[side]);
        if (!pair[side])
            fail("%s does not run on that path", choices[side].backend->name);
        if (!plan->unchecked)
            check_once(choices[side].backend);
        add_once(plan->subjects, pair[side]);
    }
    if (pair[0] == pair[1])
        fail_usage("those two are the same subject");
    subjects_build(plan->subjects);
}

static json_t *id_of(const struct subject *subject)
{
    return json_pack("{ss ss}", "backend", subject->id.backend, "path", subject->id.path->name);
}

static int explain(void)
{
    struct run_plan plan = plan_new();
    char **operands = plan_read_options(
        &plan, FLAGS(workloads_flag(&plan, "trace-plparse"), {.name = "backends=BACKENDS"},
                     {.name = "shard=I/N"}, {.name = "vm-seconds=S"}));
    if (g_strv_length(operands) != 2)
        fail_usage("name two back ends, as in 'sendlab explain ./mine.c hash'");
    if (plan.paths->len > 1 || plan.link == LINK_BOTH)
        fail_usage("explain takes one path and one linkage; write A:PATH B:PATH for two paths");
    plan_begin(&plan);
    FOR_EACH (const struct workload_entry, workload, plan.workloads)
        if (is_program(workload->facts))
            fail("%s is a whole program; record it, and explain its trace", workload->facts.name);
    const struct subject *pair[2];
    choose_pair(&plan, operands, pair);
    plan.explain = plan.simulate = true;
    add_once(plan.versus, format_text("%s:%s", pair[1]->id.backend, pair[1]->id.path->name));

    struct results *results = plan_measure(&plan);
    json_t *traces = json_object(), *instructions = json_object();
    FOR_EACH (struct workload_entry, workload, plan.workloads) {
        json_object_set_new(instructions, workload->facts.name,
                            differing_instructions(pair, workload, plan.schedule.seed));
        json_object_set_new(traces, workload->facts.name,
                            attribute_difference(pair, workload, plan.schedule.seed));
    }
    json_object_set_new(results->manifest, "explanation",
                        json_pack("{s[oo] so so}", "subjects", id_of(pair[0]), id_of(pair[1]),
                                  "traces", traces, "instructions", instructions));
    conclude_run(results, plan.destination);
    return STATUS_FINE;
}

SENDLAB_COMMAND(
        .name = "explain", .summary = "Set two back ends side by side, and say how they differ",
        .run = explain, .operands = "BACKEND[:PATH] BACKEND[:PATH] --out DIR",
        .details =
            "Each is a back end, a .c file, a peer or a runtime as NAME=PATH. Without a path,\n"
            "they are taken on the first that both have.\n"
            "" WORKLOADS_HELP);
