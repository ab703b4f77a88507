#include "tests/variants/support.h"

#include "tests/runtime/harness/watchdog.h"

#include <sendlab/category.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static SEL selectors[MOST_SELECTORS];
static uint32_t versions[MOST_SELECTORS];
static uint32_t selector_count;

static bool has_source(const char *folder, const char *backend)
{
    char path[128];
    snprintf(path, sizeof path, "%s/%s.c", folder, backend);
    return access(path, F_OK) == 0;
}

static void lacks_its_back_end(void)
{
    puts("# this test names a back end that is not in the tree");
    fail_test();
}

void register_property(const char *backend, const char *file, const char *name, void (*test)(void))
{
    /* Or renaming a back end would quietly drop its tests. */
    if (!has_source("impls", backend) && !has_source("cache-variants", backend))
        register_test(file, name, lacks_its_back_end, 1);
    else if (strcmp(backend, sendlab_describe()->name) == 0)
        register_test(file, name, test, 1);
}

void make_selectors(uint32_t count)
{
    for (selector_count = 0; selector_count < count; selector_count++)
        selectors[selector_count] = numbered_selector(selector_count);
}

SEL selector_at(uint32_t number)
{
    assert_true(number < selector_count);
    return selectors[number];
}

const uint32_t *shuffled_numbers(void)
{
    static uint32_t numbers[MOST_SELECTORS];
    uint64_t state = first_seed;
    for (uint32_t i = 0; i < selector_count; i++) {
        const uint32_t other = random_below(&state, i + 1);
        numbers[i] = numbers[other];
        numbers[other] = i;
    }
    return numbers;
}

static IMP current_body(uint32_t number)
{
    return body((number + versions[number]) % BODY_COUNT);
}

void add_methods(Class cls, uint32_t first, uint32_t count)
{
    for (uint32_t number = first; number < first + count; number++)
        assert_true(class_addMethod(cls, selector_at(number), current_body(number), BODY_TYPES));
    watchdog_note_progress();
}

Class class_with_methods(uint32_t count)
{
    make_selectors(count);
    Class cls = new_class(Nil, NULL);
    add_methods(cls, 0, count);
    return cls;
}

void swizzle(Class owner, uint32_t number)
{
    versions[number]++;
    assert_non_null(
        class_replaceMethod(owner, selector_at(number), current_body(number), BODY_TYPES));
}

void attach_category(Class cls)
{
    add_category_body(cls, "unsent", 0);
}

uint32_t steps_by(IMP (*look_up)(id, SEL), Class cls, uint32_t number)
{
    const struct sendlab_counts before = sendlab_read_counts();
    assert_ptr_equal(look_up(&(struct objc_object){cls}, selector_at(number)),
                     current_body(number));
    const struct sendlab_counts after = sendlab_read_counts();
    watchdog_note_progress();
    if (after.misses != before.misses)
        return MISS;
    assert_true(after.probe_steps > before.probe_steps);
    return (uint32_t)(after.probe_steps - before.probe_steps);
}

uint32_t steps_to(Class cls, uint32_t number)
{
    return steps_by(objc_msg_lookup, cls, number);
}

uint32_t misses_in_pass(Class cls, uint32_t first, uint32_t count)
{
    uint32_t misses = 0;
    for (uint32_t number = first; number < first + count; number++)
        misses += steps_to(cls, number) == MISS;
    return misses;
}

void stretch_table(Class cls, uint32_t count)
{
    misses_in_pass(cls, 0, count);
    attach_category(cls);
}

uint64_t live_bytes(void)
{
    sendlab_quiesce();
    return sendlab_read_counts().bytes;
}
