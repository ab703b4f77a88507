/* Finds the busy sites. Each thread counts down the sends that no stub answers, and at zero notes
 * the return address, class and selector of one. A sample is only a hint: what the site calls is
 * proved before it is rewritten, and the methods come from the back end.
 *
 * A sample holds the lock, so no signal handler may run meanwhile: it could jump out, switch to
 * another green thread, or cancel the thread. And the work needs more stack than a sender may have.
 * So it runs with signals blocked, on a stack that belongs to the holder of the lock.
 *
 * This file is compiled to leave the vector registers alone, since they hold a send's arguments. */
#include "runtime/base/kernel.h"
#include "runtime/patch/site.h"
#include "runtime/reclaim/reclaim.h"

#include <signal.h>

#define PER_THREAD _Thread_local __attribute__((tls_model("initial-exec")))

enum { IDLE_INTERVAL = 1 << 20, STACK_BYTES = 256 * 1024 };

/* Each send that reaches a messenger takes one from this, and below zero calls take_sample. */
PER_THREAD int32_t sends_before_sample;
static PER_THREAD int32_t counted_from;
static PER_THREAD uint32_t random_state;

/* Sites whose next samples are not worth two system calls. Threads race here, and at worst take or
 * drop a sample. */
static struct rest {
    uintptr_t return_address;
    uint8_t skips;
} rests[251];

static struct rest *rest_of(uintptr_t return_address)
{
    return &rests[return_address % (sizeof rests / sizeof *rests)];
}

static bool is_skipped(uintptr_t return_address)
{
    struct rest *const rest = rest_of(return_address);
    const uint8_t skips = SENDLAB_LOAD(rest->skips);
    if (!skips || SENDLAB_LOAD(rest->return_address) != return_address)
        return false;
    SENDLAB_STORE(rest->skips, (uint8_t)(skips - 1));
    return true;
}

struct sample {
    struct objc_super to; /* An ordinary send has no super_class. */
    uintptr_t key, return_address;
    enum callee callee;
};

/* Between this file and asm/ARCH/patching/messengers.S. */
void take_sample(void *first_argument, SEL selector, enum callee callee, uintptr_t return_address,
                 bool is_stepping);
void call_on_stack(const struct sample *sample, void (*function)(const struct sample *), void *top);
_Static_assert(CALLS_LOOKUP == 0 && CALLS_LOOKUP_SUPER == 1 && CALLS_SEND == 2 &&
                   CALLS_SEND_SUPER == 3,
               "the messengers pass these numbers");

void sampler_settle(void)
{
    const int32_t left = sends_before_sample;
    __atomic_fetch_add(&patch_totals.unanswered, (uint64_t)(counted_from - left), __ATOMIC_RELAXED);
    counted_from = left;
}

/* A fixed interval could keep step with a loop, and see only one of its sites. The sequence is the
 * same in every run, so that counts of instructions are too. */
static void begin_interval(bool is_idle)
{
    sampler_settle();
    random_state = random_state * 1664525 + 1013904223;
    const uint64_t choices = 2 * (uint64_t)sendlab_patch_policy.period - 1;
    counted_from = is_idle ? IDLE_INTERVAL : (int32_t)(random_state * choices >> 32);
    sends_before_sample = counted_from;
}

static Class class_of(const struct sample *sample)
{
    return callee_is_super(sample->callee) ? sample->to.super_class
                                           : SENDLAB_LOAD(sample->to.self->class_pointer);
}

/* The class is read again, since one that the receiver has left may be disposed of by now. */
static void note_sample(const struct sample *sample)
{
    void *(*const usual_memset)(void *, int, size_t) = pool_memset;
    pool_memset = bytes_set;
    code_has_no_other_user = __libc_single_threaded;
    struct site *const site = site_at(sample->return_address);
    site->callee = sample->callee;
    site_note_sample(site, class_of(sample), sample->key);
    if (site->seen.skips) {
        SENDLAB_STORE(rest_of(site->return_address)->return_address, site->return_address);
        SENDLAB_STORE(rest_of(site->return_address)->skips, site->seen.skips);
    }
    code_has_no_other_user = false;
    pool_memset = usual_memset;
}

__attribute__((noinline)) static void touch_stack(void)
{
    volatile char reach[128];
    reach[0] = 0;
    (void)reach;
}

/* A program that traps on each of its own instructions would be killed if signals were blocked. */
void take_sample(void *first_argument, SEL selector, enum callee callee, uintptr_t return_address,
                 bool is_stepping)
{
    static char stack[STACK_BYTES] __attribute__((aligned(64)));
    const bool is_idle = patch_obstacle() && !SENDLAB_LOAD(patch_totals.rewrites);
    begin_interval(is_idle);
    struct sample sample = {{first_argument, Nil}, 0, return_address, callee};
    if (callee_is_super(callee))
        sample.to = *(const struct objc_super *)first_argument;
    if (is_idle || !sample.to.self || is_stepping || is_skipped(return_address))
        return;
    /* A full stack or a bad receiver faults here, where the program's handler can still run. */
    touch_stack();
    sample.key = selector->key;
    (void)*(const volatile char *)SENDLAB_LOAD(class_of(&sample)->table);

    /* A sandbox may refuse a call by way of its handler for SIGSYS. */
    uint64_t blocked = ~(UINT64_C(1) << (SIGSYS - 1)), former = 0;
    if (KERNEL(rt_sigprocmask, SIG_BLOCK, &blocked, &former, sizeof former) != 0)
        return;
    /* A busy lock drops the sample, so a send never waits. Freeing is left to the next holder. */
    if (runtime_try_lock()) {
        call_on_stack(&sample, note_sample, stack + sizeof stack);
        lock_release(&runtime_mutex);
    }
    KERNEL(rt_sigprocmask, SIG_SETMASK, &former, NULL, sizeof former);
}
