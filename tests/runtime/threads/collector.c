/* The last resort among awkward threads: it must keep a block that one of them is reading, and free
 * the others when it can. These tests stand in for the hooks of a back end that states no reach. */
#include "tests/runtime/harness/fixtures.h"
#include "tests/runtime/harness/sanitizers.h"

#include <sched.h>
#include <sendlab/backend.h>
#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <unistd.h>

#define HAS_COLLECTOR (sendlab_describe()->reach == SENDLAB_ANY_BLOCK)
#define COLLECTOR_TEST(name) TEST_ON_PATHS(name, HAS_COLLECTOR)

enum { BLOCK_BYTES = 4096, PATTERN = 0x3c, MIDDLE = 1001 };

struct reader {
    bool sleeps, blocks_signals;
    pthread_t thread;
    int wake_pipe[2];
    /* Inverted, so that the reader's own copy is the only one that looks like a pointer. */
    uintptr_t disguised_block;
    atomic_bool is_reading, may_finish;
};

static void *read_block(void *argument)
{
    struct reader *reader = argument;
    sigset_t all;
    sigfillset(&all);
    if (reader->blocks_signals)
        pthread_sigmask(SIG_BLOCK, &all, NULL);

    const uint8_t *inside = (const uint8_t *)~reader->disguised_block + MIDDLE;
    __asm__ volatile("" : "+r"(inside));
    if (reader->sleeps) {
        const uint8_t *volatile on_stack = inside;
        char byte;
        reader->is_reading = true;
        assert_int_equal(read(reader->wake_pipe[0], &byte, 1), 1);
        inside = on_stack;
    } else {
        reader->is_reading = true;
        while (!reader->may_finish)
            __asm__ volatile("" : "+r"(inside));
    }
    assert_int_equal(*inside, PATTERN);
    return NULL;
}

__attribute__((noinline)) static uintptr_t new_disguised_block(void)
{
    return ~(uintptr_t)memset(sendlab_allocate(BLOCK_BYTES), PATTERN, BLOCK_BYTES);
}

__attribute__((noinline)) static void retire_disguised(uintptr_t block)
{
    sendlab_retire((void *)~block);
}

/* A try may fail, as when a thread has not been scheduled in time. */
static void assert_blocks_left(uint64_t blocks)
{
    for (int try = 0; try < 200; try++) {
        sendlab_reclaim();
        if (sendlab_read_counts().retired_bytes / BLOCK_BYTES <= blocks)
            break;
        sleep_milliseconds(5);
    }
    assert_int_equal(sendlab_read_counts().retired_bytes / BLOCK_BYTES, blocks);
}

static void start_reader(struct reader *reader)
{
    assert_int_equal(pipe(reader->wake_pipe), 0);
    reader->disguised_block = new_disguised_block();
    reader->thread = start_thread(read_block, reader);
    while (!reader->is_reading)
        sleep_milliseconds(1);
    retire_disguised(reader->disguised_block);
    retire_disguised(new_disguised_block());
}

static void finish_reader(struct reader *reader)
{
    assert_true(sendlab_read_counts().retired_bytes >= BLOCK_BYTES);
    reader->may_finish = true;
    assert_int_equal(write(reader->wake_pipe[1], "", 1), 1);
    join_thread(reader->thread);
    assert_blocks_left(0);
}

COLLECTOR_TEST(a_running_thread_keeps_only_the_block_in_its_registers)
{
    struct reader reader = {0};
    start_reader(&reader);
    assert_blocks_left(1);
    finish_reader(&reader);
}

COLLECTOR_TEST(a_sleeping_thread_keeps_only_the_block_on_its_stack)
{
    struct reader reader = {.sleeps = true};
    start_reader(&reader);
    assert_blocks_left(1);
    finish_reader(&reader);
}

COLLECTOR_TEST(a_thread_that_blocks_every_signal_keeps_its_block)
{
    for (int sleeps = 0; sleeps < 2; sleeps++) {
        struct reader reader = {.sleeps = sleeps, .blocks_signals = true};
        start_reader(&reader);
        sendlab_reclaim();
        finish_reader(&reader);
    }
}

static atomic_int signals_seen;

static void count_signal(int signal_number)
{
    (void)signal_number;
    signals_seen++;
}

/* Whichever signal the collector would like, it is among these. */
static void for_spare_signals(void (*action)(int))
{
    static const int classic[] = {SIGUSR1, SIGUSR2, SIGURG, SIGWINCH, SIGPWR, SIGXCPU, SIGVTALRM};
    for (size_t i = 0; i < COUNT(classic); i++)
        action(classic[i]);
    for (int number = SIGRTMIN; number <= SIGRTMAX; number++)
        action(number);
}

static void take_signal(int number)
{
    sigaction(number, &(struct sigaction){.sa_handler = count_signal}, NULL);
}

static void assert_signal_is_still_ours(int number)
{
    assert_int_equal(signals_seen, 0);
    /* An emulator keeps the last few for itself. */
    if (raise(number) == 0)
        assert_int_equal(atomic_exchange(&signals_seen, 0), 1);
}

static void reclaim_in_a_program_that_takes_every_signal(void)
{
    for_spare_signals(take_signal);
    struct reader reader = {0};
    start_reader(&reader);
    sendlab_reclaim();
    finish_reader(&reader);
    for_spare_signals(assert_signal_is_still_ours);
}

COLLECTOR_TEST(a_program_may_take_the_signal_first)
{
    reclaim_in_a_program_that_takes_every_signal();
}

COLLECTOR_TEST(a_program_may_take_the_signal_later)
{
    a_running_thread_keeps_only_the_block_in_its_registers();
    reclaim_in_a_program_that_takes_every_signal();
}

static atomic_bool stopping;

static void flush_and_send(Class cls, intptr_t number)
{
    Class child = new_class(cls, NULL);
    class_replaceMethod(child, sel_registerName("work"), body(number), BODY_TYPES);
    assert_reaches(&(struct objc_object){child}, "work", number);
    objc_disposeClassPair(child);
    sendlab_reclaim();
}

static void *keep_reclaiming(void *cls)
{
    while (!stopping)
        flush_and_send(cls, 3);
    return NULL;
}

static void reclaim_everything(void)
{
    retire_disguised(new_disguised_block());
    assert_blocks_left(0);
}

TEST_ON_PATHS(the_child_of_a_fork_takes_over_a_collection,
              HAS_COLLECTOR &&child_of_fork_may_collect())
{
    const pthread_t thread = start_thread(keep_reclaiming, new_class(Nil, NULL));
    for (int round = 0; round < 10; round++) {
        sleep_milliseconds(1);
        run_in_fork(reclaim_everything);
    }
    stopping = true;
    join_thread(thread);
}

static void *live_briefly(void *cls)
{
    flush_and_send(cls, 5);
    return NULL;
}

COLLECTOR_TEST(threads_may_start_and_end_during_reclamation)
{
    Class cls = new_class(Nil, NULL);
    for (int round = 0; round < 5; round++) {
        pthread_t threads[4];
        for (size_t i = 0; i < COUNT(threads); i++)
            threads[i] = start_thread(live_briefly, cls);
        for (size_t i = 0; i < COUNT(threads); i++)
            join_thread(threads[i]);
    }
    assert_blocks_left(0);
}
