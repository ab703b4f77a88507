/* Deciding which subjects run in each set. */
#include "cli/measure/sampler.h"

#include "cli/base/progress.h"
#include "cli/measure/recipe.h"

/* Counts vary little, and this many give an interval. */
enum { COUNTED_SETS = USUAL_SETS };
enum { PROGRESS_STEPS = 1000 };

struct batch *batch_new(struct workload_entry *workload)
{
    const struct batch batch = {workload, g_ptr_array_new_with_free_func(g_free),
                                .program =
                                    is_program(workload->facts) ? program_prepare(workload) : NULL};
    return g_memdup2(&batch, sizeof batch);
}

void batch_enter(struct batch *batch, const struct subject *subject, bool is_baseline)
{
    const struct member member = {.subject = subject, .is_baseline = is_baseline};
    g_ptr_array_add(batch->members, g_memdup2(&member, sizeof member));
}

void batch_free(void *batch)
{
    g_ptr_array_unref(((struct batch *)batch)->members);
    g_free(batch);
}

void shuffle(GPtrArray *items, GRand *random)
{
    for (guint left = items->len; left > 1; left--) {
        const gint32 chosen = g_rand_int_range(random, 0, (gint32)left);
        void *last = items->pdata[left - 1];
        items->pdata[left - 1] = items->pdata[chosen];
        items->pdata[chosen] = last;
    }
}

static void account_for(struct batch *batch, const struct process_set *set)
{
    batch->last_set = set->number;
    FOR_EACH (struct member, member, batch->members) {
        const struct measurement *measurement = set_measurement(set, member->subject->id);
        if (!measurement)
            continue;
        member->sets++;
        member->seconds += measurement->seconds;
        member->is_empty = *measurement->empty;
    }
}

static void look(const struct sampler *sampler, const struct batch *batch, struct member *member)
{
    if (!member->is_empty && !needs_more(member))
        member->wanted = sampler->sets_wanted ? sampler->sets_wanted(sampler, batch, member)
                                              : sampler->most_sets;
}

static bool is_any_urgent(const GPtrArray *batches)
{
    FOR_EACH (const struct batch, batch, batches)
        FOR_EACH (const struct member, member, batch->members)
            if (member->is_urgent)
                return true;
    return false;
}

/* Empty if none is to run. */
static GPtrArray *choose_members(const struct batch *batch, bool only_urgent)
{
    GPtrArray *members = g_ptr_array_new();
    bool is_needed = false;
    FOR_EACH (struct member, member, batch->members) {
        const bool is_due = only_urgent ? member->is_urgent : needs_more(member);
        is_needed |= is_due;
        if (is_due || (member->is_baseline && !member->is_empty))
            g_ptr_array_add(members, member);
    }
    g_ptr_array_set_size(members, is_needed ? (gint)members->len : 0);
    return members;
}

void sampler_keep(const struct sampler *sampler, struct process_set *set)
{
    results_add_set(sampler->results, set);
    if (sampler->destination)
        destination_keep(sampler->destination, set);
}

static void take_set(const struct sampler *sampler, struct batch *batch, GPtrArray *members,
                     uint32_t number)
{
    struct process_set *set = set_new(batch->workload->facts.name, number);
    set->batch = batch->index;
    FOR_EACH (struct member, member, members)
        member->measurement = set_add_measurement(set, member->subject->id);
    struct schedule schedule = sampler->schedule;
    schedule.counters = number <= COUNTED_SETS ? schedule.counters : NULL;

    /* A shard, or a run that is resumed, repeats what the whole run would do. */
    const guint32 seeds[] = {schedule.seed, g_str_hash(set->workload), number};
    g_autoptr(GRand) random = g_rand_new_with_seed_array(seeds, G_N_ELEMENTS(seeds));
    shuffle(members, random);
    if (batch->program)
        time_programs(batch->program, set, members, &schedule);
    else
        time_workers(batch, set, members, &schedule, random);

    sampler_keep(sampler, set);
    account_for(batch, set);
    FOR_EACH (struct member, member, members)
        look(sampler, batch, member);
}

/* Gives each batch its set of that number. Returns whether to go on. */
static bool take_sets(const struct sampler *sampler, const GPtrArray *batches, uint32_t number,
                      int64_t start)
{
    if (sampler->review)
        sampler->review(sampler, batches);
    const bool only_urgent = is_any_urgent(batches);
    bool is_open = false;
    FOR_EACH (struct batch, batch, batches) {
        const int64_t now = g_get_monotonic_time();
        if (sampler->deadline && now >= sampler->deadline && number > 1)
            return false;
        const double part = sampler->deadline
                                ? (double)(now - start) / (double)MAX(sampler->deadline - start, 1)
                                : (number - 1.0) / sampler->most_sets;
        progress_at((size_t)(part * PROGRESS_STEPS), batch->workload->facts.name);
        g_autoptr(GPtrArray) members = choose_members(batch, only_urgent);
        is_open |= members->len > 0;
        if (members->len && batch->last_set < number)
            take_set(sampler, batch, members, number);
    }
    return is_open;
}

void sampler_run(const struct sampler *sampler, const GPtrArray *batches)
{
    uint32_t finished = MOST_SETS;
    FOR_EACH (struct batch, batch, batches) {
        if (batch->program)
            choose_reference(batch);
        FOR_EACH (const struct process_set, set,
                  results_sets(sampler->results, batch->workload->facts.name))
            if (set->number && set->batch == batch->index)
                account_for(batch, set);
        FOR_EACH (struct member, member, batch->members)
            look(sampler, batch, member);
        finished = MIN(finished, batch->last_set);
    }
    progress_begin("Timing", batches->len ? PROGRESS_STEPS : 0);
    const int64_t start = g_get_monotonic_time();
    for (uint32_t number = finished + 1;
         number <= sampler->most_sets && take_sets(sampler, batches, number, start); number++)
        continue;
    progress_end();
}
