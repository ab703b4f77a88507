/* The back ends that build their tables ahead, from the methods and not from the sends. */
#include "tests/variants/support.h"

enum { CLASSES = 200, INHERITED = 50, OWN = 10, ENTRY_BYTES = 16 };

static Class classes[CLASSES];

/* Every class has selectors of its own, so a flat table would have 2,050 columns. */
static Class make_family(void)
{
    make_selectors(INHERITED + CLASSES * OWN);
    Class root = new_class(Nil, NULL);
    add_methods(root, 0, INHERITED);
    for (uint32_t i = 0; i < CLASSES; i++)
        add_methods(classes[i] = new_class(root, NULL), INHERITED + i * OWN, OWN);
    return root;
}

static uint32_t misses_in_family(void)
{
    uint32_t misses = 0;
    for (uint32_t i = 0; i < CLASSES; i++)
        misses += misses_in_pass(classes[i], 0, INHERITED) +
                  misses_in_pass(classes[i], INHERITED + i * OWN, OWN);
    return misses;
}

/* The metaclasses answer the root's methods too. The array may be a quarter holes. */
static void assert_one_dense_layout(void)
{
    enum { ENTRIES = 2 * (CLASSES + 1) * INHERITED + CLASSES * OWN };
    Class root = make_family();
    const uint64_t before = live_bytes();
    steps_to(root, 0);
    assert_in_range(live_bytes() - before, ENTRIES * ENTRY_BYTES, ENTRIES * ENTRY_BYTES * 5 / 4);
    assert_int_equal(misses_in_family(), CLASSES);
    swizzle(root, 7);
    assert_int_equal(misses_in_family(), 0);
    assert_int_equal(steps_to(classes[9], 7), 1);
    assert_int_equal(sendlab_read_counts().growths, 1);
}

static void assert_a_new_class_waits_for_the_next_layout(void)
{
    Class root = make_family();
    steps_to(root, 0);
    Class late = new_class(root, NULL);
    uint32_t misses = 0;
    while (steps_to(late, 0) == MISS)
        assert_in_range(++misses, 1, CLASSES * INHERITED);
    assert_in_range(misses, CLASSES * INHERITED / 8, CLASSES * INHERITED);
    assert_int_equal(sendlab_read_counts().growths, 2);
    assert_int_equal(misses_in_family(), CLASSES);
}

PROPERTY("row-displacement", the_first_send_packs_all_rows_and_each_class_misses_once)
{
    assert_one_dense_layout();
}

PROPERTY("row-displacement", a_new_class_waits_for_the_rows_to_be_packed_again)
{
    assert_a_new_class_waits_for_the_next_layout();
}

PROPERTY("colouring", the_first_send_colours_all_selectors_and_each_class_misses_once)
{
    assert_one_dense_layout();
}

PROPERTY("colouring", a_new_class_waits_for_the_selectors_to_be_coloured_again)
{
    assert_a_new_class_waits_for_the_next_layout();
}

/* Consecutive keys need no more slots than the next power of two: 64 and 16, at 8 bytes. */
PROPERTY("preoptimised", own_methods_take_one_probe_and_the_fallbacks_two)
{
    make_family();
    const uint64_t before = live_bytes();
    assert_int_equal(misses_in_family(), CLASSES);
    assert_in_range(live_bytes() - before, (64 + CLASSES * 16) * 8,
                    (64 + CLASSES * 16) * 8 + (CLASSES + 1) * 48);
    assert_int_equal(steps_to(classes[3], INHERITED + 3 * OWN), 1);
    assert_int_equal(steps_to(classes[3], 0), 2);
}

PROPERTY("preoptimised", a_small_ancestor_is_merged)
{
    Class child = new_class(class_with_methods(32), NULL);
    assert_int_equal(misses_in_pass(child, 0, 32), 1);
    assert_int_equal(steps_to(child, 31), 1);
}

PROPERTY("preoptimised", a_change_reverts_the_class_and_those_that_fall_back_on_it)
{
    Class root = make_family();
    misses_in_family();
    swizzle(classes[0], INHERITED);
    assert_int_equal(misses_in_pass(classes[0], 0, 2), 2);
    assert_int_equal(misses_in_pass(classes[0], 0, 2), 0);
    assert_int_equal(misses_in_pass(classes[1], 0, INHERITED), 0);
    swizzle(root, 0);
    assert_int_equal(misses_in_pass(classes[1], 0, INHERITED), INHERITED);
}

PROPERTY("hybrid", a_class_starts_with_the_keys_that_two_siblings_agree_on)
{
    make_family();
    assert_int_equal(misses_in_pass(classes[0], 0, 20), 20);
    assert_int_equal(misses_in_pass(classes[1], 0, 20), 20);
    assert_int_equal(misses_in_pass(classes[2], 0, 20), 1);
    assert_int_equal(misses_in_pass(classes[3], 0, 21), 2);
    assert_int_equal(misses_in_pass(classes[4], 0, 20), 20);
}

static void assert_finds(Class cls, const char *name, intptr_t number)
{
    assert_ptr_equal(objc_msg_lookup(&(struct objc_object){cls}, sel_registerName(name)),
                     body(number));
}

PROPERTY("hybrid", what_siblings_lend_is_corrected_for_overrides_and_absences)
{
    Class root = new_class(Nil, NULL);
    add_body(root, "shared", 1);
    Class children[4];
    for (size_t i = 0; i < COUNT(children); i++) {
        children[i] = new_class(root, NULL);
        if (i < 3)
            add_body(children[i], "own", (intptr_t)i + 2);
    }
    add_body(children[1], "shared", 9);
    for (size_t i = 0; i < 3; i++) {
        assert_finds(children[i], "shared", i == 1 ? 9 : 1);
        assert_finds(children[i], "own", (intptr_t)i + 2);
    }
    assert_finds(children[3], "shared", 1);
    assert_false(class_respondsToSelector(children[3], sel_registerName("own")));
}
