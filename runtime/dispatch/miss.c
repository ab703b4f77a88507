/* From a miss to the slow lookup, and from its failure to a forwarding method. */
#include "runtime/dispatch/miss.h"

#include "runtime/base/hooks.h"
#include "runtime/dispatch/lookup.h"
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

IMP sendlab_site_miss(id receiver, SEL selector, Class cls, void *cell)
{
    const IMP imp = lookup_for_send(cls, selector, cell);
    return imp ? imp : forwarding_method(receiver, cls, selector);
}

IMP lookup_miss(id receiver, SEL selector)
{
    return sendlab_site_miss(receiver, selector, object_getClass(receiver), NULL);
}

IMP lookup_super_miss(const struct objc_super *super, SEL selector)
{
    return sendlab_site_miss(super->self, selector, super->super_class, NULL);
}

IMP class_getMethodImplementation(Class cls, SEL selector)
{
    if (!cls || !selector)
        return NULL;
    const IMP found = backend_probe(cls, selector->key);
    return found ? found : sendlab_site_miss(nil, selector, cls, NULL);
}

IMP messenger_miss(id *receiver, SEL selector, Class cls, enum result_convention entry)
{
    /* This is the only probe of a back end that has no messenger. */
    IMP imp = backend_probe(cls, selector->key);
    if (!imp)
        imp = lookup_for_send(cls, selector, NULL);
    return imp ? imp : forward_message(receiver, selector, entry);
}
