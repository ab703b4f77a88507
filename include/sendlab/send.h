/* The `inline` path: the back end's probe, compiled into the call site.
 *
 * Compile with -DSENDLAB_BACKEND_FILE='"path/to/backend.c"' and link with that back end's library.
 * The back end remembers where cells are, so never free one that has been used. */
#ifndef SENDLAB_SEND_H
#define SENDLAB_SEND_H

#include <objc/message.h>
#include <sendlab/backend.h>

#include SENDLAB_BACKEND_FILE // NOLINT(bugprone-suspicious-include): a back end is one C file.

#ifdef SENDLAB_CELL
typedef SENDLAB_CELL sendlab_cell;
#define SENDLAB_SITE_PROBE(cell, cls, selector) sendlab_probe_cell(cell, cls, selector)
#define SENDLAB_SITE_CELL(cell) (cell)
#else
/* Never read or written, and never counted as memory. */
typedef uint8_t sendlab_cell;
#define SENDLAB_SITE_PROBE(cell, cls, selector) sendlab_probe(cls, (selector)->key)
#define SENDLAB_SITE_CELL(cell) ((void)(cell), NULL)
#endif

#if defined(SENDLAB_CELL) && !defined(SENDLAB_LIBRARY) && !SENDLAB_BRIEF
/* For the same reason, dlclose must leave a library with cells in place. The loader sees to that
 * for Objective-C. */
__attribute__((constructor)) static void sendlab_keep_cells_loaded(void)
{
    sendlab_keep_loaded((const void *)sendlab_keep_cells_loaded);
}
#endif

#define SENDLAB_AT_SITE static inline __attribute__((always_inline))

SENDLAB_AT_SITE IMP sendlab_site_find(sendlab_cell *cell, id receiver, Class cls, SEL selector)
{
    const IMP found = SENDLAB_SITE_PROBE(cell, cls, selector);
    SENDLAB_COUNT_PROBE(found);
    if (SENDLAB_LIKELY(found))
        return found;
    return sendlab_site_miss(receiver, selector, cls, SENDLAB_SITE_CELL(cell));
}

/* objc_msg_lookup at a site that owns `cell`, which starts as zeros. */
SENDLAB_AT_SITE IMP sendlab_site_lookup(sendlab_cell *cell, id receiver, SEL selector)
{
    if (SENDLAB_UNLIKELY(!receiver))
        return sendlab_nil_method(selector);
    return sendlab_site_find(cell, receiver, object_getClass(receiver), selector);
}

/* Likewise objc_msg_lookup_super. */
SENDLAB_AT_SITE IMP sendlab_site_lookup_super(sendlab_cell *cell, const struct objc_super *super,
                                              SEL selector)
{
    if (SENDLAB_UNLIKELY(!super->self))
        return sendlab_nil_method(selector);
    return sendlab_site_find(cell, super->self, super->super_class, selector);
}

/* Each use of these is one call site, with a cell of its own. */
#define SENDLAB_LOOKUP(receiver, selector)                                                         \
    ({                                                                                             \
        static sendlab_cell sendlab_own_cell;                                                      \
        sendlab_site_lookup(&sendlab_own_cell, receiver, selector);                                \
    })
#define SENDLAB_LOOKUP_SUPER(super, selector)                                                      \
    ({                                                                                             \
        static sendlab_cell sendlab_own_cell;                                                      \
        sendlab_site_lookup_super(&sendlab_own_cell, super, selector);                             \
    })

#endif
