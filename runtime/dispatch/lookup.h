/* Finding a method when the probe has missed. No lock is held on entry. */
#ifndef RUNTIME_DISPATCH_LOOKUP_H
#define RUNTIME_DISPATCH_LOOKUP_H

#include <sendlab/layout.h>

/* The IMP for a send, after +initialize and the resolver, or NULL if it must be forwarded. `cell`
 * is the call site's, or NULL. */
IMP lookup_for_send(Class cls, SEL selector, void *cell);

/* The IMP or NULL, running neither +initialize nor the resolver: for the runtime's own hooks.
 * No class has a method for a NULL selector. */
IMP lookup_without_resolving(Class cls, SEL selector);

#endif
