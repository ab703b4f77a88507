/* Memory stays bounded without the program asking, and without its noticing. Even at the least
 * effort, each test makes more garbage than it allows. */
#include "tests/runtime/harness/fixtures.h"
#include "tests/runtime/harness/watchdog.h"

#include <inttypes.h>
#include <poll.h>
#include <sendlab/backend.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/resource.h>

enum { SELECTORS = 32, MEGABYTE = 1024 * 1024, CLASS_EXTRA_BYTES = 8192 };

enum { SENDER, POLLER, OTHER_THREADS };
enum { SWIZZLES_BETWEEN_WAITS = 100, ROUNDS_BETWEEN_WAITS = 16 };

enum { IS_CHECKED = SENDLAB_SHRUNK(false, true) };

static Class root;
static id object;
static SEL selectors[SELECTORS];
static atomic_bool stopping;
static atomic_int interruptions;
static bool has_others;
static atomic_uint laps[OTHER_THREADS];

static void make_root(void)
{
    root = new_class(Nil, NULL);
    for (uint32_t i = 0; i < SELECTORS; i++) {
        selectors[i] = numbered_selector(i);
        class_addMethod(root, selectors[i], body(i), BODY_TYPES);
    }
    object = new_instance(new_class(root, NULL));
}

static void send_each(id receiver)
{
    for (intptr_t i = 0; i < SELECTORS; i++)
        assert_int_equal(deliver(message_to(receiver, selectors[i])) % SELECTORS, i);
}

static void run_lap(size_t thread)
{
    send_each(object);
    laps[thread]++;
}

/* A thread that loses its CPU in a search keeps all that is retired meanwhile, as it must. So the
 * bounds are for threads that get to run, and this sees that they do. They never stop sending. */
static void wait_for_the_others(void)
{
    for (size_t i = 0; has_others && i < OTHER_THREADS; i++) {
        const unsigned seen = laps[i];
        while (laps[i] == seen)
            sleep_milliseconds(1);
    }
    /* Only here, or a thread that runs would hide one that hangs. */
    watchdog_note_progress();
}

static void *keep_sending(void *unused)
{
    while (!stopping)
        run_lap(SENDER);
    return unused;
}

static void *send_with_signals_blocked(void *unused)
{
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, NULL);
    return keep_sending(unused);
}

static void *count_interruptions(void *unused)
{
    sigset_t watchdog;
    sigemptyset(&watchdog);
    sigaddset(&watchdog, SIGALRM);
    pthread_sigmask(SIG_BLOCK, &watchdog, NULL);
    while (!stopping) {
        run_lap(POLLER);
        interruptions += poll(NULL, 0, 1) != 0;
    }
    return unused;
}

/* As after dropping root in an empty folder: no file can be opened. */
static void lose_every_right(void)
{
    prctl(PR_SET_DUMPABLE, 0);
    assert_int_equal(setrlimit(RLIMIT_NOFILE, &(struct rlimit){0, 0}), 0);
}

static void assert_nothing_was_noticed(void)
{
    struct sigaction urgent;
    assert_int_equal(sigaction(SIGURG, NULL, &urgent), 0);
    assert_true(urgent.sa_handler == SIG_DFL);
    assert_int_equal(interruptions, 0);
}

static void among_threads(void (*work)(void), void *(*other)(void *))
{
    const pthread_t threads[] = {start_thread(other, NULL),
                                 start_thread(count_interruptions, NULL)};
    has_others = true;
    work();
    stopping = true;
    for (size_t i = 0; i < COUNT(threads); i++)
        join_thread(threads[i]);
    assert_nothing_was_noticed();
}

/* The swizzler sends too, so that each swizzle finds a full cache however threads are scheduled. */
static void swizzle(id receiver, uint32_t times)
{
    for (uint32_t i = 0; i < times; i++) {
        class_replaceMethod(root, selectors[i % SELECTORS], body(i % BODY_COUNT), BODY_TYPES);
        send_each(receiver);
        if (i % SWIZZLES_BETWEEN_WAITS == 0)
            wait_for_the_others();
    }
}

/* A checked build may keep almost nothing. */
static void swizzle_within_bounds(void)
{
    const uint64_t allowed = IS_CHECKED ? MEGABYTE / 4 : 3 * MEGABYTE / 2;
    const uint64_t before = sendlab_read_counts().peak_bytes;
    swizzle(object, effort.swizzles);
    const uint64_t growth = sendlab_read_counts().peak_bytes - before;
    printf("# %u swizzles grew the tables by %" PRIu64 " bytes\n", effort.swizzles, growth);
    assert_in_range(growth, 0, allowed);
}

static long peak_kilobytes(void)
{
    struct rusage usage;
    assert_int_equal(getrusage(RUSAGE_SELF, &usage), 0);
    return usage.ru_maxrss;
}

static Class new_large_class(Class superclass, const char *name)
{
    Class cls = objc_allocateClassPair(superclass, name, CLASS_EXTRA_BYTES);
    objc_registerClassPair(cls);
    return cls;
}

/* Classes are not among the library's counts, so this asks the kernel. */
static void dispose_within_bounds(void)
{
    const long before = peak_kilobytes();
    const uint32_t rounds = 800 + effort.swizzles / 100;
    for (uint32_t round = 0; round < rounds; round++) {
        Class parent = new_large_class(root, "Parent");
        struct objc_object child = {new_large_class(parent, "Child")};
        send_each(&child);
        class_setSuperclass(child.class_pointer, root);
        objc_disposeClassPair(parent);
        objc_disposeClassPair(child.class_pointer);
        if (round % ROUNDS_BETWEEN_WAITS == 0)
            wait_for_the_others();
    }
    const long growth = peak_kilobytes() - before;
    printf("# %u disposals grew the process by %ld KB\n", 2 * rounds, growth);
    assert_in_range(growth, 0, 16 * 1024);
}

TEST(memory_stays_flat_under_swizzling)
{
    make_root();
    among_threads(swizzle_within_bounds, keep_sending);
}

TEST_ONCE(memory_stays_flat_under_swizzling_with_no_files_or_signals)
{
    make_root();
    lose_every_right();
    among_threads(swizzle_within_bounds, send_with_signals_blocked);
}

TEST(memory_stays_flat_under_disposal)
{
    make_root();
    lose_every_right();
    among_threads(dispose_within_bounds, send_with_signals_blocked);
}

TEST_ONCE(memory_stays_flat_with_one_thread)
{
    make_root();
    swizzle_within_bounds();
    dispose_within_bounds();
}

/* After sendlab_quiesce, only a table that was never retired can stay in the library's count. */
TEST(a_back_end_lets_go_of_what_it_replaces)
{
    make_root();
    SEL absent = sel_registerName("absent");
    uint64_t bytes[2];
    for (size_t half = 0; half < COUNT(bytes); half++) {
        for (int round = 0; round < 300; round++) {
            Class cls = new_class(root, "Passing");
            struct objc_object instance = {cls};
            id receivers[] = {&instance, (id)cls};
            for (size_t side = 0; side < COUNT(receivers); side++) {
                swizzle(receivers[side], 2);
                assert_false(class_respondsToSelector(object_getClass(receivers[side]), absent));
            }
            objc_disposeClassPair(cls);
        }
        sendlab_quiesce();
        bytes[half] = sendlab_read_counts().bytes;
    }
    if (bytes[1] > bytes[0] + bytes[0] / 4 + 4096) {
        printf("# the same work again took its tables from %" PRIu64 " to %" PRIu64 " bytes\n",
               bytes[0], bytes[1]);
        fail_test();
    }
}
