/* Turns a journal's addresses into a trace's indexes. A program with a wild pointer can write to
 * its journal, so nothing here is taken on trust either. */
#include "recording/import/journal.h"

#include "recording/format/builder.h"
#include "recording/format/model.h"
#include "recording/import/sources.h"

#include <string.h>

enum {
    RECORD_WORDS = sizeof(struct journal_record) / sizeof(uint32_t),
    MOST_NAME_BYTES = 300, /* Of an interpreter's name, which may be any text of any length. */
};

/* What the runtime said when a step was first taken. */
struct observation {
    uint32_t position, body;
};

/* A class as it stands at the journal's end. A trace's hierarchy is fixed, so a mixin that came
 * late is in its place from the start, and is empty until its methods arrive. */
struct class_note {
    uint64_t cls, superclass;
    uint64_t front; /* A class that has been put before it, or 0. */
    uint32_t index; /* In the trace, once it is there. */
    char name[];
};

/* For one program. */
struct journal_reader {
    struct trace_builder *builder;
    GHashTable *classes;            /* From the address of either side to a counted note. */
    GHashTable *selectors, *bodies; /* From an address or key to an index. */
    GHashTable *sites;              /* From a native site's text to its name. */
    GArray *steps;                  /* From the journal's numbers to the trace's. */
    GArray *observations;
    bool native;
};

static void remember(GHashTable *table, uint64_t address, uint32_t index)
{
    g_hash_table_insert(table, GSIZE_TO_POINTER(address), GUINT_TO_POINTER(index + 1));
}

static uint32_t recall(GHashTable *table, uint64_t address)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(table, GSIZE_TO_POINTER(address))) - 1;
}

static struct class_note *note_at(const struct journal_reader *reader, uint64_t address)
{
    return address ? g_hash_table_lookup(reader->classes, GSIZE_TO_POINTER(address)) : NULL;
}

static void note_class(struct journal_reader *reader, const struct journal_record *record,
                       const char *name)
{
    struct class_note *note = note_at(reader, record->cls);
    if (!note) {
        const size_t size = strlen(name) + 1;
        note = g_rc_box_alloc(sizeof *note + size);
        *note = (struct class_note){.cls = record->cls, .index = TRACE_NONE};
        memcpy(note->name, name, size);
        g_hash_table_insert(reader->classes, GSIZE_TO_POINTER(record->cls), note);
        g_hash_table_insert(reader->classes, GSIZE_TO_POINTER(record->metaclass),
                            g_rc_box_acquire(note));
    }
    note->superclass = record->superclass;
    struct class_note *behind = note_at(reader, record->key);
    if (behind)
        behind->front = record->cls;
}

/* Defines a class when it is first needed, after its ancestors. */
// NOLINTNEXTLINE(misc-no-recursion): no deeper than a trace's hierarchy may be.
static uint32_t define(struct journal_reader *reader, struct class_note *note, uint32_t depth)
{
    struct trace_builder *builder = reader->builder;
    if (!trace_builder_allows(builder, depth, TRACE_MAX_DEPTH, "levels of classes") || !note)
        return TRACE_NONE;
    if (note->index == TRACE_NONE) {
        const uint32_t superclass = define(reader, note_at(reader, note->superclass), depth + 1);
        note->index = trace_builder_define_class(
            builder, trace_builder_name_class(builder, note->name), superclass);
    }
    return note->index;
}

static uint32_t side_at(struct journal_reader *reader, uint64_t address)
{
    struct class_note *note = note_at(reader, address);
    return note ? trace_side(define(reader, note, 0), address != note->cls) : TRACE_NONE;
}

static void read_step(struct journal_reader *reader, const struct journal_record *record,
                      const char *text)
{
    const uint32_t kind = record->tag == JOURNAL_RESPONDS ? TRACE_RESPONDS
                          : !record->cls                  ? TRACE_NIL
                          : record->tag == JOURNAL_SUPER  ? TRACE_SUPER
                                                          : TRACE_SEND;
    const char *site = g_hash_table_lookup(reader->sites, text);
    const struct class_note *note = kind == TRACE_SEND ? note_at(reader, record->cls) : NULL;
    const struct trace_step step = {
        kind, trace_builder_site(reader->builder, site ? site : text),
        side_at(reader, note && note->front ? note->front : record->cls),
        recall(reader->selectors, record->key)};
    struct observation seen = {trace_builder_position(reader->builder),
                               recall(reader->bodies, record->imp)};
    if (kind == TRACE_RESPONDS)
        seen.body = record->imp ? 0 : TRACE_NONE;
    g_array_append_val(reader->observations, seen);
    const uint32_t index = trace_builder_send(reader->builder, step);
    g_array_append_val(reader->steps, index);
}

static void read_method(struct journal_reader *reader, const struct journal_record *record)
{
    if (recall(reader->bodies, record->imp) == TRACE_NONE)
        remember(reader->bodies, record->imp, trace_builder_body(reader->builder, NULL));
    trace_builder_change(reader->builder, side_at(reader, record->cls),
                         recall(reader->selectors, record->key),
                         recall(reader->bodies, record->imp));
}

static char *without_middle(char *text)
{
    const size_t length = strlen(text), half = MOST_NAME_BYTES / 2;
    if (length <= MOST_NAME_BYTES)
        return text;
    g_autofree char *whole = text;
    return g_strdup_printf("%.*s...%s", (int)half, whole, whole + length - half);
}

/* Copies out the record at `*cursor`, moves past it and returns its text. NULL if it is damaged. */
static char *take_record(struct journal_reader *reader, const uint32_t **cursor,
                         const uint32_t *end, struct journal_record *record)
{
    if (end - *cursor >= RECORD_WORDS && **cursor >= JOURNAL_SELECTOR) {
        memcpy(record, *cursor, sizeof *record);
        const uint32_t *text = *cursor + RECORD_WORDS;
        if (record->tag <= JOURNAL_EXEC && record->text_words <= end - text) {
            *cursor = text + record->text_words;
            char *name = g_strndup((const char *)text, record->text_words * sizeof *text);
            return reader->native ? name : without_middle(name);
        }
    }
    trace_builder_fail(reader->builder, "the program wrote over the recording");
    return NULL;
}

/* GCC's key is two indexes, with the lesser in the upper half. */
static gint compare_keys(const void *first, const void *second, void *context G_GNUC_UNUSED)
{
    const uint64_t one = GPOINTER_TO_SIZE(first), other = GPOINTER_TO_SIZE(second);
    const uint64_t one_rank = one << 32 | one >> 32, other_rank = other << 32 | other >> 32;
    return (one_rank > other_rank) - (one_rank < other_rank);
}

static gboolean add_selector(void *key, void *text, void *context)
{
    struct journal_reader *reader = context;
    remember(reader->selectors, GPOINTER_TO_SIZE(key),
             trace_builder_selector(reader->builder, text));
    return FALSE;
}

/* Selectors keep the order in which the program registered them, for it decides how densely a
 * table indexed by selector is filled. Returns where the next program starts. */
static const uint32_t *read_names(struct journal_reader *reader, const uint32_t *cursor,
                                  const uint32_t *end)
{
    g_autoptr(GTree) by_key = g_tree_new_full(compare_keys, NULL, NULL, g_free);
    while (cursor < end && !trace_builder_failed(reader->builder)) {
        if (*cursor < JOURNAL_SELECTOR) {
            cursor++;
            continue;
        }
        struct journal_record record;
        g_autofree char *name = take_record(reader, &cursor, end, &record);
        if (name && record.tag == JOURNAL_EXEC)
            break;
        if (name && record.tag == JOURNAL_SELECTOR)
            g_tree_insert(by_key, GSIZE_TO_POINTER(record.key), g_steal_pointer(&name));
        else if (name && record.tag == JOURNAL_CLASS)
            note_class(reader, &record, name);
        else if (name && reader->native && record.tag >= JOURNAL_SEND)
            g_hash_table_insert(reader->sites, g_steal_pointer(&name), NULL);
    }
    sources_name_sites(reader->sites);
    g_tree_foreach(by_key, add_selector, reader);
    return cursor;
}

static void read_history(struct journal_reader *reader, const uint32_t *cursor, const uint32_t *end)
{
    while (cursor < end && !trace_builder_failed(reader->builder)) {
        if (*cursor < reader->steps->len) {
            trace_builder_repeat(reader->builder,
                                 g_array_index(reader->steps, uint32_t, *cursor++));
            continue;
        }
        struct journal_record record;
        g_autofree char *name = take_record(reader, &cursor, end, &record);
        if (name && record.tag == JOURNAL_CLASS)
            side_at(reader, record.cls);
        else if (name && record.tag == JOURNAL_METHOD)
            read_method(reader, &record);
        else if (name && record.tag >= JOURNAL_SEND && record.tag <= JOURNAL_RESPONDS)
            read_step(reader, &record, name);
    }
}

/* A process is one program after another if it calls exec. Returns where the next starts. */
static const uint32_t *read_program(struct trace_builder *builder, GArray *observations,
                                    const uint32_t *start, const uint32_t *end, bool native)
{
    g_autoptr(GHashTable) classes = g_hash_table_new_full(NULL, NULL, NULL, g_rc_box_release);
    g_autoptr(GHashTable) selectors = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) bodies = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) sites = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GArray) steps = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    struct journal_reader reader = {builder, classes, selectors,    bodies,
                                    sites,   steps,   observations, native};
    const uint32_t *next = read_names(&reader, start, end);
    read_history(&reader, start, next);
    return next;
}

static uint32_t count_surprises(const struct trace *trace, const GArray *observations)
{
    struct trace_model *model = trace_model_new(trace);
    uint32_t surprises = 0, change = 0;
    for (uint32_t index = 0; index < observations->len; index++) {
        const struct observation seen = g_array_index(observations, struct observation, index);
        change = trace_model_advance(model, change, seen.position);
        const struct trace_step *step = &trace->steps[trace->events[seen.position]];
        const uint32_t body = trace_model_find(model, step->side, step->selector).body;
        surprises += step->kind == TRACE_RESPONDS
                         ? (body == TRACE_NONE) != (seen.body == TRACE_NONE)
                         : body != seen.body;
    }
    trace_model_free(model);
    return surprises;
}

struct trace *trace_from_journal(const struct recording *recording, uint32_t *surprises,
                                 GError **error)
{
    g_autoptr(GArray) observations = g_array_new(FALSE, FALSE, sizeof(struct observation));
    struct trace_builder *builder = trace_builder_new(TRACE_ANY_TEXT);

    const struct journal *journal = recording->journal;
    const uint32_t length = __atomic_load_n(&journal->length, __ATOMIC_ACQUIRE);
    if (length > (recording->capacity - sizeof *journal) / sizeof(uint32_t)) {
        trace_builder_fail(builder, "the program wrote over the recording");
    } else {
        trace_builder_set_origin(builder, recording->origin);
        const uint32_t *cursor = journal->words, *end = cursor + length;
        while (cursor < end && !trace_builder_failed(builder))
            cursor = read_program(builder, observations, cursor, end, recording->native);
    }
    if (!observations->len && journal->processes > 1)
        trace_builder_fail(
            builder,
            "its first process sent nothing, and the processes that it forked or ran are not "
            "recorded. Run it in the foreground, or record the child's own command");
    struct trace *trace = trace_builder_finish(builder, error);
    if (trace)
        *surprises = count_surprises(trace, observations);
    return trace;
}
