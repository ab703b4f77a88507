/* Finds what a log's text stands for, and makes it when it is new. */
#include "recording/format/payload.h"
#include "recording/import/log.h"

uint32_t log_site(const struct call_log *log, const char *text)
{
    void *index = NULL;
    if (!g_hash_table_lookup_extended(log->sites_by_text, text, NULL, &index)) {
        g_autofree char *name = trace_escape_name(text);
        index = GUINT_TO_POINTER(trace_builder_site(log->builder, name));
        g_hash_table_insert(log->sites_by_text, g_strdup(text), index);
    }
    return GPOINTER_TO_UINT(index);
}

struct logged_selector *log_selector(const struct call_log *log, const char *text)
{
    struct logged_selector *selector = g_hash_table_lookup(log->selectors_by_text, text);
    if (!selector && *text) {
        g_autofree char *name = trace_escape_name(text);
        selector = g_new0(struct logged_selector, 1);
        selector->index = trace_builder_selector(log->builder, name);
        g_hash_table_insert(log->selectors_by_text, g_strdup(text), selector);
        g_ptr_array_add(log->selectors, selector);
    }
    return selector;
}

/* A name's later lives are NAME~2 and so on. */
static struct logged_class *new_class(const struct call_log *log, const char *text, uint32_t life)
{
    g_autofree char *stem = trace_escape_name(text);
    char *name = life == 1 ? g_strdup(stem) : g_strdup_printf("%s~%u", stem, life);
    while (g_hash_table_contains(log->class_names, name)) {
        g_free(name);
        name = g_strdup_printf("%s~%u", stem, ++life);
    }
    g_autoptr(GError) error = NULL;
    if (!trace_check_name(name, &error) ||
        !trace_within_limit(log->classes->len + 1, TRACE_MAX_CLASSES, "classes", &error))
        trace_builder_fail(log->builder, "%s", error->message);
    struct logged_class *cls = g_new(struct logged_class, 1);
    *cls = (struct logged_class){.name = name,
                                 .life = life,
                                 .ancestors = g_hash_table_new(NULL, NULL),
                                 .histories = g_hash_table_new_full(NULL, NULL, NULL, g_free),
                                 .methods = g_hash_table_new_full(NULL, NULL, NULL, g_free),
                                 .number = log->classes->len,
                                 .index = TRACE_NONE};
    g_hash_table_add(log->class_names, name);
    g_hash_table_insert(log->classes_by_text, g_strdup(text), cls);
    g_ptr_array_add(log->classes, cls);
    return cls;
}

struct logged_class *log_class(const struct call_log *log, const char *text)
{
    if (!*text)
        return NULL;
    struct logged_class *cls = g_hash_table_lookup(log->classes_by_text, text);
    return cls && !cls->is_freed ? cls : new_class(log, text, cls ? cls->life + 1 : 1);
}
