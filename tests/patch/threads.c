/* Sites are rewritten while other threads run through them and through the rest of their pages. */
#include "tests/patch/support.h"

#include "tests/runtime/harness/sites.h"

#include <stdatomic.h>

enum { THREADS = 3, CLASSES = 3 };

static id receivers[CLASSES];
static atomic_uint classes_in_play = 1;
static atomic_bool is_over;

static void *send_everywhere(void *seed)
{
    uint64_t random_state = (uintptr_t)seed;
    struct message message = work(nil);
    while (!is_over) {
        const uint32_t number = random_below(&random_state, classes_in_play);
        message.to.self = receivers[number];
        message.site = random_below(&random_state, SITE_COUNT);
        assert_int_equal(deliver(message), number);
        assert_ptr_equal(last_self, receivers[number]);
    }
    return NULL;
}

ON_BOTH_PATHS(sites_are_rewritten_under_running_threads)
{
    for (intptr_t i = 0; i < CLASSES; i++)
        receivers[i] = worker(i);
    pthread_t threads[THREADS];
    for (uintptr_t i = 0; i < THREADS; i++)
        threads[i] = start_thread(send_everywhere, (void *)(first_seed + i));
    while (sendlab_patch_report().monomorphic < SITE_COUNT)
        sleep_milliseconds(1);
    classes_in_play = CLASSES;
    while (sendlab_patch_report().polymorphic < SITE_COUNT)
        sleep_milliseconds(1);
    is_over = true;
    for (size_t i = 0; i < THREADS; i++)
        join_thread(threads[i]);
}
