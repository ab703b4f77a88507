/* Short races, each of which keeps one narrow window open. */
#include "tests/runtime/threads/race.h"

static void stress(race_step *sender_step, race_step *changer_step, uint32_t owners,
                   uint32_t selectors)
{
    race_prepare(owners, selectors);
    race(sender_step, changer_step, effort.stress_milliseconds);
}

TEST(sends_race_with_each_others_fills)
{
    stress(send_some, send_some, OWNERS, SELECTORS);
}

TEST(a_change_during_a_slow_lookup_leaves_no_stale_entry)
{
    stress(send_some, swizzle_any, 1, 2);
}

TEST(sends_race_with_additions_swizzles_moves_and_disposals)
{
    stress(send_or_dispose, change_anything, OWNERS, SELECTORS);
}
