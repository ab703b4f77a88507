/* Everything at once: sends, first sends, +initialize that messages other classes, swizzles, moves,
 * disposals, plug-ins, forks, green threads, jumps, cancellation, and sends from a timer's signal
 * handler. A seed fixes each thread's choices, though not how the threads interleave. */
#include "tests/runtime/harness/plugins.h"
#include "tests/runtime/threads/interruptions.h"

#include <dlfcn.h>
#include <errno.h>
#include <sched.h>
#include <sendlab/inspect.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <time.h>

/* A plug-in is never unloaded, so their number is limited. */
enum { NEWCOMERS = 6, MOST_PLUGINS = 300, TICK_NANOSECONDS = 500 * 1000 };

/* A class that may not have been messaged yet, under a parent of its own, under owner 0. */
static struct newcomer {
    struct objc_object object;
    Class parent;
    atomic_int begun, finished;
} newcomers[NEWCOMERS];

/* Written while newcomers are replaced, since none may be disposed of under a send to it. */
static pthread_rwlock_t newcomers_lock = PTHREAD_RWLOCK_WRITER_NONRECURSIVE_INITIALIZER_NP;
static atomic_uint first_sends, ticks;
static uint32_t plugins, forks, interruptions;

/* They form a ring, so two threads that enter it apart wait for each other. */
static void initialize_newcomer(Class self, SEL selector)
{
    (void)selector;
    const uint32_t index = (uint32_t)class_getVersion(self);
    assert_int_equal(newcomers[index].begun++, 0);
    first_sends++;
    check_send(&newcomers[(index + 1) % NEWCOMERS].object, Nil, 0, index);
    /* Now and then it outstays its turn. */
    if (first_sends % 512 == 100)
        sleep_milliseconds(30);
    newcomers[index].finished++;
}

static void initialize_parent(Class self, SEL selector)
{
    (void)selector;
    sched_yield();
    check_send(&(struct objc_object){self}, Nil, 0, 0);
    use_passing_class(1, 1);
}

static Class new_parent(void)
{
    Class parent = new_class(race_owner(0), NULL);
    ADD_METHOD(meta(parent), "initialize", initialize_parent, "v@:");
    return parent;
}

static void replace_newcomers(void)
{
    pthread_rwlock_wrlock(&newcomers_lock);
    for (int index = 0; index < NEWCOMERS; index++) {
        struct newcomer *const newcomer = &newcomers[index];
        objc_disposeClassPair(newcomer->object.class_pointer);
        objc_disposeClassPair(newcomer->parent);
        newcomer->parent = new_parent();
        Class cls = newcomer->object.class_pointer = new_class(newcomer->parent, NULL);
        class_setVersion(cls, index);
        ADD_METHOD(meta(cls), "initialize", initialize_newcomer, "v@:");
        newcomer->begun = newcomer->finished = 0;
    }
    pthread_rwlock_unlock(&newcomers_lock);
}

static void move_newcomer(struct newcomer *newcomer)
{
    Class old = newcomer->parent;
    newcomer->parent = new_parent();
    assert_ptr_equal(class_setSuperclass(newcomer->object.class_pointer, newcomer->parent), old);
    objc_disposeClassPair(old);
}

static void send_to_anything(uint64_t *random_state)
{
    if (pthread_rwlock_tryrdlock(&newcomers_lock) == 0) {
        struct newcomer *const newcomer = &newcomers[random_below(random_state, NEWCOMERS)];
        check_send(&newcomer->object, Nil, 0, random_below(random_state, SELECTORS));
        assert_int_equal(newcomer->finished, 1);
        pthread_rwlock_unlock(&newcomers_lock);
    }
    send_or_dispose(random_state);
}

static void use_plugin(uint32_t owner)
{
    char name[32];
    snprintf(name, sizeof name, "Plugin%u", plugins++);
    const struct plugin *plugin;
    void *const handle = open_plugin(race_owner(owner), name, &plugin);
    assert_ptr_equal(plugin->find_host(), race_owner(owner));
    struct objc_object object = {objc_getClass(name)};
    assert_non_null(plugin->lookup_at_site(1, &object, numbered_selector(0)));
    assert_int_equal(dlclose(handle), 0);
    assert_string_equal((const char *)send_to(&object, "plugin"), name);
    check_send(&object, Nil, owner, 0);
}

static void carry_on_alone(void)
{
    uint64_t random_state = forks;
    for (uint32_t index = 0; index < NEWCOMERS; index++) {
        check_send(&newcomers[index].object, Nil, 0, index);
        move_newcomer(&newcomers[index]);
        change_anything(&random_state);
    }
}

/* A jump out of another handler would abandon that one's sends, which may be misses. */
static void leave_warm_sends(void)
{
    sigset_t others, before;
    sigemptyset(&others);
    sigaddset(&others, SIGUSR1);
    sigaddset(&others, SIGUSR2);
    pthread_sigmask(SIG_BLOCK, &others, &before);
    jump_out_of_warm_sends(10);
    cancel_a_warm_sender();
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

static void disturb(uint64_t *random_state)
{
    const uint32_t choice = random_below(random_state, 1000);
    if (choice < 4 || !forks) {
        forks++;
        run_in_fork(carry_on_alone);
    } else if ((choice < 8 || !plugins) && plugins < MOST_PLUGINS) {
        use_plugin(choice % OWNERS);
    } else if (choice < 12 || !interruptions) {
        interruptions++;
        run_green_threads(send_some, send_some, 20);
        leave_warm_sends();
    } else if (choice < 60) {
        replace_newcomers();
    } else if (choice < 300) {
        move_newcomer(&newcomers[choice % NEWCOMERS]);
    } else if (choice < 400) {
        send_to_anything(random_state);
    } else {
        change_anything(random_state);
    }
}

static timer_t timer;

static void start_timer(void)
{
    timer_settime(timer, 0, &(struct itimerspec){.it_value.tv_nsec = TICK_NANOSECONDS}, NULL);
}

/* The timer starts again only now, so that a slow machine has time for other work. */
static void tick(int signal_number)
{
    (void)signal_number;
    const int saved_errno = errno;
    uint64_t random_state = ticks++;
    send_some(&random_state);
    assert_int_equal(errno, saved_errno);
    start_timer();
    errno = saved_errno;
}

TEST(everything_at_once)
{
    race_prepare(OWNERS, SELECTORS);
    replace_newcomers();
    /* A handler may send only to classes that are initialised. */
    uint64_t random_state = 0;
    for (int i = 0; i < 8; i++)
        send_some(&random_state);

    sigaction(SIGUSR2, &(struct sigaction){.sa_handler = tick, .sa_flags = SA_RESTART}, NULL);
    struct sigevent event = {.sigev_notify = SIGEV_SIGNAL, .sigev_signo = SIGUSR2};
    assert_int_equal(timer_create(CLOCK_MONOTONIC, &event, &timer), 0);
    start_timer();
    race(send_to_anything, disturb, effort.mixed_milliseconds);
    printf("# seed %llu: %u first sends, %u ticks, %u plug-ins, %u forks, %u interruptions\n",
           (unsigned long long)first_seed, first_sends, ticks, plugins, forks, interruptions);
    assert_true(first_sends > 0 && ticks > 0);
}
