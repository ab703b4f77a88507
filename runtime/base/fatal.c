/* Fatal errors, and allocations whose failure is one. */
#include "runtime/base/fatal.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void runtime_fatal(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    flockfile(stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    funlockfile(stderr);
    va_end(arguments);
    abort();
}

static void *or_fatal(void *block)
{
    if (!block)
        runtime_fatal("sendlab: out of memory");
    return block;
}

void *checked_calloc(size_t count, size_t size)
{
    return or_fatal(calloc(count ? count : 1, size));
}

void *checked_realloc(void *block, size_t size)
{
    return or_fatal(realloc(block, size ? size : 1));
}

char *checked_strdup(const char *text)
{
    return or_fatal(strdup(text));
}

void *list_for_caller(size_t count, size_t item_size, unsigned int *reported)
{
    if (reported)
        *reported = (unsigned int)count;
    return count ? checked_calloc(count + 1, item_size) : NULL;
}
