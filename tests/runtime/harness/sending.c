/* The three paths, behind one function. */
#include "tests/runtime/harness/sending.h"

#include "tests/runtime/harness/compiled_sites.h"
#include "tests/runtime/harness/sites.h"
#include "tests/runtime/harness/suite.h"

#include <sendlab/layout.h>

struct call route(struct message *message)
{
    static const any_function messengers[2][FORM_COUNT] = {
        {objc_msgSend, objc_msgSend_stret, objc_msgSend_fpret},
        {objc_msgSendSuper, objc_msgSendSuper_stret, objc_msgSendSuper_fpret}};
    struct objc_super *to = &message->to;
    const bool is_super = to->super_class != Nil;
    if (path_under_test == PATH_SEND)
        return (struct call){messengers[is_super][message->form],
                             is_super ? (void *)to : (void *)to->self};

    IMP imp;
    if (path_under_test == PATH_LOOKUP)
        imp = is_super ? objc_msg_lookup_super(to, message->selector)
                       : objc_msg_lookup(to->self, message->selector);
    else
        imp = is_super ? lookup_super_at_site(message->site, to, message->selector)
                       : lookup_at_site(message->site, to->self, message->selector);
    return (struct call){(any_function)imp, to->self};
}

struct message message_to_super(id receiver, Class start, SEL selector)
{
    return (struct message){.to = {receiver, start},
                            .selector = selector,
                            .site = (uint32_t)(selector->key % SITE_COUNT)};
}

struct message message_to(id receiver, SEL selector)
{
    return message_to_super(receiver, Nil, selector);
}

intptr_t deliver(struct message message)
{
    if (path_under_test != PATH_INLINE && message.form == FORM_PLAIN)
        return deliver_at_compiled_site(message);
    return CALL(intptr_t(*)(void *, SEL), message);
}

intptr_t send_to(void *receiver, const char *name)
{
    return deliver(message_to(receiver, sel_registerName(name)));
}

intptr_t send_to_super(void *receiver, Class start, const char *name)
{
    return deliver(message_to_super(receiver, start, sel_registerName(name)));
}
