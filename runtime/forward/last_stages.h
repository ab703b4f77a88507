/* The forwarding stages that the rest of this folder enters part way. */
#pragma once

#include "runtime/base/hooks.h"
#include "runtime/base/sending.h"
#include "runtime/class/lookup_log.h"
#include "runtime/forward/forward.h"

#define LOG_STAGE(receiver, selector, ...)                                                         \
    LOOKUP_LOG(object_getClass(receiver), (selector)->key, __VA_ARGS__)

/* NULL if the receiver lacks the hook. */
static inline IMP find_hook(id receiver, SEL hook)
{
    return lookup_without_resolving(object_getClass(receiver), hook);
}

/* Sends forwardInvocation: to the invocation's target. */
void forward_invocation(id invocation);

/* Sends doesNotRecognizeSelector:, or goes straight to its default. */
void forward_give_up(id receiver, SEL selector);

/* The default: runs the installed handler, or ends the program. */
void report_unrecognized(id receiver, SEL selector);

/* Ends the program with "-[Class selector]: WHAT sent to instance 0x...". */
_Noreturn void fail_send(id receiver, SEL selector, const char *what);

/* An IMP that hands its message to -forward::, or NULL if the receiver lacks that. */
IMP gcc_forward_relay(id receiver, enum result_convention entry);
