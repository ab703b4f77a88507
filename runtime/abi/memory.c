/* Memory that passes to the caller, who releases it with free or objc_free. */
#include "runtime/abi/abi.h"
#include "runtime/base/fatal.h"

#include <stdlib.h>

void *objc_malloc(size_t size)
{
    return objc_realloc(NULL, size);
}

void *objc_atomic_malloc(size_t size)
{
    return objc_malloc(size);
}

void *objc_calloc(size_t count, size_t size)
{
    return count && size ? checked_calloc(count, size) : objc_malloc(0);
}

void *objc_realloc(void *block, size_t size)
{
    return checked_realloc(block, size);
}

void objc_free(void *block)
{
    free(block);
}
