/* Steps keep their order of first use, so the result is a trace like any other. */

#include "bench/replay/windows.h"
#include "recording/format/payload.h"

struct condensed {
    GArray *events, *changes;
};

static void add_warm_up(const struct condensed *out, const struct replica *replica)
{
    const struct trace *trace = replica->trace;
    g_autofree uint32_t *last_chunks = g_new0(uint32_t, trace->step_count);
    uint32_t next_change = 0, next_late = 0, chunk = 1, in_chunk = 0;
    for (uint32_t position = 0;; position++) {
        bool is_marked = false;
        for (;
             next_change < trace->change_count && trace->changes[next_change].position == position;
             next_change++) {
            if (next_late < replica->late_changes->len &&
                replica->late_changes->pdata[next_late] == &trace->changes[next_change]) {
                next_late++;
                in_chunk = CHUNK_EVENTS;
            }
            struct trace_change change = trace->changes[next_change];
            change.position = out->events->len;
            g_array_append_val(out->changes, change);
            is_marked = true;
        }
        if (position == trace->event_count)
            break;
        if (in_chunk++ == CHUNK_EVENTS) {
            chunk++;
            in_chunk = 1;
        }
        /* Changes that came apart must stay apart, so the send after one is always kept. */
        const uint32_t step = trace->events[position];
        if (last_chunks[step] != chunk || is_marked)
            g_array_append_val(out->events, step);
        last_chunks[step] = chunk;
    }
    /* This keeps the last changes apart from the first window's. */
    g_array_append_val(out->events, trace->events[trace->event_count - 1]);
}

static void add_windows(const struct condensed *out, const struct replica *replica)
{
    const struct window_places places = windows_place(replica->trace, false);
    uint32_t next_late = 0;
    for (uint32_t window = 0; window < places.count; window++) {
        const uint32_t first = places.first + window * places.spacing;
        for (; next_late < replica->late_changes->len; next_late++) {
            struct trace_change change =
                *(const struct trace_change *)replica->late_changes->pdata[next_late];
            if (change.position >= first + places.length)
                break;
            if (change.position < first)
                continue;
            change.position += out->events->len - first;
            g_array_append_val(out->changes, change);
        }
        g_array_append_vals(out->events, replica->trace->events + first, places.length);
    }
}

static GBytes *payload_with(const struct trace *trace, const struct condensed *out)
{
    const struct trace_header *original = g_bytes_get_data(trace->payload, NULL);
    struct trace_header header = *original;
    header.change_count = out->changes->len;
    header.event_count = out->events->len;
    const char *middle = (const char *)(original + 1);
    GString *bytes = g_string_new_len((const char *)&header, sizeof header);
    g_string_append_len(bytes, middle, (const char *)trace->changes - middle);
    g_string_append_len(bytes, out->changes->data,
                        (gssize)(out->changes->len * sizeof *trace->changes));
    g_string_append_len(bytes, out->events->data,
                        (gssize)(out->events->len * sizeof *trace->events));
    g_string_append_len(bytes, trace->origin, header.name_bytes);
    return g_string_free_to_bytes(bytes);
}

void condense(const struct replica *replica, const char *path)
{
    if (replica->trace->event_count <= TIMED_EVENTS)
        return;
    g_autoptr(GArray) events = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    g_autoptr(GArray) changes = g_array_new(FALSE, FALSE, sizeof(struct trace_change));
    const struct condensed out = {events, changes};
    add_warm_up(&out, replica);
    add_windows(&out, replica);
    struct trace *shorter = trace_from_payload(payload_with(replica->trace, &out), NULL);
    /* A worker that finds no file condenses the trace for itself. */
    g_autofree char *bytes = NULL;
    size_t size = 0;
    FILE *stream = shorter ? open_memstream(&bytes, &size) : NULL;
    if (stream)
        trace_write(shorter, TRACE_BINARY, stream);
    if (stream && fclose(stream) == 0)
        g_file_set_contents(path, bytes, (gssize)size, NULL);
    trace_free(shorter);
}
