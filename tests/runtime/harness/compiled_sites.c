/* Four kinds of site, many times over. */
#include "tests/runtime/harness/compiled_sites.h"

#include "tests/runtime/harness/sites.h"
#include "tests/runtime/harness/suite.h"

#include <sendlab/backend.h>
#include <sendlab/patching.h>

#pragma weak sendlab_patch_report

typedef intptr_t (*method)(void *, SEL);
intptr_t messenger(id self, SEL selector) __asm__("objc_msgSend");
intptr_t super_messenger(struct objc_super *to, SEL selector) __asm__("objc_msgSendSuper");

/* The comment in assembly keeps the call from being a tail call, and the functions apart. */
#define SITE(name, call)                                                                           \
    static intptr_t name(struct objc_super *to, id self, SEL selector)                             \
    {                                                                                              \
        (void)to, (void)self;                                                                      \
        intptr_t result = call;                                                                    \
        __asm__ volatile("/* " #name " */" : "+r"(result));                                        \
        return result;                                                                             \
    }

#define DEFINE_SITES(number)                                                                       \
    SITE(lookup_##number, ((method)(any_function)objc_msg_lookup(self, selector))(self, selector)) \
    SITE(super_##number,                                                                           \
         ((method)(any_function)objc_msg_lookup_super(to, selector))(self, selector))              \
    SITE(send_##number, messenger(self, selector))                                                 \
    SITE(send_super_##number, super_messenger(to, selector))
#define LIST_SITES(number)                                                                         \
    {{lookup_##number, super_##number}, {send_##number, send_super_##number}},

#define EIGHT(X, high)                                                                             \
    X(high##0) X(high##1) X(high##2) X(high##3) X(high##4) X(high##5) X(high##6) X(high##7)
#define EACH_NUMBER(X)                                                                             \
    EIGHT(X, 0) EIGHT(X, 1) EIGHT(X, 2) EIGHT(X, 3) EIGHT(X, 4) EIGHT(X, 5) EIGHT(X, 6) EIGHT(X, 7)

EACH_NUMBER(DEFINE_SITES)

static intptr_t (*const sites[][2][2])(struct objc_super *, id, SEL) = {EACH_NUMBER(LIST_SITES)};
_Static_assert(COUNT(sites) >= SITE_COUNT, "every numbered site is here");

intptr_t deliver_at_compiled_site(struct message message)
{
    return sites[message.site][path_under_test == PATH_SEND][message.to.super_class != Nil](
        &message.to, message.to.self, message.selector);
}

bool patches_at_once(void)
{
    return SENDLAB_SHRUNK(false, true) && path_under_test != PATH_INLINE && sendlab_patch_report &&
           !sendlab_patch_report().obstacle;
}

uint64_t sites_patched(void)
{
    return sendlab_patch_report ? sendlab_patch_report().patched : 0;
}
