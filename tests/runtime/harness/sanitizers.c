/* The sanitizers' defaults. They find these functions by name. */
#include "tests/runtime/harness/sanitizers.h"

#include "tests/runtime/harness/watchdog.h"

#include <stdbool.h>
#include <unistd.h>

enum { EXIT_SANITIZER = 66 };

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
const char *__asan_default_options(void);
const char *__ubsan_default_options(void);
const char *__tsan_default_options(void);
void __asan_on_error(void);
void __asan_handle_no_return(void) __attribute__((weak));
void __tsan_init(void) __attribute__((weak));

static bool is_silent;

/* A quarantine would count as growth. Tests leave frames by jumps, which a fake stack would
 * not follow. */
const char *__asan_default_options(void)
{
    return "exitcode=66:detect_leaks=0:detect_stack_use_after_return=0:print_legend=0:"
           "quarantine_size_mb=0:thread_local_quarantine_size_kb=0";
}

const char *__ubsan_default_options(void)
{
    return "exitcode=66";
}

/* In this build alone, a miss in a signal handler calls malloc, which the sanitizer makes safe. */
const char *__tsan_default_options(void)
{
    return "exitcode=66:halt_on_error=1:die_after_fork=0:report_signal_unsafe=0";
}

void __asan_on_error(void)
{
    if (is_silent)
        _exit(EXIT_SANITIZER);
    watchdog_stop();
}

void abandon_stack_frames(void)
{
    if (__asan_handle_no_return)
        __asan_handle_no_return();
}

bool has_sanitizer(void)
{
    return __asan_handle_no_return || __tsan_init;
}

// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

void silence_sanitizer(void)
{
    is_silent = true;
}
