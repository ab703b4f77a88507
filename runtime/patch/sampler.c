/* Finds the busy sites. Each thread counts down the sends that no stub answers, and at zero notes
 * the return address, class and selector of one. A sample is only a hint: what the site calls is
 * proved before it is rewritten, and the methods come from the back end. */
#include "runtime/patch/sampler.h"

#include "runtime/lock.h"
#include "runtime/miss.h"
#include "runtime/patch/site.h"

#define PER_THREAD _Thread_local __attribute__((tls_model("initial-exec")))

enum { IDLE_INTERVAL = 1 << 20 };

PER_THREAD int32_t sends_before_sample;
static PER_THREAD int32_t counted_from;
static PER_THREAD uint32_t random_state;

void sampler_settle(void)
{
    const int32_t left = sends_before_sample;
    __atomic_fetch_add(&patch_totals.unanswered, (uint64_t)(counted_from - left), __ATOMIC_RELAXED);
    counted_from = left;
}

/* A fixed interval could keep step with a loop, and see only one of its sites. The sequence is the
 * same in every run, so that counts of instructions are too. */
static void begin_interval(void)
{
    sampler_settle();
    random_state = random_state * 1664525 + 1013904223;
    const uint64_t choices = 2 * (uint64_t)sendlab_patch_policy.period - 1;
    const bool is_idle = patch_obstacle() && !SENDLAB_LOAD(patch_totals.rewrites);
    counted_from = is_idle ? IDLE_INTERVAL : (int32_t)(random_state * choices >> 32);
    sends_before_sample = counted_from;
}

/* `start` is Nil but for a super send. A busy lock drops the sample, so a send never waits. */
static void take_sample(const void *return_address, enum callee callee, id receiver, Class start,
                        SEL selector)
{
    begin_interval();
    if (!receiver || !runtime_try_lock())
        return;
    struct site *const site = site_at((uintptr_t)return_address);
    site->callee = callee;
    site_note_sample(site, start ? start : object_getClass(receiver), selector->key);
    runtime_unlock_as(A_SEND);
}

IMP sample_lookup(id receiver, SEL selector)
{
    take_sample(__builtin_return_address(0), CALLS_LOOKUP, receiver, Nil, selector);
    return uncounted_lookup(receiver, selector);
}

IMP sample_lookup_super(struct objc_super *super, SEL selector)
{
    take_sample(__builtin_return_address(0), CALLS_LOOKUP_SUPER, super->self, super->super_class,
                selector);
    return uncounted_lookup_super(super, selector);
}

/* A frame record is the caller's frame pointer and then the return address. */
static const void *return_address_of_caller(const void *const *const *frame)
{
    return frame[0][1];
}

IMP sample_send(id *receiver, SEL selector, Class cls, enum result_convention entry)
{
    take_sample(return_address_of_caller(__builtin_frame_address(0)), CALLS_SEND, *receiver, Nil,
                selector);
    return messenger_miss(receiver, selector, cls, entry);
}

IMP sample_send_super(id *receiver, SEL selector, Class cls, enum result_convention entry)
{
    take_sample(return_address_of_caller(__builtin_frame_address(0)), CALLS_SEND_SUPER, *receiver,
                cls, selector);
    return messenger_miss(receiver, selector, cls, entry);
}
