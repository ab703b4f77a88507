/* Keeps the table of steps in agreement with the model. */
#include "bench/replay/step_table.h"

#include <string.h>

_Static_assert((2ULL * TRACE_MAX_STEPS + 2) * sizeof(struct replay_step) <= INT32_MAX,
               "an event can span the table");

void step_table_prepare(struct step_table *table, uint32_t pressure)
{
    const struct trace *trace = table->replica.trace;
    table->steps = g_aligned_alloc0(2 * (size_t)trace->step_count + 2, sizeof *table->steps,
                                    sizeof *table->steps);
    table->steps[LEAVING_STEP] = (struct replay_step){.site = (const void *)replay_leave};
    if (pressure) {
        table->pressure_place = 2 * trace->step_count + 1;
        table->steps[table->pressure_place] = pressure_step(pressure);
    }
    table->states = g_new0(struct step_state, trace->step_count);
}

void step_table_describe(struct step_table *table, uint32_t index, bool keep)
{
    const struct trace *trace = table->replica.trace;
    struct step_state *state = &table->states[index];
    struct replay_step step;
    state->result = replica_step(&table->replica, index, &step);
    state->version = table->replica.versions[trace->steps[index].selector];
    state->place = 1 + index;
    if (keep && memcmp(&step, &table->steps[state->place], sizeof step) != 0)
        state->place += trace->step_count;
    table->steps[state->place] = step;
}
