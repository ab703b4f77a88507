/* From a miss to the slow lookup, and from its failure to a forwarding method. */
#include "runtime/miss.h"

#include "runtime/hooks.h"
#include "runtime/lookup.h"

IMP (*__objc_msg_forward2)(id receiver, SEL selector);
IMP (*__objc_msg_forward)(SEL selector);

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
    switch (selector->types ? selector->types[0] : 'v') {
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

static IMP forwarding_method(SEL selector)
{
    return (IMP)(convention_of(selector) == RESULT_IN_MEMORY ? forward_entry_stret : forward_entry);
}
#else
IMP sendlab_nil_method(SEL selector)
{
    (void)selector;
    return (IMP)nil_entry;
}

static IMP forwarding_method(SEL selector)
{
    (void)selector;
    return (IMP)forward_entry;
}
#endif

static IMP ask_foundation(id receiver, SEL selector)
{
    IMP (*const hook)(id, SEL) = SENDLAB_LOAD(__objc_msg_forward2);
    IMP (*const older_hook)(SEL) = SENDLAB_LOAD(__objc_msg_forward);
    const IMP imp = hook ? hook(receiver, selector) : NULL;
    return !imp && older_hook ? older_hook(selector) : imp;
}

IMP sendlab_site_miss(id receiver, SEL selector, Class cls, void *cell)
{
    IMP imp = lookup_for_send(cls, selector, cell);
    if (!imp)
        imp = ask_foundation(receiver, selector);
    return imp ? imp : forwarding_method(selector);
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
    IMP imp = NULL;
    if (cls) {
        /* This is the only probe of a back end that has no messenger. */
        imp = backend_probe(cls, selector->key);
        if (!imp)
            imp = lookup_for_send(cls, selector, NULL);
    }
    if (!imp)
        imp = ask_foundation(*receiver, selector);
    return imp ? imp : forward_message(receiver, selector, entry);
}
