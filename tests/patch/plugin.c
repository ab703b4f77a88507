/* A library with one call site and no Objective-C module, so that dlclose really unloads it. */
#include <objc/message.h>
#include <stdint.h>

#ifndef SELF
#define SELF receiver
#endif

intptr_t send_from_plugin(id receiver, SEL selector, id other)
{
    void (*const method)(void) = (void (*)(void))objc_msg_lookup(receiver, selector);
    intptr_t result = ((intptr_t(*)(id, SEL))method)(SELF, selector);
    __asm__ volatile("" : "+r"(result) : "r"(receiver), "r"(other));
    return result;
}
