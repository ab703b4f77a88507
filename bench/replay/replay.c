/* The workload that replays a trace: all of it for the census, and windows of it for time. */
#include "bench/replay/clone.h"
#include "bench/replay/windows.h"
#include "bench/worker/protocol.h"

struct replay {
    struct trace *trace; /* Freed once the windows are planned. */
    struct step_table table;
    bool is_condensed;
    const struct windows *windows, *selected;
    uint32_t chunks;       /* Played so far. A change ends a chunk early. */
    uint32_t *last_chunks; /* For each step. */
    const struct trial *trial;
    uint32_t position, changes_made; /* How far the trace has been played. */
    uint64_t checksum;
    bool played;
    uint64_t warm_up_error;
};

static void create(struct trial *trial)
{
    g_autoptr(GError) error = NULL;
    struct replay *replay = trial->state = g_new0(struct replay, 1);
    replay->trial = trial;
    replay->is_condensed = trial->condensed && g_file_test(trial->condensed, G_FILE_TEST_EXISTS);
    replay->trace = trace_load(replay->is_condensed ? trial->condensed : trial->file, &error);
    if (!replay->trace) {
        trial->error = g_strdup(error->message);
    } else if (!replica_build(&replay->table.replica, replay->trace, trial, &error)) {
        trial->error = g_strdup_printf("%s: cannot be replayed: %s", trial->file, error->message);
    } else {
        step_table_prepare(&replay->table, trial->pressure);
        replay->last_chunks = g_new0(uint32_t, replay->trace->step_count);
    }
}

/* Writing the stream is replay's work, and not the program's. */
static void time_if_cold(const struct trial *trial, bool is_timed)
{
    if (trial->run_clock)
        trial->run_clock(trial->clock, is_timed);
}

/* Sends the events up to `end`, among which there is no change. */
static void play_until(struct replay *replay, uint32_t end, bool repeats)
{
    uint32_t position = replay->position;
    struct step_table *table = &replay->table;
    const uint32_t *events = replay->trace->events;
    uint32_t *last_chunks = replay->last_chunks;
    int32_t chunk[CHUNK_EVENTS + 1];
    const uint32_t length = replay->trial->after_send ? 1 : CHUNK_EVENTS;
    while (position < end) {
        const uint32_t number = ++replay->chunks;
        table->cursor = chunk;
        for (const uint32_t stop = MIN(end, position + length); position < stop; position++) {
            const uint32_t step = events[position];
            if (repeats || last_chunks[step] != number) {
                last_chunks[step] = number;
                step_table_write(table, step, false);
            }
        }
        step_table_write_place(table, LEAVING_STEP);
        table->cursor = NULL;
        time_if_cold(replay->trial, true);
        replay->checksum = step_table_run(table, chunk, replay->checksum);
        time_if_cold(replay->trial, false);
        const uint32_t last = events[position - 1];
        if (replay->trial->after_send)
            replay->trial->after_send(last, replay->trace->steps[last].kind == TRACE_NIL);
    }
    replay->position = position;
}

/* Plays on up to the event `end`, with each change where it happened. Changes at the very end are
 * made only if the trace ends there. Allocates nothing. */
static uint64_t play(struct replay *replay, uint32_t end, bool repeats)
{
    struct step_table *table = &replay->table;
    const GPtrArray *changes = table->replica.late_changes;
    for (; replay->changes_made < changes->len; replay->changes_made++) {
        const struct trace_change *change = changes->pdata[replay->changes_made];
        if (change->position >= end && end < replay->trace->event_count)
            break;
        play_until(replay, change->position, repeats);
        time_if_cold(replay->trial, true);
        replica_change(&table->replica, change);
        time_if_cold(replay->trial, false);
    }
    replay->played = true;
    play_until(replay, end, repeats);
    return replay->checksum;
}

static uint64_t whole(struct trial *trial)
{
    struct replay *replay = trial->state;
    const struct trace *trace = replay->trace;
    const uint64_t end =
        trial->is_cold ? (uint64_t)trace->event_count * ++trial->cold_parts / WORKER_COLD_PARTS
                       : trace->event_count;
    const uint64_t checksum = play(replay, (uint32_t)end, true);
    trial->sends = trace->event_count;
    trial->expected = replay->table.expected;
    return checksum;
}

static void select_stretch(struct trial *trial, uint32_t stretch)
{
    struct replay *replay = trial->state;
    replay->selected = &replay->windows[stretch];
    trial->sends = replay->selected->sends;
    trial->queries = replay->selected->queries;
    trial->expected = replay->selected->expected;
}

/* Windows alone would leave tables smaller, and sites less polymorphic, than the program did. One
 * of each distinct send in each chunk fills them as it did, in a small part of the time. Once in
 * the whole trace would not do: a table that is emptied as it grows refills with hot sends first.
 */
static void start(struct trial *trial)
{
    struct replay *replay = trial->state;
    if (!replay->played) {
        /* A condensed trace ends with its windows. */
        const uint32_t end = replay->trace->event_count - (replay->is_condensed ? TIMED_EVENTS : 0);
        const uint64_t checksum = play(replay, end, replay->is_condensed);
        replay->warm_up_error = checksum - replay->table.expected;
    }
    if (trial->condensed && !replay->is_condensed)
        condense(&replay->table.replica, trial->condensed);
    replay->windows = windows_plan(
        &replay->table, windows_place(replay->trace, replay->is_condensed), trial->stretches);
    if (trial->calls_directly)
        trial->empty = replay_call_directly(replay->table.steps + LEAVING_STEP + 1,
                                            2 * (size_t)replay->trace->step_count);
    trace_free(g_steal_pointer(&replay->trace));
    select_stretch(trial, 0);
}

static uint64_t pass(struct trial *trial)
{
    const struct replay *replay = trial->state;
    return windows_run(replay->selected, &replay->table) + replay->warm_up_error;
}

const struct workload replay_workload = {
    .family = "trace",
    .version = 1,
    .kind = "trace",
    .summary = "Sends recorded from a program, each from a site of its own",
    .favours = "whatever suits that program",
    .default_point = 1,
    .create = create,
    .whole = whole,
    .start = start,
    .select = select_stretch,
    .pass = pass,
};
