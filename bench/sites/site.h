/* One call site, for every subject.
 *
 * A file named *sites.c is compiled once for each kind of site, always with the same options, and
 * linked with the workloads and the bodies: into one shared object, or with `--link static` into
 * the worker beside the runtime. Only the `inline` kind depends on the back end.
 *
 * SITE_SEND and SITE_SEND_SUPER send a message of BODY_TYPES and give its result. `cell` points to
 * the site's own site_cell, which starts as zeros and is never freed. `known` is the IMP that the
 * send must reach, and is evaluated for the floor alone. A send to nil gives 0. */
#pragma once

#include "bench/sites/bodies.h"

#ifdef SENDLAB_SENDS
#define SITE_SEND_PATH
#endif

#ifdef SITE_INLINE
#include <sendlab/send.h>
typedef sendlab_cell site_cell;
#else
typedef uint8_t site_cell;
#endif

/* What a site's cell counts as memory. */
#ifdef SENDLAB_CELL
#define SITE_CELL_BYTES sizeof(site_cell)
#else
#define SITE_CELL_BYTES ((size_t)0)
#endif

/* The SITE_TARGET macros give the function that the site calls. */
#if defined(SITE_DIRECT)
#define SITE_TARGET(cell, receiver, selector, known) ((void)(cell), (known))
#define SITE_SUPER_TARGET(cell, super, selector, known) ((void)(cell), (void)(super), (known))
#elif defined(SITE_INLINE)
#define SITE_TARGET(cell, receiver, selector, known) sendlab_site_lookup(cell, receiver, selector)
#define SITE_SUPER_TARGET(cell, super, selector, known)                                            \
    sendlab_site_lookup_super(cell, super, selector)
#elif defined(SITE_SEND_PATH)
#define SITE_TARGET(cell, receiver, selector, known) ((void)(cell), site_messenger)
#else
#define SITE_TARGET(cell, receiver, selector, known)                                               \
    ((void)(cell), objc_msg_lookup(receiver, selector))
#endif

/* The messengers under the bodies' type, so that a site calls them as compiled code does. */
#define SITE_QUOTED(name) #name
#define SITE_SYMBOL(name) SITE_QUOTED(name)
uint64_t site_messenger(id self, SEL selector,
                        uint64_t checksum) __asm__(SITE_SYMBOL(objc_msgSend));
uint64_t site_super_messenger(id super, SEL selector,
                              uint64_t checksum) __asm__("objc_msgSendSuper");

/* libobjc2 has no super messenger: its compiler looks the method up. */
#if defined(SITE_SEND_PATH) && !defined(BENCH_ADAPTER)
#define SITE_SUPER_TARGET(cell, super, selector, known) ((void)(cell), site_super_messenger)
#define SITE_SUPER_SELF(super, receiver) ((id)(void *)(super))
#else
#define SITE_SUPER_SELF(super, receiver) (receiver)
#endif
#ifndef SITE_SUPER_TARGET
#define SITE_SUPER_TARGET(cell, super, selector, known)                                            \
    ((void)(cell), objc_msg_lookup_super(super, selector))
#endif

#define SITE_CALL(target) ((body_function)(void (*)(void))(target))

#define SITE_SEND(cell, receiver, selector, known, checksum)                                       \
    ({                                                                                             \
        id site_self = (receiver);                                                                 \
        SEL site_selector = (selector);                                                            \
        SITE_CALL(SITE_TARGET(cell, site_self, site_selector, known))                              \
        (site_self, site_selector, checksum);                                                      \
    })

/* `start` is the class where the search starts. */
#define SITE_SEND_SUPER(cell, receiver, start, selector, known, checksum)                          \
    ({                                                                                             \
        id site_self = (receiver);                                                                 \
        SEL site_selector = (selector);                                                            \
        struct objc_super site_super = {site_self, (start)};                                       \
        SITE_CALL(SITE_SUPER_TARGET(cell, &site_super, site_selector, known))                      \
        (SITE_SUPER_SELF(&site_super, site_self), site_selector, checksum);                        \
    })
