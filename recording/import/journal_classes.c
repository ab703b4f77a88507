/* Defines each class when it is first needed, after its ancestors. */
#include "recording/import/journal_classes.h"

struct class_note {
    uint64_t cls, superclass;
    uint64_t front; /* A class that has been put before it, or 0. */
    uint32_t index; /* In the trace, once it is there. */
    char name[];
};

struct journal_classes {
    struct trace_builder *builder;
    GHashTable *notes;  /* By the address of either side. */
    GHashTable *copies; /* From a name to how many others have had it. */
    GPtrArray *owned;
};

struct journal_classes *journal_classes_new(struct trace_builder *builder)
{
    const struct journal_classes classes = {builder, g_hash_table_new(NULL, NULL),
                                            g_hash_table_new(g_str_hash, g_str_equal),
                                            g_ptr_array_new_with_free_func(g_free)};
    return g_memdup2(&classes, sizeof classes);
}

void journal_classes_free(struct journal_classes *classes)
{
    g_hash_table_unref(classes->notes);
    g_hash_table_unref(classes->copies);
    g_ptr_array_unref(classes->owned);
    g_free(classes);
}

static struct class_note *note_at(const struct journal_classes *classes, uint64_t address)
{
    return address ? g_hash_table_lookup(classes->notes, GSIZE_TO_POINTER(address)) : NULL;
}

void journal_classes_note(struct journal_classes *classes, const struct journal_record *record,
                          const char *name)
{
    struct class_note *note = note_at(classes, record->cls);
    if (!note) {
        g_autofree char *escaped = trace_escape_name(name);
        const size_t size = strlen(escaped) + 1;
        note = g_malloc(sizeof *note + size);
        *note = (struct class_note){.cls = record->cls, .index = TRACE_NONE};
        memcpy(note->name, escaped, size);
        g_ptr_array_add(classes->owned, note);
        g_hash_table_insert(classes->notes, GSIZE_TO_POINTER(record->cls), note);
        g_hash_table_insert(classes->notes, GSIZE_TO_POINTER(record->metaclass), note);
    }
    note->superclass = record->superclass;
    struct class_note *behind = note_at(classes, record->key);
    if (behind)
        behind->front = record->cls;
}

/* An interpreter's classes may share a name, and a mixin has a class in each chain that it is in.
 */
static char *unused_name(struct journal_classes *classes, char *name)
{
    char *unused = g_strdup(name);
    uint32_t copies = GPOINTER_TO_UINT(g_hash_table_lookup(classes->copies, name));
    while (trace_builder_has_class(classes->builder, unused)) {
        g_free(unused);
        unused = g_strdup_printf("%s~%u", name, ++copies + 1);
    }
    g_hash_table_insert(classes->copies, name, GUINT_TO_POINTER(copies));
    return unused;
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than a trace's hierarchy may be.
static uint32_t define(struct journal_classes *classes, struct class_note *note, uint32_t depth)
{
    if (depth > TRACE_MAX_DEPTH)
        trace_builder_fail(classes->builder, "more than the limit of %d levels of classes",
                           TRACE_MAX_DEPTH);
    if (!note || trace_builder_failed(classes->builder))
        return TRACE_NONE;
    if (note->index == TRACE_NONE) {
        const uint32_t superclass = define(classes, note_at(classes, note->superclass), depth + 1);
        g_autofree char *name = unused_name(classes, note->name);
        note->index = trace_builder_define_class(classes->builder, name, superclass);
    }
    return note->index;
}

uint32_t journal_classes_side(struct journal_classes *classes, uint64_t address)
{
    struct class_note *note = note_at(classes, address);
    return note ? trace_side(define(classes, note, 0), address != note->cls) : TRACE_NONE;
}

uint32_t journal_classes_start(struct journal_classes *classes, uint64_t address)
{
    const struct class_note *note = note_at(classes, address);
    return journal_classes_side(classes, note && note->front ? note->front : address);
}
