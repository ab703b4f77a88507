/* Deciding who plays in each set. */
#include "cli/measure/sampler.h"

#include "cli/base/progress.h"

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

/* Empty if nobody needs another set. */
static GPtrArray *choose_players(const struct sampler *sampler, const struct contest *contest)
{
    GPtrArray *players = g_ptr_array_new();
    bool is_needed = false;
    FOR_EACH (struct contestant, contestant, contest->contestants) {
        if (contestant->is_empty)
            continue;
        const bool needs_more =
            !sampler->needs_more || sampler->needs_more(sampler, contest, contestant);
        is_needed |= needs_more;
        if (needs_more || contestant->is_baseline)
            g_ptr_array_add(players, contestant);
    }
    g_ptr_array_set_size(players, is_needed ? (gint)players->len : 0);
    return players;
}

static void play_set(const struct sampler *sampler, struct contest *contest, GPtrArray *players)
{
    struct process_set *set = set_new(contest->workload->facts.name, contest->number);
    FOR_EACH (struct contestant, player, players)
        player->lane = set_add_lane(set, player->subject->id);

    /* The name is in the seed so that a shard repeats what the whole run would do. */
    const guint32 seeds[] = {sampler->schedule.seed, g_str_hash(set->workload), set->number};
    g_autoptr(GRand) random = g_rand_new_with_seed_array(seeds, G_N_ELEMENTS(seeds));
    shuffle(players, random);
    contest->play(contest, players, &sampler->schedule, random);

    FOR_EACH (struct contestant, player, players) {
        player->sets++;
        player->is_empty = *player->lane->empty;
    }
    results_add_set(sampler->results, set);
}

void sampler_run(const struct sampler *sampler, const GPtrArray *contests)
{
    progress_begin("Timing", (size_t)sampler->most_sets * contests->len);
    bool has_played = true;
    for (uint32_t number = 1; has_played && number <= sampler->most_sets; number++) {
        has_played = false;
        FOR_EACH (struct contest, contest, contests) {
            progress_step(contest->workload->facts.name);
            g_autoptr(GPtrArray) players = choose_players(sampler, contest);
            if (!players->len)
                continue;
            contest->number = number;
            play_set(sampler, contest, players);
            has_played = true;
        }
    }
    progress_end();
}
