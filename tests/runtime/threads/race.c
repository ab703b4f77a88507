/* The classes that threads race over, the steps that they take, and the threads themselves. */
#include "tests/runtime/threads/race.h"

#include "tests/runtime/harness/compiled_sites.h"
#include "tests/runtime/harness/watchdog.h"

#include <errno.h>
#include <sendlab/category.h>
#include <sendlab/inspect.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <time.h>

enum { VERSIONS = BODY_COUNT / (OWNERS * SELECTORS), SENDERS = 2 };
/* Method lists never shrink, and long ones would slow a back end that scans them. */
enum { MOST_ADDITIONS = 200 };
/* In a round, every thread takes at least one step. */
enum { MOST_ROUNDS_FOR_PATCHING = 2000 };

static struct owner {
    Class cls;
    Class middles[2]; /* The receiver's class moves between these subclasses. */
    id receiver;
    atomic_uint begun[SELECTORS], finished[SELECTORS];
} owners[OWNERS];

static SEL selectors[SELECTORS];
static uint32_t owners_in_play, selectors_in_play;
static atomic_bool stopping;

struct worker {
    race_step *step;
    pthread_t thread;
    uint64_t random_state;
    atomic_uint steps;
};

static IMP body_for(uint32_t owner, uint32_t selector, uint32_t version)
{
    return body((owner * SELECTORS + selector) * VERSIONS + version % VERSIONS);
}

void check_send(id receiver, Class start, uint32_t owner, uint32_t selector)
{
    const uint32_t oldest = owners[owner].finished[selector];
    const uint32_t reached =
        (uint32_t)deliver(message_to_super(receiver, start, selectors[selector]));
    const uint32_t newest = owners[owner].begun[selector];

    const uint32_t slot = reached / VERSIONS;
    if (slot != owner * SELECTORS + selector)
        printf("# a send of s%u under class %u reached the method for s%u of class %u\n", selector,
               owner, slot % SELECTORS, slot / SELECTORS);
    else if ((reached - oldest) % VERSIONS > newest - oldest)
        printf("# a send of s%u under class %u reached a method that had been replaced\n", selector,
               owner);
    else
        return;
    fail_test();
}

void use_passing_class(uint32_t owner, uint32_t selector)
{
    Class cls = new_class(owners[owner].cls, NULL);
    struct objc_object object = {cls};
    check_send(&object, Nil, owner, selector);
    check_send(&object, Nil, owner, selector);
    objc_disposeClassPair(cls);
}

void send_some(uint64_t *random_state)
{
    for (int i = 0; i < 16; i++) {
        const uint32_t owner = random_below(random_state, owners_in_play);
        const uint32_t selector = random_below(random_state, selectors_in_play);
        Class start = i == 0 ? owners[owner].cls : Nil;
        check_send(owners[owner].receiver, start, owner, selector);
    }
}

void send_or_dispose(uint64_t *random_state)
{
    if (random_below(random_state, 32) == 0)
        use_passing_class(random_below(random_state, OWNERS), 0);
    send_some(random_state);
}

static void swizzle(uint32_t owner, uint32_t selector, bool by_category)
{
    Class cls = owners[owner].cls;
    const uint32_t version = ++owners[owner].begun[selector];
    const struct sendlab_method method = {selectors[selector], body_for(owner, selector, version),
                                          BODY_TYPES};
    if (by_category)
        sendlab_attach_category(cls, &method, 1);
    else if (version % 2)
        class_replaceMethod(cls, method.selector, method.imp, method.types);
    else
        method_setImplementation(class_getInstanceMethod(cls, method.selector), method.imp);
    owners[owner].finished[selector] = version;
    check_send(owners[owner].receiver, Nil, owner, selector);
}

void swizzle_any(uint64_t *random_state)
{
    const uint32_t owner = random_below(random_state, owners_in_play);
    swizzle(owner, random_below(random_state, selectors_in_play), false);
    send_some(random_state);
}

void change_anything(uint64_t *random_state)
{
    static uint32_t additions;
    const uint32_t owner = random_below(random_state, OWNERS);
    const uint32_t selector = random_below(random_state, SELECTORS);
    const uint32_t choice = random_below(random_state, 200);
    if (choice < 3 && additions < MOST_ADDITIONS) {
        class_addMethod(owners[owner].cls, numbered_selector(SELECTORS + additions++), body(0),
                        BODY_TYPES);
        swizzle(owner, selector, true);
    } else if (choice < 5) {
        sendlab_reclaim();
    } else if (choice < 30) {
        use_passing_class(owner, selector);
    } else if (choice < 90) {
        class_setSuperclass(object_getClass(owners[owner].receiver),
                            owners[owner].middles[choice % 2]);
    } else {
        swizzle(owner, selector, false);
    }
    send_some(random_state);
}

static _Thread_local atomic_bool has_stepped;

/* Parks a thread at whichever instruction the signal finds it, so that narrow windows stay open
 * long enough for another thread to walk in, even on one core. */
static void stall(int signal_number)
{
    (void)signal_number;
    const int interrupted_errno = errno;
    if (atomic_exchange(&has_stepped, false))
        nanosleep(&(struct timespec){.tv_nsec = 20000}, NULL);
    errno = interrupted_errno;
}

/* However busy the machine, every thread gets this far. */
static uint32_t least_steps(void)
{
    return 5 * effort.stress_milliseconds;
}

/* A send drops its sample while the lock is held, so a thread that loses its core with the lock
 * keeps the others from patching, however many steps they take. */
static bool lacks_patches(void)
{
    return patches_at_once() && sites_patched() < selectors_in_play;
}

static void *work(void *argument)
{
    struct worker *worker = argument;
    while (!stopping) {
        worker->step(&worker->random_state);
        worker->steps++;
        has_stepped = true;
    }
    return NULL;
}

Class race_owner(uint32_t owner)
{
    return owners[owner].cls;
}

void race_prepare(uint32_t owner_count, uint32_t selector_count)
{
    owners_in_play = owner_count;
    selectors_in_play = selector_count;
    Class root = new_class(Nil, NULL);
    for (uint32_t selector = 0; selector < SELECTORS; selector++)
        selectors[selector] = numbered_selector(selector);
    for (uint32_t number = 0; number < OWNERS; number++) {
        struct owner *owner = &owners[number];
        owner->cls = new_class(root, NULL);
        for (size_t i = 0; i < COUNT(owner->middles); i++)
            owner->middles[i] = new_class(owner->cls, NULL);
        owner->receiver = new_instance(new_class(owner->middles[0], NULL));
        for (uint32_t selector = 0; selector < SELECTORS; selector++)
            class_addMethod(owner->cls, selectors[selector], body_for(number, selector, 0),
                            BODY_TYPES);
    }
}

void race(race_step *sender_step, race_step *changer_step, uint64_t milliseconds)
{
    sigaction(SIGUSR1, &(struct sigaction){.sa_handler = stall, .sa_flags = SA_RESTART}, NULL);

    struct worker workers[SENDERS + 1];
    for (size_t i = 0; i < COUNT(workers); i++) {
        workers[i] = (struct worker){.step = i < SENDERS ? sender_step : changer_step,
                                     .random_state = first_seed * COUNT(workers) + i};
        workers[i].thread = start_thread(work, &workers[i]);
    }
    /* The kernel would give every signal for the process to this thread. */
    sigset_t others;
    sigemptyset(&others);
    sigaddset(&others, SIGUSR2);
    pthread_sigmask(SIG_BLOCK, &others, NULL);

    const uint64_t end = milliseconds_now() + milliseconds;
    /* It is progress only when every thread has taken a step, so one that hangs is noticed. */
    uint32_t noted[COUNT(workers)] = {0}, rounds = 0;
    for (bool more = true; more;) {
        more = milliseconds_now() < end;
        size_t moved = 0;
        for (size_t i = 0; i < COUNT(workers); i++) {
            more |= workers[i].steps < least_steps();
            moved += workers[i].steps != noted[i];
            pthread_kill(workers[i].thread, SIGUSR1);
            nanosleep(&(struct timespec){.tv_nsec = 10000}, NULL);
        }
        if (moved == COUNT(workers)) {
            for (size_t i = 0; i < COUNT(workers); i++)
                noted[i] = workers[i].steps;
            watchdog_note_progress();
            rounds++;
        }
        more = more || (rounds < MOST_ROUNDS_FOR_PATCHING && lacks_patches());
    }
    stopping = true;
    for (size_t i = 0; i < COUNT(workers); i++)
        join_thread(workers[i].thread);
    assert_false(lacks_patches());
}
