/* A Method holds a key where a description holds a selector, so descriptions are kept apart: one
 * for each typed selector that was asked about. */
#include "runtime/abi/abi.h"
#include "runtime/base/fatal.h"
#include "runtime/selector/selector.h"

#include <search.h>
#include <stdlib.h>

static void *descriptions;

static int compare_selectors(const void *first, const void *second)
{
    const uintptr_t left = (uintptr_t)((const struct objc_method_description *)first)->name;
    const uintptr_t right = (uintptr_t)((const struct objc_method_description *)second)->name;
    return (left > right) - (left < right);
}

struct objc_method_description *method_getDescription(Method method)
{
    if (!method)
        return NULL;
    struct objc_method_description *fresh = checked_calloc(1, sizeof *fresh);
    runtime_lock();
    fresh->name = selector_with_types(method->key, method->types);
    fresh->types = (char *)fresh->name->types;
    void *const *node = tsearch(fresh, &descriptions, compare_selectors);
    if (!node)
        runtime_fatal("sendlab: out of memory");
    struct objc_method_description *kept = *node;
    runtime_unlock();
    if (kept != fresh)
        free(fresh);
    return kept;
}
