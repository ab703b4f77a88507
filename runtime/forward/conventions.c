/* What the assembly must know of a method's way of returning, and of the CPU's vectors. */
#include "runtime/forward/forward.h"
#include "runtime/selector/selector.h"

#ifdef __x86_64__
#include <sys/platform/x86.h>

/* Read by the miss path, to choose how it saves the vector registers. */
bool cpu_has_wide_vectors;
bool cpu_reports_state_in_use;

__attribute__((constructor(101))) static void ask_about_vectors(void)
{
    cpu_has_wide_vectors = CPU_FEATURE_PRESENT(OSXSAVE) && CPU_FEATURE_PRESENT(AVX);
    cpu_reports_state_in_use = CPU_FEATURE_PRESENT(XGETBV_ECX_1);
}

static enum result_convention convention_of(SEL selector)
{
    /* Nil is a common receiver, so the usual types are not parsed. */
    switch (selector && selector->types ? selector->types[0] : 'v') {
    case '@':
    case 'C':
    case 'I':
    case 'L':
    case 'Q':
    case 'i':
    case 'v':
        return RESULT_IN_REGISTERS;
    default:
        return result_convention_of(selector->types);
    }
}

IMP sendlab_nil_method(SEL selector)
{
    static void (*const entries[])(void) = {
        [RESULT_IN_REGISTERS] = nil_entry,
        [RESULT_IN_MEMORY] = nil_entry_stret,
        [RESULT_ON_X87] = nil_entry_x87,
        [RESULT_PAIR_ON_X87] = nil_entry_x87_pair,
    };
    return (IMP)entries[convention_of(selector)];
}

/* Only the sender knows whether it expects a struct in memory. If it does, its arguments have moved
 * along by one, and where the selector would be is the receiver, whose first word is no key. */
IMP forwarding_miss(id *saved, SEL selector)
{
    if (selector_name(selector->key))
        return forward_message(saved, selector, RESULT_IN_REGISTERS);
    return forward_message(saved - 1, (SEL)saved[-2], RESULT_IN_MEMORY);
}
#else
IMP sendlab_nil_method(SEL selector)
{
    (void)selector;
    return (IMP)nil_entry;
}

IMP forwarding_miss(id *saved, SEL selector)
{
    return forward_message(saved, selector, RESULT_IN_REGISTERS);
}
#endif
