/* Ending the program when the runtime cannot go on. */
#pragma once

#include <stddef.h>

/* Prints one line to standard error and aborts. */
_Noreturn void runtime_fatal(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* These never return NULL. Their memory is not dispatch data, and is released with free. */
void *checked_calloc(size_t count, size_t size) __attribute__((returns_nonnull));
void *checked_realloc(void *block, size_t size) __attribute__((returns_nonnull));
char *checked_strdup(const char *text) __attribute__((returns_nonnull));

/* Room for `count` items and a zeroed one to end them, or NULL for none. Reports the count. */
void *list_for_caller(size_t count, size_t item_size, unsigned int *reported);
