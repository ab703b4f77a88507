/* SENDLAB_TRACE=1: one line on standard error for each step of a slow lookup. */
#pragma once

#include <sendlab/layout.h>
#include <stdbool.h>

extern bool lookup_log_enabled __attribute__((visibility("hidden")));

/* Prints "sendlab: -[Class selector]: " and the step. Works with or without the lock. */
void lookup_log_step(Class cls, uintptr_t key, const char *format, ...)
    __attribute__((format(printf, 3, 4), cold));

#define LOOKUP_LOG(...) (lookup_log_enabled ? lookup_log_step(__VA_ARGS__) : (void)0)
