/* What happens after the resolver has failed: a new target, an invocation, or giving up.
 *
 * Hooks are found without resolving, so a class that lacks one sees no trace of the search. */
#include "runtime/forward/last_stages.h"
#include "runtime/forward/signature.h"
#include "runtime/selector/selector.h"

#include <objc/message.h>
#include <sendlab/forwarding.h>

IMP (*__objc_msg_forward2)(id receiver, SEL selector);
IMP (*__objc_msg_forward)(SEL selector);

static IMP ask_foundation(id receiver, SEL selector)
{
    IMP (*const hook)(id, SEL) = SENDLAB_LOAD(__objc_msg_forward2);
    IMP (*const older_hook)(SEL) = SENDLAB_LOAD(__objc_msg_forward);
    if (BUILD_IS_COUNTED && (hook || older_hook))
        IF_WATCHING(LOG_STAGE(receiver, selector, "asking Foundation's hook for a forwarder"));
    const IMP imp = hook ? hook(receiver, selector) : NULL;
    return !imp && older_hook ? older_hook(selector) : imp;
}

/* A Foundation's hook asks for a signature at once, so it must wait if a target might be named. */
IMP forwarding_method(id receiver, Class cls, SEL selector)
{
    const bool asks_now = (SENDLAB_LOAD(__objc_msg_forward2) || SENDLAB_LOAD(__objc_msg_forward)) &&
                          !lookup_without_resolving(receiver ? object_getClass(receiver) : cls,
                                                    HOOK("forwardingTargetForSelector:"));
    const IMP imp = asks_now ? ask_foundation(receiver, selector) : NULL;
    return imp ? imp : AS_IMP(forward_entry);
}

/* nil if the receiver lacks the hook. */
static id ask_hook(id receiver, SEL hook, SEL selector)
{
    const IMP imp = find_hook(receiver, hook);
    return imp ? IMP_AS(id(*)(id, SEL, SEL), imp)(receiver, hook, selector) : nil;
}

static id ask_for_target(id receiver, SEL selector)
{
    id target = ask_hook(receiver, HOOK("forwardingTargetForSelector:"), selector);
    if (!target || target == receiver) {
        LOG_STAGE(receiver, selector, "forwardingTargetForSelector: gave no target");
        return nil;
    }
    LOG_STAGE(receiver, selector, "forwardingTargetForSelector: gave %s %s",
              class_isMetaClass(object_getClass(target)) ? "the class" : "an instance of",
              class_getName(object_getClass(target)));
    return target;
}

static struct signature *ask_for_signature(id receiver, SEL selector)
{
    id answer = ask_hook(receiver, HOOK("methodSignatureForSelector:"), selector);
    struct signature *const signature = answer ? signature_from(answer) : NULL;
    LOG_STAGE(receiver, selector, "methodSignatureForSelector: gave %s",
              signature ? signature->types : "no signature");
    return signature;
}

static IMP forward_in_full(id receiver, SEL selector, enum result_convention entry)
{
    const IMP foundations = ask_foundation(receiver, selector);
    if (foundations)
        return foundations;
    struct signature *const signature = ask_for_signature(receiver, selector);
    if (!signature) {
        const IMP relay = gcc_forward_relay(receiver, entry);
        if (relay) {
            LOG_STAGE(receiver, selector, "forward::");
            return relay;
        }
        forward_give_up(receiver, selector);
        return entry == RESULT_IN_MEMORY ? AS_IMP(nil_entry_stret) : sendlab_nil_method(selector);
    }
    if ((signature->convention == RESULT_IN_MEMORY) != (entry == RESULT_IN_MEMORY))
        fail_send(receiver, selector,
                  "sender and signature disagree on returning a struct in memory, in a message");
    return catcher_for(signature);
}

IMP forward_message(id *receiver, SEL selector, enum result_convention entry)
{
    for (int targets = 0; targets <= SENDLAB_MAX_FORWARDING_TARGETS; targets++) {
        id target = ask_for_target(*receiver, selector);
        if (!target)
            return forward_in_full(*receiver, selector, entry);
        *receiver = target;
        const IMP imp = objc_msg_lookup(target, selector);
        if (imp != AS_IMP(forward_entry))
            return imp;
    }
    fail_send(*receiver, selector, "more than 10000 forwarding targets in a row for a message");
}
