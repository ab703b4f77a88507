/* A warm send may be interrupted or abandoned anywhere, and may have little stack. */
#include "tests/patch/support.h"

#include "tests/runtime/harness/watchdog.h"

#include <execinfo.h>
#include <signal.h>
#include <string.h>
#include <time.h>
#include <ucontext.h>
#include <unistd.h>

/* More classes than a stub holds, so that samples never end, but mostly one, so that it has one. */
enum { CLASSES = 7 };
static id receivers[4 * CLASSES];
static struct message message;

static void send_to_all(void)
{
    for (size_t i = 0; i < COUNT(receivers); i++) {
        message.to.self = receivers[i];
        deliver(message);
    }
}

static void fill_class_caches(void)
{
    for (size_t i = 0; i < COUNT(receivers); i++)
        receivers[i] = i < CLASSES ? worker((intptr_t)i) : receivers[0];
    message = work(nil);
    send_to_all();
}

static timer_t timer;

static void start_timer(void (*handler)(int), int32_t microseconds)
{
    const struct timespec interval = {0, microseconds * 1000L};
    sigaction(SIGUSR1, &(struct sigaction){.sa_handler = handler}, NULL);
    timer_create(CLOCK_MONOTONIC,
                 &(struct sigevent){.sigev_notify = SIGEV_SIGNAL, .sigev_signo = SIGUSR1}, &timer);
    timer_settime(timer, 0, &(struct itimerspec){interval, interval}, NULL);
}

static sigjmp_buf time_out;
static volatile sig_atomic_t interruptions;

/* It takes the lock, as the next green thread might, and then never comes back. */
static void lock_and_jump(int signal_number)
{
    (void)signal_number;
    (void)sendlab_patch_report();
    interruptions++;
    siglongjmp(time_out, 1);
}

ON_BOTH_PATHS(no_signal_finds_a_warm_send_with_the_lock)
{
    fill_class_caches();
    if (sigsetjmp(time_out, true) == 0)
        start_timer(lock_and_jump, 300);
    while (interruptions < 2000)
        send_to_all();
    timer_delete(timer);
    assert_int_equal(sendlab_patch_report().megamorphic, 1);
}

static void *send_until_cancelled(void *unused)
{
    // NOLINTNEXTLINE(cert-pos47-c): this is what is tested.
    pthread_setcanceltype(PTHREAD_CANCEL_ASYNCHRONOUS, NULL);
    for (;;)
        send_to_all();
    return unused;
}

ON_BOTH_PATHS(a_cancelled_send_leaves_the_lock_free)
{
    fill_class_caches();
    for (uint32_t round = 0; round < 300; round++) {
        const pthread_t thread = start_thread(send_until_cancelled, NULL);
        usleep(200);
        pthread_cancel(thread);
        assert_int_equal(join_thread(thread), (intptr_t)PTHREAD_CANCELED);
        numbered_selector(round);
    }
}

static void send_plenty(void)
{
    for (uint32_t i = 0; i < PLENTY_OF_SENDS; i++)
        send_to_all();
}

static void *send_with_cancellation_pending(void *unused)
{
    pthread_cancel(pthread_self());
    send_plenty();
    return unused;
}

ON_BOTH_PATHS(patching_is_no_cancellation_point)
{
    fill_class_caches();
    assert_int_equal(join_thread(start_thread(send_with_cancellation_pending, NULL)), 0);
    assert_int_equal(sendlab_patch_report().patched, 1);
}

ON_BOTH_PATHS(a_warm_send_needs_under_a_kilobyte_of_stack)
{
    enum { UNTOUCHED = 0x5a };
    static char stack[65536];
    fill_class_caches();
    memset(stack, UNTOUCHED, sizeof stack);
    watchdog_stop(); /* Its signal's frame is not the send's. */
    ucontext_t caller, coroutine;
    getcontext(&coroutine);
    coroutine.uc_stack = (stack_t){.ss_sp = stack, .ss_size = sizeof stack};
    coroutine.uc_link = &caller;
    makecontext(&coroutine, send_plenty, 0);
    swapcontext(&caller, &coroutine);
    assert_int_equal(sendlab_patch_report().patched, 1);
    assert_in_range(sizeof stack - strspn(stack, (const char[]){UNTOUCHED, 0}), 1, 1023);
}

static void *outermost;
static volatile sig_atomic_t is_unwinding;

static void *outermost_frame(void)
{
    void *frames[64];
    return frames[backtrace(frames, COUNT(frames)) - 1];
}

static void check_backtrace(int signal_number)
{
    /* On AArch64, nothing describes the unwinder's own linkage table. */
    assert_true(outermost_frame() == outermost || is_unwinding);
    interruptions++;
    if (signal_number == SIGSEGV)
        _exit(0);
}

/* The program unwinds too, so a lock in the unwinder would be found held. */
ON_BOTH_PATHS(a_backtrace_from_any_instruction_is_whole)
{
    fill_class_caches();
    outermost = outermost_frame();
    send_plenty();
    start_timer(check_backtrace, 1000);
    for (uint32_t round = 0; interruptions < 500; round++) {
        send_to_all();
        is_unwinding = round % 64 == 0;
        if (is_unwinding)
            outermost_frame();
        is_unwinding = false;
    }
    timer_delete(timer);

    message.site++;
    warm(message);
    sigaction(SIGSEGV, &(struct sigaction){.sa_handler = check_backtrace}, NULL);
    message.to.self = (id)sizeof(id);
    deliver(message);
    fail();
}
