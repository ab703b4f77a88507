/* The only calls that go up the layers: to the back end, and to a few functions above. */
#pragma once

#include <sendlab/backend.h>

/* With the lock held. */
extern struct sendlab_counts runtime_counts __attribute__((visibility("hidden")));

/* The one back end that the front end is linked with. dispatch/binding.c defines these, as calls of
 * the hooks in <sendlab/backend.h>. All but the probe need the lock. */
extern enum sendlab_reach backend_reach __attribute__((visibility("hidden")));
IMP backend_probe(Class cls, uintptr_t key);
/* A probe that is not a send's. A model of a VM's cache is spared it, and so always misses. */
IMP backend_probe_uncounted(Class cls, uintptr_t key);
extern bool backend_has_recorded_keys __attribute__((visibility("hidden")));
/* Whether the back end offers its probe for the way up the hierarchy. */
extern bool backend_probes_ancestors __attribute__((visibility("hidden")));
/* What a send would hit, at `cell` if that is not NULL. Counts nothing. */
IMP backend_holds(void *cell, Class cls, SEL selector);
bool backend_bucket(Class cls, uint32_t index, uintptr_t *key);

uintptr_t backend_choose_key(uint32_t index, uint32_t packed);
void backend_attach(Class cls);
void backend_fill(void *cell, Class cls, SEL selector, IMP imp);
void backend_invalidate(Class cls, uintptr_t key);
void backend_detach(Class cls);
size_t backend_static_bytes(void);

/* In dispatch/, for the runtime's own hooks: the IMP or NULL, with neither +initialize nor the
 * resolver run. No class has a method for a NULL selector. */
IMP lookup_without_resolving(Class cls, SEL selector);
/* In forward/, not with the lock held: Nil, quickly, for a name that is not a built-in class's. */
Class builtin_class_named(const char *name);
/* In abi/: these free what class_addIvar and class_addProtocol gave a class. */
void ivars_dispose(Class cls);
void protocol_lists_dispose(Class cls);
