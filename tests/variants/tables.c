/* The back ends that index and never search. */
#include "tests/variants/support.h"

#include <sendlab/layout.h>

/* Random sends and swizzles: only a pair's first send may miss. */
PROPERTY("vtable", every_hit_is_one_slot)
{
    enum { CLASSES = 100, SELECTORS = 400 };
    static bool sent[CLASSES][SELECTORS];
    Class classes[CLASSES] = {class_with_methods(SELECTORS)};
    for (uint32_t i = 1; i < CLASSES; i++)
        classes[i] = new_class(classes[i / 2], NULL);
    uint64_t state = first_seed;
    for (uint32_t send = 1; send <= 20000; send++) {
        const uint32_t i = random_below(&state, CLASSES);
        const uint32_t number = random_below(&state, random_below(&state, SELECTORS) + 1);
        assert_int_equal(steps_to(classes[i], number), sent[i][number] ? 1 : MISS);
        sent[i][number] = true;
        if (send % 1000 == 0)
            swizzle(classes[0], number);
    }
}

/* A directory of 782 pages, and one page of 128 slots. A flat row would be 800,000 bytes. */
PROPERTY("vtable", the_last_of_100000_selectors_costs_a_directory_and_a_page)
{
    make_selectors(MOST_SELECTORS);
    Class cls = new_class(Nil, NULL);
    add_methods(cls, MOST_SELECTORS - 1, 1);
    const uint64_t before = live_bytes();
    steps_to(cls, MOST_SELECTORS - 1);
    assert_in_range(live_bytes() - before, (782 + 128) * 8, (782 + 128) * 8 + 128);
}

enum { NODE_BYTES = 256 * 8 };

static void assert_nodes_since(uint64_t before, uint32_t nodes)
{
    assert_in_range(live_bytes() - before, nodes * NODE_BYTES, nodes * (NODE_BYTES + 64));
}

PROPERTY("radix", a_subclass_copies_only_the_way_to_its_own_methods)
{
    Class root = class_with_methods(1000);
    assert_int_equal(misses_in_pass(root, 0, 1000), 1);
    const uint64_t before = live_bytes();
    Class child = new_class(root, NULL);
    assert_int_equal(misses_in_pass(child, 0, 1000), 1);
    assert_nodes_since(before, 0);
    add_methods(child, 0, 1);
    assert_nodes_since(before, 2);
    add_methods(child, 512, 1);
    assert_nodes_since(before, 3);
    assert_int_equal(misses_in_pass(child, 0, 1000), 0);
}

PROPERTY("radix", a_change_reaches_all_subclasses_with_no_miss_and_no_copy_for_them)
{
    make_selectors(600);
    Class root = new_class(Nil, NULL);
    add_methods(root, 0, 1);
    Class children[100];
    for (size_t i = 0; i < COUNT(children); i++) {
        add_methods(children[i] = new_class(root, NULL), 256, 1);
        steps_to(children[i], 0);
    }
    const uint64_t before = live_bytes();
    swizzle(root, 0);
    add_methods(root, 512, 1);
    for (size_t i = 0; i < COUNT(children); i++) {
        assert_int_equal(steps_to(children[i], 0), 2);
        assert_int_equal(steps_to(children[i], 512), 2);
    }
    assert_nodes_since(before, 1);
}

PROPERTY("radix", a_tree_gains_a_level_past_65536_selectors)
{
    make_selectors(65536 + 1);
    Class cls = new_class(Nil, NULL);
    add_methods(cls, 0, 1);
    steps_to(cls, 0);
    assert_int_equal(steps_to(cls, 0), 2);
    add_methods(cls, 65536, 1);
    assert_int_equal(steps_to(cls, 0), 3);
    assert_int_equal(steps_to(cls, 65536), 3);
}
