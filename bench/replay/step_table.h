/* Turns a trace's events into the stream that sites follow, and works out its checksum. */
#pragma once

#include "bench/replay/replica.h"

struct step_state {
    uint64_t result;
    uint32_t version; /* Its selector's, when the step was last described; 0 for never. */
    uint32_t place;   /* In the table's steps. */
};

struct step_table {
    struct replica replica;
    /* The step that leaves, then one for each of the trace's, then a spare for each, and
     * the step of pressure. */
    struct replay_step *steps;
    struct step_state *states;
    uint32_t pressure_place; /* 0 for none. */

    /* The stream being written. */
    int32_t *cursor;
    uint32_t last_place;
    uint64_t expected;
};

enum { LEAVING_STEP = 0 };

/* `pressure` is a level for pressure_step, or 0. */
void step_table_prepare(struct step_table *table, uint32_t pressure);

/* Brings a step up to date with the model. With `keep`, an earlier stream's step is left whole. */
void step_table_describe(struct step_table *table, uint32_t index, bool keep);

static inline void step_table_write_place(struct step_table *table, uint32_t place)
{
    *table->cursor++ =
        ((int32_t)place - (int32_t)table->last_place) * (int32_t)sizeof(struct replay_step);
    table->last_place = place;
}

static inline void step_table_write(struct step_table *table, uint32_t index, bool keep)
{
    const struct step_state *state = &table->states[index];
    if (state->version != table->replica.versions[table->replica.trace->steps[index].selector])
        step_table_describe(table, index, keep);
    table->expected = replay_fold(table->expected, state->result);
    step_table_write_place(table, state->place);
}

/* Runs a stream that ends with LEAVING_STEP. */
static inline uint64_t step_table_run(const struct step_table *table, const int32_t *stream,
                                      uint64_t checksum)
{
    return replay_enter(stream, &table->steps[LEAVING_STEP], checksum);
}

enum { PRESSURE_PERIOD = 16 };

/* A stand-in for the program's own work, which evicts what dispatch relies on: a step to take after
 * every PRESSURE_PERIOD sends. It makes `level` unpredictable calls across a megabyte of code, and
 * as many loads across a megabyte of data. Its result is 0. */
struct replay_step pressure_step(uint32_t level);
