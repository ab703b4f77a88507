/* Chains every copy of every site, without a trace, so that it runs on either architecture. */
#include "bench/replay/clone.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

enum { STEPS = REPLAY_SEND_SITES + REPLAY_SUPER_SITES + REPLAY_RESPONDS_SITES, CLASSES = 7 };

static struct replay_step steps[1 + STEPS];
static int32_t events[STEPS + 1];
static id objects[CLASSES];
static ptrdiff_t shifts[3]; /* From each pool to the sites under test. */

/* Class N answers "known" with body N. */
static int make_objects(void **state __attribute__((unused)))
{
    for (uint32_t index = 0; index < CLASSES; index++) {
        Class cls = objc_allocateClassPair(Nil, (const char[]){(char)('A' + index), '\0'}, 0);
        class_addMethod(cls, sel_registerName("known"), body_imp(index), BODY_TYPES);
        objc_registerClassPair(cls);
        objects[index] = class_createInstance(cls, 0);
    }
    return 0;
}

/* Returns the step's result. */
static uint64_t describe(uint32_t index, uint32_t lap, struct replay_step *step)
{
    const uint32_t cls = (index + lap / 2) % CLASSES;
    *step = (struct replay_step){.receiver = objects[cls], .selector = sel_registerName("known")};
    if (index < REPLAY_SEND_SITES) {
        step->site =
            shifts[0] + (const char *)replay_site(&replay_send_pool, REPLAY_SEND_SITES, index);
        step->receiver = (index + lap) % 5 ? step->receiver : nil;
        return step->receiver ? body_result(cls, 0) : 0;
    }
    index -= REPLAY_SEND_SITES;
    if (index < REPLAY_SUPER_SITES) {
        step->site =
            shifts[1] + (const char *)replay_site(&replay_super_pool, REPLAY_SUPER_SITES, index);
        return body_result(cls, 0);
    }
    index -= REPLAY_SUPER_SITES;
    step->site =
        shifts[2] + (const char *)replay_site(&replay_responds_pool, REPLAY_RESPONDS_SITES, index);
    step->selector = index % 2 ? step->selector : sel_registerName("unknown");
    return index % 2;
}

/* Each class comes twice to each site, which takes a cell through every state, missing and hitting.
 */
static void every_site_sends_and_goes_on(void **state __attribute__((unused)))
{
    steps[0].site = (const void *)replay_leave;
    events[STEPS] = -STEPS * (int32_t)sizeof *steps;
    for (uint32_t lap = 0; lap < 2 * CLASSES; lap++) {
        uint64_t expected = lap;
        for (uint32_t index = 0; index < STEPS; index++) {
            events[index] = sizeof *steps;
            expected = replay_fold(expected, describe(index, lap, &steps[1 + index]));
        }
        assert_int_equal(replay_enter(events, steps, lap), expected);
    }
}

static void so_does_every_site_of_a_clone(void **state)
{
    const struct replay_pool *pools[] = {&replay_send_pool, &replay_super_pool,
                                         &replay_responds_pool};
    const size_t copies[] = {REPLAY_SEND_SITES, REPLAY_SUPER_SITES, REPLAY_RESPONDS_SITES};
    for (size_t sort = 0; sort < 3; sort++) {
        struct replay_clones clones;
        assert_null(replay_clone_pool(pools[sort], copies[sort], 2, &clones));
        shifts[sort] = clones.shift + (ptrdiff_t)clones.stride;
    }
    every_site_sends_and_goes_on(state);
    for (size_t sort = 0; sort < 3; sort++) {
        for (const char *cell = pools[sort]->cells; cell < pools[sort]->cells_end; cell++)
            assert_int_equal(*cell, 0);
        shifts[sort] = 0;
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        /* First, while the pools' own cells are empty. */
        cmocka_unit_test(so_does_every_site_of_a_clone),
        cmocka_unit_test(every_site_sends_and_goes_on),
    };
    return cmocka_run_group_tests(tests, make_objects, NULL);
}
