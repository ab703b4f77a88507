/* The front end's view of the one back end that it is linked with. These call the hooks of
 * <sendlab/backend.h>, and all but the probe need the lock. binding.c defines them. */
#ifndef RUNTIME_BASE_HOOKS_H
#define RUNTIME_BASE_HOOKS_H

#include <sendlab/backend.h>

IMP backend_probe(Class cls, uintptr_t key);
IMP backend_probe_uncounted(Class cls, uintptr_t key);
/* Whether the back end offers its probe for the way up the hierarchy. */
extern bool backend_probes_ancestors __attribute__((visibility("hidden")));
/* Whether a send would hit, at `cell` if that is not NULL. Counts nothing. */
bool backend_holds(void *cell, Class cls, SEL selector);

uintptr_t backend_choose_key(uint32_t index, uint32_t packed);
void backend_attach(Class cls);
void backend_fill(void *cell, Class cls, SEL selector, IMP imp);
void backend_invalidate(Class cls, uintptr_t key);
void backend_detach(Class cls);
size_t backend_static_bytes(void);

#endif
