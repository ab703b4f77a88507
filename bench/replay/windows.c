/* Windows must run again and again, and no runtime can take a method back. So they run on the
 * classes as the trace leaves them, and a change inside one switches its method between two bodies.
 * That invalidates the class and the selector that the program did, at the send where it did, and
 * a stale hit spoils the checksum. A second lap then switches every method back. A flush, a free
 * and a new key leave nothing to switch back, so each lap just repeats them. */
#include "bench/replay/windows.h"

/* A change, and then the sends that follow it, if there are any. */
struct window_segment {
    struct class_change change;
    const int32_t *stream;
};

static struct window_segment *last_segment(const struct windows *windows)
{
    return &g_array_index(windows->segments, struct window_segment, windows->segments->len - 1);
}

static void end_segment(const struct windows *windows, struct step_table *table)
{
    if (last_segment(windows)->stream)
        step_table_write_place(table, LEAVING_STEP);
}

static void plan_change(struct windows *windows, struct step_table *table,
                        const struct trace_change *change)
{
    end_segment(windows, table);
    const struct window_segment segment = {.change =
                                               replica_plan_change(&table->replica, change, true)};
    g_array_append_val(windows->segments, segment);
}

struct window_places windows_place(const struct trace *trace, bool is_condensed)
{
    const uint32_t events = trace->event_count, spacing = events / WINDOW_COUNT;
    if (events <= TIMED_EVENTS)
        return (struct window_places){1, events, 0, events};
    if (is_condensed)
        return (struct window_places){WINDOW_COUNT, WINDOW_EVENTS, events - TIMED_EVENTS,
                                      WINDOW_EVENTS};
    return (struct window_places){WINDOW_COUNT, WINDOW_EVENTS, (spacing - WINDOW_EVENTS) / 2,
                                  spacing};
}

static void plan_lap(struct windows *windows, struct step_table *table, struct window_places places)
{
    const GPtrArray *changes = table->replica.late_changes;
    uint32_t next_change = 0;
    for (uint32_t window = 0; window < places.count; window++) {
        const uint32_t first = places.first + window * places.spacing;
        for (uint32_t position = first; position < first + places.length; position++) {
            for (; next_change < changes->len; next_change++) {
                const struct trace_change *change = changes->pdata[next_change];
                if (change->position > position)
                    break;
                if (change->position == position)
                    plan_change(windows, table, change);
            }
            if (!last_segment(windows)->stream)
                last_segment(windows)->stream = table->cursor;
            const uint32_t step = table->replica.trace->events[position];
            windows->queries += table->replica.trace->steps[step].kind == TRACE_RESPONDS;
            step_table_write(table, step, true);
            if (table->pressure_place && (position - first) % PRESSURE_PERIOD == 0) {
                table->expected = replay_fold(table->expected, 0);
                step_table_write_place(table, table->pressure_place);
            }
        }
        windows->sends += places.length;
    }
}

static struct windows plan_laps(struct step_table *table, struct window_places places)
{
    const size_t lap_words = places.count * (places.length + places.length / PRESSURE_PERIOD + 1) +
                             table->replica.late_changes->len + 1;
    struct windows windows = {.segments = g_array_new(FALSE, TRUE, sizeof(struct window_segment))};
    g_array_set_size(windows.segments, 1);
    table->cursor = g_new(int32_t, 2 * lap_words);
    table->expected = 0;
    plan_lap(&windows, table, places);
    if (windows.segments->len > 1)
        plan_lap(&windows, table, places);
    end_segment(&windows, table);
    windows.expected = table->expected;
    return windows;
}

struct windows *windows_plan(struct step_table *table, struct window_places places, uint32_t parts)
{
    for (uint32_t index = 0; index < table->replica.trace->step_count; index++)
        step_table_describe(table, index, false);
    struct windows *all = g_new(struct windows, 1 + parts);
    all[0] = plan_laps(table, places);
    for (uint32_t part = 0; part < parts; part++) {
        struct window_places some = places;
        some.count = places.count / parts;
        some.first += part * some.count * places.spacing;
        all[1 + part] = some.count ? plan_laps(table, some) : all[0];
    }
    return all;
}

uint64_t windows_run(const struct windows *windows, const struct step_table *table)
{
    uint64_t checksum = 0;
    for (uint32_t index = 0; index < windows->segments->len; index++) {
        const struct window_segment *segment =
            &g_array_index(windows->segments, struct window_segment, index);
        change_make(&segment->change);
        if (segment->stream)
            checksum = step_table_run(table, segment->stream, checksum);
    }
    return checksum;
}
