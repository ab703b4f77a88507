/* The back ends that search on every send. */
#include "tests/variants/support.h"

#include <sendlab/category.h>

PROPERTY("linear", a_scan_passes_over_half_the_methods_on_average)
{
    Class cls = class_with_methods(100);
    Class child = new_class(cls, NULL);
    const uint64_t bytes = live_bytes();
    assert_int_equal(steps_to(child, 0), MISS);
    uint32_t steps = 0;
    for (uint32_t number = 0; number < 100; number++)
        steps += steps_to(child, number);
    assert_int_equal(steps, 100 * 101 / 2);
    assert_int_equal(live_bytes(), bytes);
}

/* Ten halvings, and one comparison for equality. */
static void assert_search_of_1024(Class cls)
{
    steps_to(cls, 0);
    for (uint32_t number = 0; number < 1024; number++)
        assert_int_equal(steps_to(cls, number), 11);
}

PROPERTY("binary", a_search_is_logarithmic_in_methods_added_one_by_one)
{
    make_selectors(1024);
    const uint32_t *const numbers = shuffled_numbers();
    Class cls = new_class(Nil, NULL);
    for (uint32_t i = 0; i < 1024; i++) {
        add_methods(cls, numbers[i], 1);
        steps_to(cls, numbers[i]);
        sendlab_quiesce();
    }
    assert_search_of_1024(cls);
}

PROPERTY("binary", a_search_is_logarithmic_in_methods_from_many_categories)
{
    make_selectors(1024);
    Class cls = new_class(Nil, NULL);
    for (uint32_t number = 0; number < 1024; number++) {
        const struct sendlab_method method = {selector_at(number), body(number % BODY_COUNT),
                                              BODY_TYPES};
        sendlab_attach_category(cls, &method, 1);
    }
    assert_search_of_1024(cls);
}
