/* Deciding who plays in each set. */
#include "cli/measure/sampler.h"

#include "cli/analysis/statistics.h"
#include "cli/base/progress.h"
#include "cli/measure/recipe.h"

/* Counts vary little, and this many give an interval. */
enum { COUNTED_SETS = USUAL_SETS };
/* Against a deadline, a contestant that has had this many sets, and this many times the median
 * contestant's time, waits for the others to catch up. */
enum { FAIR_SETS = 6, FAIR_SHARES = 2 };
enum { PROGRESS_STEPS = 1000 };

struct contest *contest_new(struct workload_entry *workload)
{
    const struct contest contest = {
        workload, g_ptr_array_new_with_free_func(g_free),
        .program = is_program(workload->facts) ? program_prepare(workload) : NULL};
    return g_memdup2(&contest, sizeof contest);
}

void contest_enter(struct contest *contest, const struct subject *subject, bool is_baseline)
{
    const struct contestant contestant = {.subject = subject, .is_baseline = is_baseline};
    g_ptr_array_add(contest->contestants, g_memdup2(&contestant, sizeof contestant));
}

void contest_free(void *contest)
{
    g_ptr_array_unref(((struct contest *)contest)->contestants);
    g_free(contest);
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

static void account_for(struct contest *contest, const struct process_set *set)
{
    contest->number = set->number;
    FOR_EACH (struct contestant, contestant, contest->contestants) {
        const struct lane *lane = set_lane(set, contestant->subject->id);
        if (!lane)
            continue;
        contestant->sets++;
        contestant->seconds += lane->seconds;
        contestant->is_empty = *lane->empty;
    }
}

static bool needs_more(const struct contestant *contestant)
{
    return !contestant->is_empty && contestant->sets < contestant->wanted;
}

static void look(const struct sampler *sampler, const struct contest *contest,
                 struct contestant *contestant)
{
    if (!contestant->is_empty && !needs_more(contestant))
        contestant->wanted = sampler->sets_wanted
                                 ? sampler->sets_wanted(sampler, contest, contestant)
                                 : sampler->most_sets;
}

static double fair_share(const GPtrArray *contests)
{
    g_autoptr(GArray) seconds = g_array_new(FALSE, FALSE, sizeof(double));
    FOR_EACH (const struct contest, contest, contests)
        FOR_EACH (const struct contestant, contestant, contest->contestants)
            if (needs_more(contestant))
                g_array_append_val(seconds, contestant->seconds);
    return FAIR_SHARES * median((const void *)seconds->data, seconds->len);
}

/* Empty if nobody is to play. */
static GPtrArray *choose_players(const struct contest *contest, double share)
{
    GPtrArray *players = g_ptr_array_new();
    bool is_needed = false;
    FOR_EACH (struct contestant, contestant, contest->contestants) {
        const bool plays = needs_more(contestant) &&
                           (contestant->sets < FAIR_SETS || contestant->seconds <= share);
        is_needed |= plays;
        if (plays || (contestant->is_baseline && !contestant->is_empty))
            g_ptr_array_add(players, contestant);
    }
    g_ptr_array_set_size(players, is_needed ? (gint)players->len : 0);
    return players;
}

void sampler_keep(const struct sampler *sampler, struct process_set *set)
{
    results_add_set(sampler->results, set);
    if (sampler->destination)
        destination_keep(sampler->destination, set);
}

static void play_set(const struct sampler *sampler, struct contest *contest, GPtrArray *players,
                     uint32_t number)
{
    struct process_set *set = set_new(contest->workload->facts.name, number);
    set->batch = contest->batch;
    FOR_EACH (struct contestant, player, players)
        player->lane = set_add_lane(set, player->subject->id);
    struct schedule schedule = sampler->schedule;
    schedule.counters = number <= COUNTED_SETS ? schedule.counters : NULL;

    /* A shard, or a run that is resumed, repeats what the whole run would do. */
    const guint32 seeds[] = {schedule.seed, g_str_hash(set->workload), number};
    g_autoptr(GRand) random = g_rand_new_with_seed_array(seeds, G_N_ELEMENTS(seeds));
    shuffle(players, random);
    if (contest->program)
        time_programs(contest->program, set, players, &schedule);
    else
        time_workers(contest, set, players, &schedule, random);

    sampler_keep(sampler, set);
    account_for(contest, set);
    FOR_EACH (struct contestant, player, players)
        look(sampler, contest, player);
}

/* Gives each contest its set of that number. Returns whether to go on. */
static bool sweep(const struct sampler *sampler, const GPtrArray *contests, uint32_t number,
                  int64_t start)
{
    const double share = sampler->deadline ? fair_share(contests) : (double)INFINITY;
    bool is_open = false;
    FOR_EACH (struct contest, contest, contests) {
        const int64_t now = g_get_monotonic_time();
        if (sampler->deadline && now >= sampler->deadline && number > 1)
            return false;
        const double part = sampler->deadline
                                ? (double)(now - start) / (double)MAX(sampler->deadline - start, 1)
                                : (number - 1.0) / sampler->most_sets;
        progress_at((size_t)(part * PROGRESS_STEPS), contest->workload->facts.name);
        g_autoptr(GPtrArray) players = choose_players(contest, share);
        is_open |= players->len > 0;
        if (players->len && contest->number < number)
            play_set(sampler, contest, players, number);
    }
    return is_open;
}

void sampler_run(const struct sampler *sampler, const GPtrArray *contests)
{
    FOR_EACH (struct contest, contest, contests) {
        FOR_EACH (const struct process_set, set,
                  results_sets(sampler->results, contest->workload->facts.name))
            if (set->number && set->batch == contest->batch)
                account_for(contest, set);
        FOR_EACH (struct contestant, contestant, contest->contestants)
            look(sampler, contest, contestant);
    }
    progress_begin("Timing", contests->len ? PROGRESS_STEPS : 0);
    const int64_t start = g_get_monotonic_time();
    for (uint32_t number = 1;
         number <= sampler->most_sets && sweep(sampler, contests, number, start); number++)
        continue;
    progress_end();
}
