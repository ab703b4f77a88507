/* Handing over an invocation, and giving up. */
#include "runtime/forward/last_stages.h"

#include "runtime/base/fatal.h"
#include "runtime/selector/selector.h"

#include <sendlab/forwarding.h>

static sendlab_unrecognized_handler unrecognized_handler;

sendlab_unrecognized_handler sendlab_set_unrecognized_handler(sendlab_unrecognized_handler next)
{
    return __atomic_exchange_n(&unrecognized_handler, next, __ATOMIC_ACQ_REL);
}

_Noreturn void fail_send(id receiver, SEL selector, const char *what)
{
    const bool to_class = class_isMetaClass(object_getClass(receiver));
    runtime_fatal("%c[%s %s]: %s sent to %s %p", to_class ? '+' : '-',
                  class_getName(object_getClass(receiver)), sel_getName(selector), what,
                  to_class ? "class" : "instance", (void *)receiver);
}

void report_unrecognized(id receiver, SEL selector)
{
    const sendlab_unrecognized_handler handler =
        __atomic_load_n(&unrecognized_handler, __ATOMIC_ACQUIRE);
    if (!handler)
        fail_send(receiver, selector, "unrecognized selector");
    handler(receiver, selector);
}

void forward_give_up(id receiver, SEL selector)
{
    LOG_STAGE(receiver, selector, "doesNotRecognizeSelector:");
    SEL hook = HOOK("doesNotRecognizeSelector:");
    IMP imp = find_hook(receiver, hook);
    if (!imp) {
        hook = selector_find("doesNotRecognize:"); /* GCC's runtime calls it this. */
        imp = find_hook(receiver, hook);
    }
    if (imp)
        IMP_AS(void (*)(id, SEL, SEL), imp)(receiver, hook, selector);
    else
        report_unrecognized(receiver, selector);
}

void forward_invocation(id invocation)
{
    id receiver = sendlab_invocation_target(invocation);
    SEL selector = sendlab_invocation_selector(invocation);
    SEL hook = HOOK("forwardInvocation:");
    const IMP imp = find_hook(receiver, hook);
    if (!imp) {
        forward_give_up(receiver, selector);
        return;
    }
    LOG_STAGE(receiver, selector, "forwardInvocation:");
    IMP_AS(void (*)(id, SEL, id), imp)(receiver, hook, invocation);
}
