/* Asking the loaded library what it is and what it has done. */
#ifndef SENDLAB_INSPECT_H
#define SENDLAB_INSPECT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct sendlab_parameter {
    const char *name;
    const char *summary;
    const char *choices; /* As written in the source, between commas. */
    const char *usual;   /* The default, with its macros expanded. */
    int64_t value;
};

struct sendlab_counter {
    const char *name;
    const char *summary;
    const uint64_t *value;
};

/* What a back end's probe for a class may read. See <sendlab/backend.h>. */
enum sendlab_reach { SENDLAB_OWN_CLASS = 1, SENDLAB_ANCESTORS };

struct sendlab_description {
    const char *name;
    const char *summary;
    bool assembly;     /* Hit paths are hand-written, so the `send` path is the back end's own. */
    bool counted;      /* Built to fill in all of struct sendlab_counts. */
    bool inline_only;  /* A site cache: its technique does not run where a site has no cell. */
    size_t cell_bytes; /* 0 if it has no cells. */
    const struct sendlab_parameter *parameters;
    size_t parameter_count;
    enum sendlab_reach reach;
    /* The counted build's: those that the back end declares, and `site_hits`. */
    const struct sendlab_counter *counters;
    size_t counter_count;
    bool recorded_keys; /* It models a VM's cache. */
};

enum { SENDLAB_PROBE_LENGTHS = 17 };

struct sendlab_counts {
    uint64_t misses; /* Lookups that took the lock. */
    uint64_t growths;
    uint64_t flushes;
    /* Tables, records of failed lookups and retired blocks. Cells are the caller's to add. */
    uint64_t bytes;
    uint64_t peak_bytes;
    uint64_t retired_bytes; /* The part of `bytes` that waits to be freed. */

    /* From the counted build only, and exact for one thread. The four kinds add up to `misses`. */
    uint64_t hits;
    uint64_t cold_misses;         /* This class and selector (at this cell) were never filled. */
    uint64_t invalidation_misses; /* The class was invalidated since they were. */
    uint64_t conflict_misses;     /* The back end dropped the entry, or never kept it. */
    uint64_t uncacheable_misses;  /* No such method, or +initialize was still running. */
    uint64_t probe_steps;
    uint64_t probe_lengths[SENDLAB_PROBE_LENGTHS]; /* Hits by steps; the last is "or more". */
};

#pragma GCC visibility push(default)

const struct sendlab_description *sendlab_describe(void);
struct sendlab_counts sendlab_read_counts(void);
/* Frees disposed classes now. No send may be under way to an object that has left one. */
void sendlab_reclaim(void);
/* Frees all retired memory. No other thread, green thread or interrupted code may be in the runtime
 * or in a probe. */
void sendlab_quiesce(void);

#pragma GCC visibility pop

#endif
