/* Keeps the table of steps in agreement with the model. */
#include "bench/replay/player.h"

#include <string.h>

_Static_assert((2ULL * TRACE_MAX_STEPS + 2) * sizeof(struct replay_step) <= INT32_MAX,
               "an event can span the table");

void player_prepare(struct player *player, uint32_t pressure)
{
    const struct trace *trace = player->stage.trace;
    player->steps = g_aligned_alloc0(2 * (size_t)trace->step_count + 2, sizeof *player->steps,
                                     sizeof *player->steps);
    player->steps[PLAYER_LEAVE] = (struct replay_step){.site = (const void *)replay_leave};
    if (pressure) {
        player->pressure_place = 2 * trace->step_count + 1;
        player->steps[player->pressure_place] = pressure_step(pressure);
    }
    player->states = g_new0(struct step_state, trace->step_count);
    player->versions = g_new(uint32_t, trace->selector_count);
    for (uint32_t selector = 0; selector < trace->selector_count; selector++)
        player->versions[selector] = 1;
}

void player_describe(struct player *player, uint32_t index, bool keep)
{
    const struct trace *trace = player->stage.trace;
    struct step_state *state = &player->states[index];
    struct replay_step step;
    state->result = stage_step(&player->stage, index, &step);
    state->version = player->versions[trace->steps[index].selector];
    state->place = 1 + index;
    if (keep && memcmp(&step, &player->steps[state->place], sizeof step) != 0)
        state->place += trace->step_count;
    player->steps[state->place] = step;
}
