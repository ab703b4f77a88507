/* Narrowing a view to the subjects of one figure, under the names that a paper gives them. */
#include "cli/analysis/view.h"

#include "cli/base/command.h"
#include "cli/base/format.h"

/* The subjects that answer to NAME or NAME:PATH. */
static GPtrArray *subjects_named(const struct view *view, const char *text)
{
    GPtrArray *found = g_ptr_array_new();
    g_autoptr(GPtrArray) known = g_ptr_array_new();
    FOR_EACH (const struct subject, subject, view->subjects) {
        const char *const names[] = {subject->id.backend, base_name(subject)};
        for (size_t index = 0; index < G_N_ELEMENTS(names); index++) {
            const char *whole = format_text("%s:%s", names[index], subject->id.path->name);
            if (g_str_equal(text, names[index]) || g_str_equal(text, whole))
                add_once(found, subject);
            add_once(known, whole);
        }
    }
    if (!found->len)
        fail_unknown("subject in this run", text, as_words(known));
    return found;
}

void view_select(struct view *view, const GPtrArray *subjects, const GPtrArray *labels)
{
    FOR_EACH (const char, label, labels) {
        /* The name of a point has = in its brackets. */
        g_autoptr(GRegex) form =
            g_regex_new("^((?:\\[[^]]*\\]|[^=[])+)=(.+)$", G_REGEX_RAW, 0, NULL);
        g_autoptr(GMatchInfo) match = NULL;
        if (!g_regex_match(form, label, 0, &match))
            fail_usage("--label takes SUBJECT=TEXT, not '%s'", label);
        g_autofree char *name = g_match_info_fetch(match, 1), *text = g_match_info_fetch(match, 2);
        g_autoptr(GPtrArray) named = subjects_named(view, name);
        FOR_EACH (struct subject, subject, named)
            subject->label = g_intern_string(text);
    }
    g_autoptr(GPtrArray) kept = g_ptr_array_new();
    FOR_EACH (const char, name, subjects)
        g_ptr_array_extend_and_steal(kept, subjects_named(view, name));
    FOR_EACH (const struct view_workload, workload, view->workloads)
        for (guint index = workload->subjects->len; kept->len && index-- > 0;)
            if (!g_ptr_array_find(kept, workload->subjects->pdata[index], NULL))
                g_ptr_array_remove_index(workload->subjects, index);
}
