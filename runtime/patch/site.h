/* The record of each call site that has been sampled. All of this needs the lock. */
#pragma once

#include "runtime/base/map.h"
#include "runtime/patch/machine.h"

struct patch {
    struct shape shape;
    struct stub stub;
    uint8_t written[MOST_SITE_BYTES]; /* The site as it should be now. */
};

struct site {
    struct sendlab_site seen; /* First, so that a policy's pointer is the site's. */
    uintptr_t return_address;
    struct patch *patch;          /* NULL until it has been rewritten. */
    enum callee callee;           /* That of the latest sample, which may be a tail call's. */
    enum sendlab_verdict verdict; /* SENDLAB_VERDICT_COUNT until it has been examined. */
    uint32_t target_capacity;
    bool is_megamorphic;
};

extern const struct sendlab_patch_policy sendlab_patch_policy;

/* By return address. */
extern struct sendlab_map *all_sites;
/* The figures that are not found by a walk over the sites. */
extern struct sendlab_patch_report patch_totals;

static inline bool is_refusal(enum sendlab_verdict verdict)
{
    return verdict >= SENDLAB_FIRST_REFUSAL && verdict < SENDLAB_VERDICT_COUNT;
}

static inline const char *patch_obstacle(void)
{
    return SENDLAB_LOAD(patch_totals.obstacle);
}

/* Tries whether the process may still make code. If not, that is an obstacle from then on. */
bool meets_obstacle(void);

/* In tools.c. */
bool tell_unwinder_of_stubs(void);
void tell_perf_of_stub(const struct stub *stub, size_t size);
extern bool writes_perf_map;

struct site *site_at(uintptr_t return_address);
void site_note_sample(struct site *site, Class cls, uintptr_t key);
/* Sends every send to the class cache. */
void site_close_guards(const struct site *site);

/* In sampler.c, which only a build with assembly has. Adds the calling thread's latest sends. */
void sampler_settle(void) __attribute__((weak));
