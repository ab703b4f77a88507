/* Windows must run again and again, and no runtime can take a method back. So they run on the
 * classes as the trace leaves them, and a change inside one switches its method between two bodies.
 * That invalidates the class and the selector that the program did, at the send where it did, and
 * a stale hit spoils the checksum. A second lap then switches every method back. */
#include "bench/replay/windows.h"

#include "bench/replay/player.h"

enum { STAND_IN = BODY_COUNT / 2 };

/* A change, if there is a `side`, and then the sends that follow it, if there are any. */
struct segment {
    Class side;
    SEL selector;
    IMP imp;
    const int32_t *stream;
};

static struct segment *last_segment(const struct windows *windows)
{
    return &g_array_index(windows->segments, struct segment, windows->segments->len - 1);
}

static void end_segment(const struct windows *windows, struct player *player)
{
    if (last_segment(windows)->stream)
        player_write_place(player, PLAYER_LEAVE);
}

static void plan_change(struct windows *windows, struct player *player,
                        const struct trace_change *change)
{
    const struct stage *stage = &player->stage;
    end_segment(windows, player);
    uint32_t *body = trace_model_method(stage->model, change);
    *body ^= STAND_IN;
    player->versions[change->selector]++;
    struct segment segment = {stage->sides[change->side], stage->selectors[change->selector],
                              body_imp(*body), NULL};
    g_array_append_val(windows->segments, segment);
    segment.side = stage_copy_holder(stage, change);
    if (segment.side)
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

static void plan_lap(struct windows *windows, struct player *player, struct window_places places)
{
    const GPtrArray *changes = player->stage.late_changes;
    uint32_t next_change = 0;
    for (uint32_t window = 0; window < places.count; window++) {
        const uint32_t first = places.first + window * places.spacing;
        for (uint32_t position = first; position < first + places.length; position++) {
            for (; next_change < changes->len; next_change++) {
                const struct trace_change *change = changes->pdata[next_change];
                if (change->position > position)
                    break;
                if (change->position == position)
                    plan_change(windows, player, change);
            }
            if (!last_segment(windows)->stream)
                last_segment(windows)->stream = player->cursor;
            player_write(player, player->stage.trace->events[position], true);
            if (player->pressure_place && (position - first) % PRESSURE_PERIOD == 0) {
                player->expected = replay_fold(player->expected, 0);
                player_write_place(player, player->pressure_place);
            }
        }
        windows->sends += places.length;
    }
}

static struct windows plan_laps(struct player *player, struct window_places places)
{
    const size_t lap_words = places.count * (places.length + places.length / PRESSURE_PERIOD + 1) +
                             player->stage.late_changes->len + 1;
    struct windows windows = {.segments = g_array_new(FALSE, TRUE, sizeof(struct segment))};
    g_array_set_size(windows.segments, 1);
    player->cursor = g_new(int32_t, 2 * lap_words);
    player->expected = 0;
    plan_lap(&windows, player, places);
    if (windows.segments->len > 1)
        plan_lap(&windows, player, places);
    end_segment(&windows, player);
    windows.expected = player->expected;
    return windows;
}

struct windows *windows_plan(struct player *player, struct window_places places, uint32_t parts)
{
    for (uint32_t index = 0; index < player->stage.trace->step_count; index++)
        player_describe(player, index, false);
    struct windows *all = g_new(struct windows, 1 + parts);
    all[0] = plan_laps(player, places);
    for (uint32_t part = 0; part < parts; part++) {
        struct window_places some = places;
        some.count = places.count / parts;
        some.first += part * some.count * places.spacing;
        all[1 + part] = some.count ? plan_laps(player, some) : all[0];
    }
    return all;
}

uint64_t windows_run(const struct windows *windows, const struct player *player)
{
    uint64_t checksum = 0;
    for (uint32_t index = 0; index < windows->segments->len; index++) {
        const struct segment *segment = &g_array_index(windows->segments, struct segment, index);
        if (segment->side)
            stage_replace(segment->side, segment->selector, segment->imp);
        if (segment->stream)
            checksum = player_run(player, segment->stream, checksum);
    }
    return checksum;
}
