/* The selector table, for the rest of the front end. */
#pragma once

#include "runtime/base/map.h"
#include "runtime/reclaim/reclaim.h"

/* All that shares one name. It is never freed. */
struct selector_family {
    struct objc_selector untyped;
    const char *name;
    struct typed_record *typed; /* See typed.c. */
};

/* A string is kept if it is a loaded module's, and otherwise copied. */
enum string_lifetime { LASTING, BORROWED };

/* To families. */
extern struct sendlab_map *selectors_by_key __attribute__((visibility("hidden")));

/* With the lock held. */
struct selector_family *selector_family_intern(const char *name, enum string_lifetime lifetime);
/* For a name that the runtime has before any trace. Keeps its key away from those that VMs use. */
void selector_intern_builtin(const char *name);
/* Likewise. Makes room for as many names as a program with Foundation has. */
void selectors_expect_many(void);

/* These need no lock, and return NULL for what is not registered. */
struct selector_family *selector_family_named(const char *name);
SEL selector_find(const char *name);
const char *selector_name(uintptr_t key);

/* The untyped selector for a string literal, registered once. Not with the lock held. */
#define SELECTOR(name) REMEMBERED(sel_registerName(name))
/* The same for a send's use. It never waits: it is NULL if the name is new and the lock is taken.
 */
#define HOOK(name) REMEMBERED(selector_try_to_register(name))
SEL selector_try_to_register(const char *name);

#define REMEMBERED(search)                                                                         \
    ({                                                                                             \
        static SEL known;                                                                          \
        SEL selector_ = __atomic_load_n(&known, __ATOMIC_ACQUIRE);                                 \
        if (!selector_) {                                                                          \
            selector_ = (search);                                                                  \
            __atomic_store_n(&known, selector_, __ATOMIC_RELEASE);                                 \
        }                                                                                          \
        selector_;                                                                                 \
    })

/* Types that differ only in their frame offsets, on which compilers disagree, have one record,
 * spelled as it was first seen. The rest of this file needs the lock. */

/* The lasting record for a name and its types, which may be NULL. The strings are kept, not copied,
 * so they must be a loaded module's. */
SEL selector_adopt(const char *name, const char *types);

/* Replaces the name with its key in `count` compiled selectors or methods, `stride` bytes apart.
 * The records are kept as well. */
void selectors_adopt(void *records, size_t count, size_t stride);

/* The lasting record for a known key; `types` is copied if it is new. */
SEL selector_with_types(uintptr_t key, const char *types);
/* Likewise registers the types, and returns a lasting string that is spelled exactly as they are.
 */
const char *selector_lasting_types(uintptr_t key, const char *types);
