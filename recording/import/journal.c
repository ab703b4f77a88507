/* Turns a journal's addresses into a trace's indexes. A program with a wild pointer can write to
 * its journal, so nothing here is taken on trust either. */
#include "recording/import/journal.h"

#include "recording/format/model.h"
#include "recording/import/journal_classes.h"
#include "recording/import/sources.h"

#include <string.h>

enum { RECORD_WORDS = sizeof(struct journal_record) / sizeof(uint32_t) };

/* What the runtime said when a step was first taken. */
struct observation {
    uint32_t position, body;
};

struct journal_reader {
    struct trace_builder *builder;
    struct journal_classes *classes;
    GHashTable *selectors, *bodies; /* From an address or key to an index. */
    GHashTable *sites;              /* From a native site's text to its name. */
    GArray *steps;                  /* From the journal's numbers to the trace's. */
    GArray *observations;
    uint32_t position;
};

static void remember(GHashTable *table, uint64_t address, uint32_t index)
{
    g_hash_table_insert(table, GSIZE_TO_POINTER(address), GUINT_TO_POINTER(index + 1));
}

static uint32_t recall(GHashTable *table, uint64_t address)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(table, GSIZE_TO_POINTER(address))) - 1;
}

static void read_step(struct journal_reader *reader, const struct journal_record *record,
                      const char *site)
{
    const uint32_t kind = record->tag == JOURNAL_RESPONDS ? TRACE_RESPONDS
                          : !record->cls                  ? TRACE_NIL
                          : record->tag == JOURNAL_SUPER  ? TRACE_SUPER
                                                          : TRACE_SEND;
    const struct trace_step step = {kind, trace_builder_site(reader->builder, site),
                                    kind == TRACE_SEND
                                        ? journal_classes_start(reader->classes, record->cls)
                                        : journal_classes_side(reader->classes, record->cls),
                                    recall(reader->selectors, record->key)};
    const uint32_t index = trace_builder_send(reader->builder, step);
    g_array_append_val(reader->steps, index);
    struct observation seen = {reader->position++, recall(reader->bodies, record->imp)};
    if (kind == TRACE_RESPONDS)
        seen.body = record->imp ? 0 : TRACE_NONE;
    g_array_append_val(reader->observations, seen);
}

static void read_record(struct journal_reader *reader, const struct journal_record *record,
                        const char *text)
{
    struct trace_builder *builder = reader->builder;
    const char *site =
        record->tag >= JOURNAL_SEND ? g_hash_table_lookup(reader->sites, text) : NULL;
    g_autofree char *name = trace_escape_name(site ? site : text);
    if (record->tag == JOURNAL_CLASS) {
        journal_classes_side(reader->classes, record->cls);
    } else if (record->tag == JOURNAL_METHOD) {
        if (recall(reader->bodies, record->imp) == TRACE_NONE)
            remember(reader->bodies, record->imp, trace_builder_body(builder, NULL));
        trace_builder_set_method(builder, journal_classes_side(reader->classes, record->cls),
                                 recall(reader->selectors, record->key),
                                 recall(reader->bodies, record->imp));
    } else if (record->tag != JOURNAL_SELECTOR && record->tag != JOURNAL_EXEC) {
        read_step(reader, record, name);
    }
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
            return g_strndup((const char *)text, record->text_words * sizeof *text);
        }
    }
    trace_builder_fail(reader->builder, "the program wrote over the recording");
    return NULL;
}

/* GCC's key is two indexes, with the lesser in the upper half. */
static gint compare_keys(const void *first, const void *second)
{
    const uint64_t one = GPOINTER_TO_SIZE(first), other = GPOINTER_TO_SIZE(second);
    const uint64_t one_rank = one << 32 | one >> 32, other_rank = other << 32 | other >> 32;
    return (one_rank > other_rank) - (one_rank < other_rank);
}

static gboolean add_selector(void *key, void *text, void *context)
{
    struct journal_reader *reader = context;
    g_autofree char *name = trace_escape_name(text);
    remember(reader->selectors, GPOINTER_TO_SIZE(key),
             trace_builder_selector(reader->builder, name));
    return FALSE;
}

/* Selectors keep the order in which the program registered them, for it decides how densely a
 * table indexed by selector is filled. Returns where the next program starts. */
static const uint32_t *read_names(struct journal_reader *reader, const uint32_t *cursor,
                                  const uint32_t *end, bool native)
{
    g_autoptr(GStringChunk) names = g_string_chunk_new(1 << 16);
    g_autoptr(GTree) by_key = g_tree_new(compare_keys);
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
            g_tree_insert(by_key, GSIZE_TO_POINTER(record.key), g_string_chunk_insert(names, name));
        else if (name && record.tag == JOURNAL_CLASS)
            journal_classes_note(reader->classes, &record, name);
        else if (name && native && record.tag >= JOURNAL_SEND)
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
            reader->position++;
            continue;
        }
        struct journal_record record;
        g_autofree char *name = take_record(reader, &cursor, end, &record);
        if (name)
            read_record(reader, &record, name);
    }
}

/* A process is one program after another if it calls exec. Returns where the next starts. */
static const uint32_t *read_program(struct journal_reader *reader, const uint32_t *start,
                                    const uint32_t *end, bool native)
{
    g_autoptr(GHashTable) selectors = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) bodies = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) sites = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GArray) steps = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    reader->selectors = selectors;
    reader->bodies = bodies;
    reader->sites = sites;
    reader->steps = steps;
    reader->classes = journal_classes_new(reader->builder);
    const uint32_t *next = read_names(reader, start, end, native);
    read_history(reader, start, next);
    journal_classes_free(reader->classes);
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
    struct journal_reader reader = {.builder = trace_builder_new(), .observations = observations};

    const struct journal *journal = recording->journal;
    const uint32_t length = __atomic_load_n(&journal->length, __ATOMIC_ACQUIRE);
    if (length > (recording->capacity - sizeof *journal) / sizeof(uint32_t)) {
        trace_builder_fail(reader.builder, "the program wrote over the recording");
    } else {
        trace_builder_set_origin(reader.builder, recording->origin);
        const uint32_t *cursor = journal->words, *end = cursor + length;
        while (cursor < end && !trace_builder_failed(reader.builder))
            cursor = read_program(&reader, cursor, end, recording->native);
    }
    if (!reader.position && journal->processes > 1)
        trace_builder_fail(
            reader.builder,
            "its first process sent nothing, and the processes that it forked or ran are not "
            "recorded. Run it in the foreground, or record the child's own command");
    struct trace *trace = trace_builder_finish(reader.builder, error);
    if (trace)
        *surprises = count_surprises(trace, observations);
    return trace;
}
