/* A pool of method bodies, each at its own address and with its own mark on the checksum. */
#pragma once

#define BODY_COUNT 65536
#define BODY_BYTES 32

/* Where in its slot a body starts. Real methods end at all offsets, and some branch predictors
 * record only the lowest bits of a return's address: with aligned bodies of one length, an AMD
 * Zen 4 cannot predict even two methods that alternate. */
#ifdef __x86_64__
#define BODY_OFFSETS 15
#else
#define BODY_OFFSETS 12
#endif
#define BODY_OFFSET(number) ((((number) * (number)*40503) >> 13) & BODY_OFFSETS)

#ifndef __ASSEMBLER__

#include "bench/workloads/objc_api.h"
#include <sendlab/workload.h>

typedef uint64_t (*body_function)(id self, SEL selector, uint64_t checksum);

extern const char body_pool[] __attribute__((visibility("hidden")));

/* `number` is below BODY_COUNT. */
static inline IMP body_imp(uint32_t number)
{
    const size_t slot = number;
    return (IMP)(const void *)(body_pool + slot * BODY_BYTES + BODY_OFFSET(slot));
}

/* What that body returns. Order counts, so two swapped methods do not cancel out. */
static inline uint64_t body_result(uint32_t number, uint64_t checksum)
{
    return checksum * 3 + number + 1;
}

#endif
