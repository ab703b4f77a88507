/* Nothing here names a back end, so a user's file is treated as ours are. */
#include "cli/measure/interpreter.h"

#include "cli/base/command.h"
#include "cli/base/format.h"
#include "cli/build/choice.h"
#include "cli/build/points.h"
#include "cli/build/workloads.h"
#include "cli/build/workspace.h"
#include "cli/measure/sampler.h"

static const struct backend *twin_of(const struct backend *backend)
{
    return backend->sha256 ? twin_of_file(workspace_root(), backend)
                           : backend_find(format_text("%s-c", backend->name));
}

GArray *interpreter_choices(const GArray *choices)
{
    FOR_EACH_ELEMENT (const struct choice, choice, choices)
        if (choice->path && choice->path != INLINE_PATH)
            fail("an interpreter has the probe in its own send, which is the inline path; leave "
                 "out /%s after %s",
                 choice->path->name, choice->backend->name);
    g_autoptr(GPtrArray) offered = subjects_choose(workspace_root(), choices, NULL, false);
    GArray *usable = choices_new();
    FOR_EACH_ELEMENT (const struct choice, choice, choices) {
        const struct subject *found = NULL;
        FOR_EACH (const struct subject, subject, offered)
            if (choice_selects(choice, subject) && subject->id.path == INLINE_PATH &&
                !subject->patches)
                found = subject;
        if (found)
            choices_put(usable,
                        (struct choice){g_str_equal(found->probe, "C") ? choice->backend
                                                                       : twin_of(choice->backend),
                                        INLINE_PATH, choice->is_named});
        else if (choice->is_named)
            fail("%s patches machine code, so an interpreter cannot use it", choice->backend->name);
        else
            notice("%s is left out, since it patches machine code", choice->backend->name);
    }
    return usable;
}

static struct process_set *census_on(const GPtrArray *subjects, const char *workload)
{
    g_autoptr(GPtrArray) found = workloads_named(workspace_root(), workload);
    return measure_exactly(subjects, found->pdata[0], 1, "census");
}

static const char *kind_of(const struct subject *subject, bool grows_with_classes)
{
    const json_t *facts = description_of(subject->root, subject->backend);
    if (json_integer_value(json_object_get(facts, "cell_bytes")))
        return "site cache";
    if (grows_with_classes)
        return "class cache";
    return json_is_true(json_object_get(facts, "reads_ancestors")) ? "search with no cache"
                                                                   : "global cache";
}

GPtrArray *kinds_of(const GPtrArray *subjects)
{
    GPtrArray *kinds = g_ptr_array_new();
    struct process_set *few = census_on(subjects, "classes-200");
    struct process_set *more = census_on(subjects, "classes-600");
    FOR_EACH (const struct subject, subject, subjects) {
        const bool grows =
            census_figure(more, subject, BYTES_METRIC) > census_figure(few, subject, BYTES_METRIC);
        g_ptr_array_add(kinds, (void *)g_intern_string(kind_of(subject, grows)));
    }
    set_free(few);
    set_free(more);
    return kinds;
}
