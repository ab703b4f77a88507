/* A checksum of what a workload asks of the runtime, whatever the addresses or the architecture. */
#ifndef SENDLAB_TESTS_BENCH_OBSERVER_H
#define SENDLAB_TESTS_BENCH_OBSERVER_H

#include <stdint.h>

/* From now on, folds what the calling thread does into the checksum. */
void observe_into(uint64_t *checksum);
void observe_number(uint64_t number);

#endif
