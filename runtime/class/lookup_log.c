/* Reads the setting and prints the lines. */
#include "runtime/class/lookup_log.h"

#include "runtime/selector/selector.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool lookup_log_enabled;

__attribute__((constructor(101))) static void read_environment(void)
{
    const char *const setting = getenv("SENDLAB_TRACE");
    lookup_log_enabled = setting && *setting && strcmp(setting, "0") != 0;
}

void lookup_log_step(Class cls, uintptr_t key, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    flockfile(stderr);
    fprintf(stderr, "sendlab: %c[%s %s]: ", class_isMetaClass(cls) ? '+' : '-', cls->name,
            selector_name(key));
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    funlockfile(stderr);
    va_end(arguments);
}
