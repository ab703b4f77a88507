/* Turns a trace's events into the stream that sites follow, and works out its checksum. */
#ifndef SENDLAB_BENCH_REPLAY_PLAYER_H
#define SENDLAB_BENCH_REPLAY_PLAYER_H

#include "bench/replay/stage.h"

struct step_state {
    uint64_t result;
    uint32_t version; /* Its selector's, when the step was last described; 0 for never. */
    uint32_t place;   /* In the player's steps. */
};

struct player {
    struct stage stage;
    /* The step that leaves, then one for each of the trace's, then a spare for each, and
     * the step of pressure. */
    struct replay_step *steps;
    struct step_state *states;
    uint32_t *versions; /* For each selector: raised by each change to it. */

    uint32_t pressure_place; /* 0 for none. */

    /* The stream being written. */
    int32_t *cursor;
    uint32_t last_place;
    uint64_t expected;
};

enum { PLAYER_LEAVE = 0 };

/* `pressure` is a level for pressure_step, or 0. */
void player_prepare(struct player *player, uint32_t pressure);

/* Brings a step up to date with the model. With `keep`, an earlier stream's step is left whole. */
void player_describe(struct player *player, uint32_t index, bool keep);

static inline void player_write_place(struct player *player, uint32_t place)
{
    *player->cursor++ =
        ((int32_t)place - (int32_t)player->last_place) * (int32_t)sizeof(struct replay_step);
    player->last_place = place;
}

static inline void player_write(struct player *player, uint32_t index, bool keep)
{
    const struct step_state *state = &player->states[index];
    if (state->version != player->versions[player->stage.trace->steps[index].selector])
        player_describe(player, index, keep);
    player->expected = replay_fold(player->expected, state->result);
    player_write_place(player, state->place);
}

/* Runs a stream that ends with PLAYER_LEAVE. */
static inline uint64_t player_run(const struct player *player, const int32_t *stream,
                                  uint64_t checksum)
{
    return replay_enter(stream, &player->steps[PLAYER_LEAVE], checksum);
}

enum { PRESSURE_PERIOD = 16 };

/* A stand-in for the program's own work, which evicts what dispatch relies on: a step to take after
 * every PRESSURE_PERIOD sends. It makes `level` unpredictable calls across a megabyte of code, and
 * as many loads across a megabyte of data. Its result is 0. */
struct replay_step pressure_step(uint32_t level);

#endif
