#include "tests/trace/support.h"

#include "recording/format/payload.h"

#include <stdlib.h>
#include <string.h>
#include <zstd.h>

GBytes *written(const struct trace *trace, enum trace_form form)
{
    char *bytes = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&bytes, &size);
    (form == TRACE_TEXT ? trace_write_text : trace_write_binary)(trace, stream);
    fclose(stream);
    return g_bytes_new_with_free_func(bytes, size, free, bytes);
}

struct trace *parsed(GBytes *file, GError **error)
{
    return trace_parse(g_bytes_get_data(file, NULL), g_bytes_get_size(file), error);
}

GBytes *framed(const void *payload, size_t size, bool with_checksum)
{
    ZSTD_CCtx *context = ZSTD_createCCtx();
    ZSTD_CCtx_setParameter(context, ZSTD_c_compressionLevel, 1);
    ZSTD_CCtx_setParameter(context, ZSTD_c_checksumFlag, with_checksum);
    void *frame = g_malloc(ZSTD_compressBound(size));
    const size_t frame_size =
        ZSTD_compress2(context, frame, ZSTD_compressBound(size), payload, size);
    ZSTD_freeCCtx(context);
    return g_bytes_new_take(g_realloc(frame, frame_size), frame_size);
}

static bool same_key(const uint64_t *one, uint32_t index, const uint64_t *other, uint32_t place)
{
    return one && other ? one[index] == other[place] : one == other;
}

static bool same_change(const struct trace *one, const struct trace *other, uint32_t index)
{
    const struct trace_change *first = &one->changes[index], *second = &other->changes[index];
    return memcmp(first, second, offsetof(struct trace_change, body)) == 0 &&
           (first->selector != TRACE_REKEY ||
            same_key(one->class_keys, first->body, other->class_keys, second->body));
}

static bool same_send(const struct trace *one, const struct trace *other, uint32_t position)
{
    const struct trace_step *first = &one->steps[one->events[position]];
    const struct trace_step *second = &other->steps[other->events[position]];
    return first->kind == second->kind && first->side == second->side &&
           g_str_equal(one->selector_names[first->selector],
                       other->selector_names[second->selector]) &&
           g_str_equal(one->site_names[first->site], other->site_names[second->site]);
}

/* Text may number sites, steps and bodies afresh. */
bool survives_text(const struct trace *trace)
{
    g_autoptr(GBytes) text = written(trace, TRACE_TEXT);
    struct trace *again = parsed(text, NULL);
    bool same = again && again->event_count == trace->event_count &&
                again->change_count == trace->change_count &&
                again->class_count == trace->class_count;
    for (uint32_t cls = 0; same && cls < trace->class_count; cls++)
        same = again->superclasses[cls] == trace->superclasses[cls] &&
               g_str_equal(again->class_names[cls], trace->class_names[cls]) &&
               same_key(again->class_keys, cls, trace->class_keys, cls);
    for (uint32_t selector = 0; same && selector < trace->selector_count; selector++)
        same = same_key(again->selector_keys, selector, trace->selector_keys, selector);
    for (uint32_t index = 0; same && index < trace->change_count; index++)
        same = same_change(trace, again, index);
    for (uint32_t position = 0; same && position < trace->event_count; position++)
        same = same_send(trace, again, position);
    trace_free(again);
    return same;
}
