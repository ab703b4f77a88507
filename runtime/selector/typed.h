/* Typed selectors. Types that differ only in their frame offsets, on which compilers disagree, have
 * one record, spelled as it was first seen. All of this needs the lock. */
#ifndef RUNTIME_SELECTOR_TYPED_H
#define RUNTIME_SELECTOR_TYPED_H

#include <sendlab/layout.h>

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

#endif
