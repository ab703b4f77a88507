/* -forward:: gets the selector and the arguments, in the form of GCC's __builtin_apply_args, and
 * returns what __builtin_apply returned, or NULL. Other compilers have no such form, so a library
 * that they built passes no arguments and takes no result. */
#include "runtime/forward/last_stages.h"

#include "runtime/selector/selector.h"

#ifdef __clang__
#define ARGUMENTS() NULL
#define RETURN_RESULT(result) ((void)0)
#else
#define ARGUMENTS() __builtin_apply_args()
#define RETURN_RESULT(result) __builtin_return(result)
#endif

static void *send_forward(id receiver, SEL selector, void *arguments)
{
    SEL hook = selector_find("forward::");
    const IMP imp = find_hook(receiver, hook);
    if (imp)
        return IMP_AS(void *(*)(id, SEL, SEL, void *), imp)(receiver, hook, selector, arguments);
    forward_give_up(receiver, selector);
    return NULL;
}

static void *relay(id receiver, SEL selector)
{
    void *const result = send_forward(receiver, selector, ARGUMENTS());
    if (result) {
        RETURN_RESULT(result);
    }
    return NULL;
}

/* The memory's address is among the arguments, so whoever gets them writes the result there. */
static void *relay_to_memory(void *memory, id receiver, SEL selector)
{
    send_forward(receiver, selector, ARGUMENTS());
    return memory;
}

IMP gcc_forward_relay(id receiver, enum result_convention entry)
{
    if (!find_hook(receiver, selector_find("forward::")))
        return NULL;
    return entry == RESULT_IN_MEMORY ? AS_IMP(relay_to_memory) : AS_IMP(relay);
}
