/* For the methods that the runtime defines, and the messages that it sends. Both ABIs let a
 * function ignore trailing arguments, so one that takes only self is a method too. */
#pragma once

#include <objc/message.h>

#define UNUSED __attribute__((unused))

/* Casts between an IMP and a method's real type go through the type that draws no warning. */
#define AS_IMP(function) ((IMP)(void (*)(void))(function))
#define IMP_AS(type, imp) ((type)(void (*)(void))(imp))

static inline id send_plain(id receiver, SEL selector)
{
    return IMP_AS(id(*)(id, SEL), objc_msg_lookup(receiver, selector))(receiver, selector);
}
