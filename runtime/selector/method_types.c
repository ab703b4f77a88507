/* The public questions about a method's encoding: a run of argspecs, the result's first. */
#include "runtime/base/fatal.h"

#include <objc/runtime.h>
#include <string.h>
#include <sys/param.h>

struct argspec {
    const char *start; /* NULL if there is none. */
    size_t length;
};

static struct argspec argspec_at(Method method, size_t position)
{
    const char *cursor = method_getTypeEncoding(method);
    for (; cursor && *cursor; position--) {
        const char *const end = objc_skip_argspec(cursor);
        if (position == 0)
            return (struct argspec){cursor, (size_t)(end - cursor)};
        cursor = end;
    }
    return (struct argspec){0};
}

static char *copy_of(struct argspec argspec)
{
    if (!argspec.start)
        return NULL;
    return memcpy(checked_calloc(argspec.length + 1, 1), argspec.start, argspec.length);
}

static void fill_buffer(struct argspec argspec, char *buffer, size_t capacity)
{
    if (!buffer)
        return;
    memset(buffer, 0, capacity);
    if (argspec.start)
        memcpy(buffer, argspec.start, MIN(argspec.length, capacity));
}

unsigned int method_getNumberOfArguments(Method method)
{
    unsigned int argspecs = 0;
    for (const char *cursor = method_getTypeEncoding(method); cursor && *cursor; argspecs++)
        cursor = objc_skip_argspec(cursor);
    return argspecs ? argspecs - 1 : 0;
}

int method_get_number_of_arguments(Method method)
{
    return (int)method_getNumberOfArguments(method);
}

char *method_copyReturnType(Method method)
{
    return copy_of(argspec_at(method, 0));
}

char *method_copyArgumentType(Method method, unsigned int index)
{
    return copy_of(argspec_at(method, (size_t)index + 1));
}

void method_getReturnType(Method method, char *buffer, size_t capacity)
{
    fill_buffer(argspec_at(method, 0), buffer, capacity);
}

void method_getArgumentType(Method method, unsigned int index, char *buffer, size_t capacity)
{
    fill_buffer(argspec_at(method, (size_t)index + 1), buffer, capacity);
}
