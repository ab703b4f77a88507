/* objc4's policies: when a table grows, and what becomes of its entries. */
#include "tests/variants/support.h"

#include <sendlab/layout.h>

/* Sends new selectors. The table must grow at those in `expected`, counted from 1, and no other. */
static void assert_grows_at(const uint32_t *expected, size_t count)
{
    Class cls = class_with_methods(expected[count - 1]);
    for (uint32_t sent = 1, growths = 0; growths < count; sent++) {
        steps_to(cls, sent - 1);
        growths += sent == expected[growths];
        assert_int_equal(sendlab_read_counts().growths, growths);
    }
}

/* objc4 counts the end marker, so tables of 4, 8, 16 and 32 take 2, 5, 11 and 23 entries, each
 * starting empty. */
PROPERTY("hash", a_table_doubles_when_it_and_its_end_marker_pass_three_quarters)
{
    static const uint32_t expected[] = {2 + 1, 2 + 5 + 1, 2 + 5 + 11 + 1, 2 + 5 + 11 + 23 + 1};
    assert_grows_at(expected, COUNT(expected));
}

/* The first pass leaves the last 9 in a table for 11. The second adds two and then discards them
 * all, so it misses throughout and leaves only those two to the third. */
PROPERTY("hash", discarding_takes_three_passes_to_warm)
{
    Class cls = class_with_methods(16);
    assert_int_equal(misses_in_pass(cls, 0, 16), 16);
    assert_int_equal(misses_in_pass(cls, 0, 16), 16);
    assert_int_equal(misses_in_pass(cls, 0, 16), 2);
    assert_int_equal(misses_in_pass(cls, 0, 16), 0);
}

/* The 15 sizes up to 65,536 take 3 x (2^15 - 1) - 15 entries in all, and then it starts again. */
PROPERTY("hash", a_table_stops_at_65536_buckets)
{
    enum { DISCARDED = 3 * ((1 << 15) - 1) - 15 };
    Class cls = class_with_methods(MOST_SELECTORS);
    misses_in_pass(cls, 0, MOST_SELECTORS);
    assert_int_equal(sendlab_read_counts().growths, 14);
    assert_int_equal(misses_in_pass(cls, DISCARDED, MOST_SELECTORS - DISCARDED), 0);
    assert_int_equal(steps_to(cls, DISCARDED - 1), MISS);
}

static void assert_a_swizzle_flushes_downward(void)
{
    make_selectors(2);
    Class root = new_class(Nil, NULL);
    Class middle = new_class(root, NULL);
    Class classes[] = {root, middle, new_class(middle, NULL)};
    add_methods(root, 0, 1);
    add_methods(middle, 1, 1);
    for (size_t i = 0; i < COUNT(classes); i++)
        steps_to(classes[i], 0);
    steps_to(classes[2], 1);
    swizzle(middle, 1);
    for (size_t i = 0; i < COUNT(classes); i++)
        assert_int_equal(steps_to(classes[i], 0), i == 2 ? MISS : 1);
    assert_int_equal(sendlab_read_counts().flushes, 1);
    attach_category(middle);
    assert_int_equal(sendlab_read_counts().flushes, 3);
}

PROPERTY("hash", a_swizzle_flushes_only_the_caches_that_hold_the_old_method)
{
    assert_a_swizzle_flushes_downward();
}

PROPERTY("rehash", a_table_doubles_when_all_its_entries_pass_three_quarters)
{
    static const uint32_t expected[] = {2 + 1, 5 + 1, 11 + 1, 23 + 1};
    assert_grows_at(expected, COUNT(expected));
}

PROPERTY("rehash", one_pass_warms_it)
{
    Class cls = class_with_methods(20);
    assert_int_equal(misses_in_pass(cls, 0, 20), 20);
    assert_int_equal(misses_in_pass(cls, 0, 20), 0);
}

PROPERTY("rehash", a_swizzle_flushes_as_in_hash)
{
    assert_a_swizzle_flushes_downward();
}

/* Tables of 2, 4, 8, 16 and 32 take 2, 4, 8, 14 and 28 entries, each starting empty. */
PROPERTY("arm64-policy", small_tables_fill_completely_and_others_to_seven_eighths)
{
    static const uint32_t expected[] = {2 + 1, 6 + 1, 14 + 1, 28 + 1, 56 + 1};
    assert_grows_at(expected, COUNT(expected));
}

static uint32_t next_with_home(uint32_t number, uintptr_t home)
{
    while (selector_at(number)->key % 8 != home)
        number++;
    return number;
}

PROPERTY("arm64-policy", a_search_runs_downward)
{
    Class cls = class_with_methods(100);
    stretch_table(cls, 7);
    const uint32_t first = next_with_home(0, 0);
    const uint32_t order[] = {first, next_with_home(first + 1, 0), next_with_home(0, 1),
                              next_with_home(0, 7)};
    static const uint32_t steps[] = {1, 2, 1, 2};
    for (size_t i = 0; i < COUNT(order); i++) {
        assert_int_equal(steps_to(cls, order[i]), MISS);
        assert_int_equal(steps_to(cls, order[i]), steps[i]);
    }
}
