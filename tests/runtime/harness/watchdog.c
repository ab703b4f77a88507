#include "tests/runtime/harness/watchdog.h"

#include <signal.h>
#include <stdatomic.h>
#include <stddef.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <unistd.h>

enum { TICK_MILLISECONDS = 50 };

static atomic_uint idle_ticks, allowed_ticks;

/* A sanitizer's, which gives files and lines. */
__attribute__((weak)) void print_stack(void) __asm__("__sanitizer_print_stack_trace");

static void tick(int signal_number)
{
    if (atomic_fetch_add_explicit(&idle_ticks, 1, memory_order_relaxed) < allowed_ticks)
        return;
    /* Not while a failing sequence is being shortened, when the output goes nowhere. */
    struct stat errors;
    if (print_stack && fstat(STDERR_FILENO, &errors) == 0 &&
        (!S_ISCHR(errors.st_mode) || isatty(STDERR_FILENO))) {
        static const char heading[] = "It hung here:\n";
        (void)!write(STDERR_FILENO, heading, sizeof heading - 1);
        print_stack();
    }
    signal(signal_number, SIG_DFL);
}

void watchdog_start(uint32_t milliseconds)
{
    const struct timeval period = {.tv_usec = TICK_MILLISECONDS * 1000};
    allowed_ticks = milliseconds / TICK_MILLISECONDS;
    watchdog_note_progress();
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = tick, .sa_flags = SA_RESTART}, NULL);
    setitimer(ITIMER_REAL, &(struct itimerval){period, period}, NULL);
}

/* Relaxed, or ThreadSanitizer would see an order between threads that the runtime did not make. */
void watchdog_note_progress(void)
{
    atomic_store_explicit(&idle_ticks, 0, memory_order_relaxed);
}

void watchdog_stop(void)
{
    setitimer(ITIMER_REAL, &(struct itimerval){0}, NULL);
}
