/* The forwarding stages that the rest of this folder enters part way. */
#pragma once

#include "runtime/class/lookup_log.h"
#include "runtime/forward/forward.h"

/* Casts between an IMP and a method's real type go through the type that draws no warning. */
#define AS_IMP(function) ((IMP)(void (*)(void))(function))
#define IMP_AS(type, imp) ((type)(void (*)(void))(imp))

#define LOG_STAGE(receiver, selector, ...)                                                         \
    LOOKUP_LOG(object_getClass(receiver), (selector)->key, __VA_ARGS__)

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
