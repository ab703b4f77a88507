/* Green threads, jumps out of handlers, cancellation, and classes that go while a send is in them.
 */
#include "tests/runtime/threads/interruptions.h"

#include "tests/runtime/harness/sanitizers.h"
#include "tests/runtime/harness/watchdog.h"

#include <sendlab/inspect.h>
#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <time.h>
#include <ucontext.h>
#include <unistd.h>

enum { TURN_NANOSECONDS = 50 * 1000, STACK_BYTES = 256 * 1024, WARM_CLASSES = 12 };

static timer_t alarm_timer;

static void arm(void)
{
    timer_settime(alarm_timer, 0, &(struct itimerspec){.it_value.tv_nsec = TURN_NANOSECONDS}, NULL);
}

static void make_alarm(void (*handler)(int))
{
    sigaction(SIGVTALRM, &(struct sigaction){.sa_handler = handler, .sa_flags = SA_RESTART}, NULL);
    struct sigevent event = {.sigev_notify = SIGEV_THREAD_ID, .sigev_signo = SIGVTALRM};
    event._sigev_un._tid = gettid();
    assert_int_equal(timer_create(CLOCK_MONOTONIC, &event, &alarm_timer), 0);
}

static ucontext_t greens[2];
static race_step *second_step;
static atomic_uint switches_made, green_steps;
static atomic_bool is_ending, has_second_ended;

/* A thread that has taken no step keeps its turn, so that a slow machine gets on too. */
static void switch_greens(int signal_number)
{
    (void)signal_number;
    const bool switches = atomic_exchange(&green_steps, 0) > 0 || is_ending;
    if (switches && !has_second_ended) {
        const uint32_t from = switches_made++ % 2;
        swapcontext(&greens[from], &greens[!from]);
    }
    arm();
}

static void run_second(void)
{
    arm();
    for (uint64_t random_state = 2; !is_ending; green_steps++)
        second_step(&random_state);
    has_second_ended = true;
}

void run_green_threads(race_step *first, race_step *second, uint32_t switches)
{
    static char stack[STACK_BYTES];
    uint64_t random_state = 1;
    for (uint32_t turn = 0; has_sanitizer() && turn < switches; turn++)
        (turn % 2 ? second : first)(&random_state);
    if (has_sanitizer())
        return;
    second_step = second;
    switches_made = 0;
    is_ending = has_second_ended = false;
    getcontext(&greens[1]);
    greens[1].uc_stack = (stack_t){.ss_sp = stack, .ss_size = sizeof stack};
    greens[1].uc_link = &greens[0];
    makecontext(&greens[1], run_second, 0);
    make_alarm(switch_greens);
    arm();
    for (; switches_made < switches; green_steps++) {
        first(&random_state);
        watchdog_note_progress();
    }
    for (is_ending = true; !has_second_ended;)
        continue;
    timer_delete(alarm_timer);
}

static struct objc_object warm_objects[WARM_CLASSES];
static SEL warm_selector;

static void send_warm(void)
{
    for (size_t index = 0; index < WARM_CLASSES; index++)
        assert_int_equal(deliver(message_to(&warm_objects[index], warm_selector)), index);
}

static bool warm_up(void)
{
    const char *const name = sendlab_describe()->name;
    if (has_sanitizer() || !(strcmp(name, "hash") == 0 || strcmp(name, "hybrid") == 0 ||
                             strcmp(name, "patch") == 0 || strcmp(name, "vtable") == 0))
        return false;
    warm_selector = sel_registerName("warm");
    for (size_t index = 0; index < WARM_CLASSES; index++) {
        if (!warm_objects[index].class_pointer) {
            warm_objects[index].class_pointer = new_class(Nil, NULL);
            add_body(warm_objects[index].class_pointer, "warm", (intptr_t)index);
        }
    }
    /* A miss fills nothing while another thread has the lock, so this counts on no one send. */
    for (int round = 0; round < 200; round++) {
        send_warm();
        sendlab_read_counts();
    }
    return true;
}

static sigjmp_buf way_out;

static void jump_out(int signal_number)
{
    (void)signal_number;
    siglongjmp(way_out, 1);
}

void jump_out_of_warm_sends(uint32_t times)
{
    if (!warm_up())
        return;
    make_alarm(jump_out);
    for (volatile uint32_t jumps = 0; jumps < times; jumps++) {
        if (!sigsetjmp(way_out, true))
            for (arm();;)
                send_warm();
        sendlab_read_counts(); /* It needs the lock. */
        watchdog_note_progress();
    }
    timer_delete(alarm_timer);
}

static void *send_until_cancelled(void *has_begun)
{
    /* Another handler's send might miss, and be cancelled with the lock held. */
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, NULL);
    pthread_setcanceltype(PTHREAD_CANCEL_ASYNCHRONOUS, NULL); // NOLINT(cert-pos47-c)
    for (;; *(atomic_bool *)has_begun = true)
        send_warm();
    return NULL;
}

void cancel_a_warm_sender(void)
{
    if (!warm_up())
        return;
    atomic_bool has_begun = false;
    const pthread_t thread = start_thread(send_until_cancelled, &has_begun);
    while (!has_begun)
        nanosleep(&(struct timespec){.tv_nsec = TURN_NANOSECONDS}, NULL);
    pthread_cancel(thread);
    assert_ptr_equal((void *)join_thread(thread), PTHREAD_CANCELED);
    sendlab_read_counts();
}

TEST(a_warm_send_may_be_left_by_a_jump_or_cancelled)
{
    if (!warm_up())
        skip_test();
    jump_out_of_warm_sends(10 * effort.stress_milliseconds);
    for (uint32_t round = 0; round < effort.stress_milliseconds / 4; round++)
        cancel_a_warm_sender();
}

enum { GROWING_CLASSES = 400, GROWING_SELECTORS = 48 };
static struct objc_object growing[GROWING_CLASSES];
static SEL growing_selectors[GROWING_SELECTORS];
static atomic_uint growing_sends;

static void send_to_growing(uint32_t cls, uint32_t selector)
{
    assert_int_equal(
        deliver(message_to(&growing[cls % GROWING_CLASSES], growing_selectors[selector])),
        cls % 2 * GROWING_SELECTORS + selector);
}

static void grow_the_next_table(uint64_t *random_state)
{
    (void)random_state;
    const uint32_t send = growing_sends++;
    send_to_growing(send / GROWING_SELECTORS, send % GROWING_SELECTORS);
}

static void read_the_growing_table(uint64_t *random_state)
{
    (void)random_state;
    send_to_growing(growing_sends / GROWING_SELECTORS, 0);
}

/* One stops in a table that the other then replaces, with no second thread in the process. */
TEST(green_threads_reach_their_own_methods)
{
    Class roots[] = {new_class(Nil, NULL), new_class(Nil, NULL)};
    for (uint32_t index = 0; index < 2 * GROWING_SELECTORS; index++)
        class_addMethod(roots[index / GROWING_SELECTORS],
                        growing_selectors[index % GROWING_SELECTORS] =
                            numbered_selector(index % GROWING_SELECTORS),
                        body(index), BODY_TYPES);
    for (uint32_t index = 0; index < GROWING_CLASSES; index++) {
        growing[index].class_pointer = new_class(roots[index % 2], NULL);
        send_to_growing(index, 0);
    }
    run_green_threads(grow_the_next_table, read_the_growing_table, 200);
}

static struct objc_object observed;

static void send_to_observed(uint64_t *random_state)
{
    check_send(&observed, Nil, 0, random_below(random_state, SELECTORS));
}

/* The second class may get the first's memory, and has other methods. */
static void observe_for_a_moment(uint64_t *random_state)
{
    Class hidden = new_class(race_owner(0), NULL);
    object_setClass(&observed, hidden);
    send_to_observed(random_state);
    object_setClass(&observed, race_owner(0));
    objc_disposeClassPair(hidden);
    use_passing_class(1, random_below(random_state, SELECTORS));
    send_some(random_state);
}

static void send_to_observed_and_others(uint64_t *random_state)
{
    for (int index = 0; index < 16; index++)
        send_to_observed(random_state);
    send_some(random_state);
}

TEST(a_class_may_be_disposed_of_just_after_an_object_has_left_it)
{
    race_prepare(OWNERS, SELECTORS);
    observed.class_pointer = race_owner(0);
    race(send_to_observed_and_others, observe_for_a_moment, effort.stress_milliseconds);
}

/* What such a send does, with no race: it has the class in hand when the disposal returns. */
TEST(a_late_send_to_a_disposed_class_is_answered_and_leaves_no_trace)
{
    race_prepare(OWNERS, SELECTORS);
    for (uint32_t round = 0; round < 40; round++) {
        const uint32_t owner = round / 2 % 2;
        struct objc_object late = {new_class(race_owner(owner), "Passing")};
        for (uint32_t send = 0; send < round % 3 * 4; send++)
            check_send(&late, Nil, owner, send % 2);
        objc_disposeClassPair(late.class_pointer);
        for (uint32_t send = 0; send < 64; send++)
            check_send(&late, Nil, owner, send % 4);
        sendlab_reclaim();
    }
}
