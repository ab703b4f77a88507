/* Two threads of a core share its width, and not its latencies. So a sibling slows a loop of NOPs,
 * and hardly touches a chain of multiplications. */
#include "cli/measure/sampler.h"

#include "cli/analysis/statistics.h"

#include <time.h>

enum { LAPS = 100, TRIES = 3 };

static int64_t now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec * INT64_C(1000000000) + time.tv_nsec;
}

static double read_once(void)
{
    const int64_t start = now();
    for (int lap = 0; lap < LAPS; lap++)
        __asm__ volatile(".rept 90\nnop\n.endr");
    const int64_t middle = now();
    uint64_t product = 3;
    for (int lap = 0; lap < 8 * LAPS; lap++) {
        product *= product;
        __asm__ volatile("" : "+r"(product));
    }
    return (double)(middle - start + 1) / (double)(now() - middle + 1);
}

/* The first try also brings the loops into the cache. */
double sibling_read(void)
{
    double readings[TRIES];
    for (int index = 0; index < TRIES; index++)
        readings[index] = read_once();
    return median(readings, TRIES);
}
