/* Inline caches in code that was compiled without them; docs/patching.md has the design.
 *
 * A back end that includes this header is linked with a service that finds busy call sites, proves
 * what they do, and rewrites them to call stubs. A stub is generated code that compares the
 * receiver's class with a few entries and jumps to their methods. The back end supplies the policy,
 * and keeps every other answer in <sendlab/blocks/class_cache.h>, which the service's messengers
 * read. The service takes each class's sendlab_class_data word. No policy can make a send wrong. */
#ifndef SENDLAB_PATCHING_H
#define SENDLAB_PATCHING_H

#include <objc/objc.h>
#include <stdbool.h>
#include <stdint.h>

enum { SENDLAB_MOST_ENTRIES = 16 };

/* A class and selector that a site has been seen to send to. */
struct sendlab_target {
    Class cls;
    uintptr_t key;
    uint32_t samples;
};

/* A policy may reorder the targets and set `skips`, and must change nothing else. */
struct sendlab_site {
    struct sendlab_target *targets; /* At least one. A new one goes last. */
    uint32_t target_count;
    uint32_t samples;   /* Since the last decision, or since the watch began. */
    uint32_t decisions; /* Calls of sendlab_site_rewrite. */
    uint32_t entries;   /* In its stub. */
    bool is_watched;
    uint8_t skips; /* After each of its samples, about this many are dropped at little cost. */
};

/* One in `period` of the sends that no stub answers is a sample, and `on_sample` is then called as
 * a hook is, but with signals blocked and on a stack of 256 kB. It should call no library, since a
 * program may replace any function there. The back end defines its policy with
 * SENDLAB_PATCH_POLICY(.period = ..., ...). */
struct sendlab_patch_policy {
    uint32_t period;
    void (*on_sample)(struct sendlab_site *site);
};

#ifdef SENDLAB_LIBRARY
#define SENDLAB_PATCH_POLICY(...)                                                                  \
    const struct sendlab_patch_policy sendlab_patch_policy = {__VA_ARGS__}
#else
#define SENDLAB_PATCH_POLICY(...)                                                                  \
    __attribute__((unused)) static const struct sendlab_patch_policy sendlab_patch_policy = {      \
        __VA_ARGS__}
#endif

/* What became of a site. Those from SENDLAB_FIRST_REFUSAL on were left as they were. */
#define SENDLAB_VERDICTS(X)                                                                        \
    X(SENDLAB_SITE_SENDS, "sends")                                                                 \
    X(SENDLAB_SITE_FUSED, "fused")                                                                 \
    X(SENDLAB_UNFUSED_NO_CALL, "unfused_no_call")                                                  \
    X(SENDLAB_UNFUSED_SET_UP, "unfused_set_up")                                                    \
    X(SENDLAB_UNFUSED_LAST_MOVE, "unfused_last_move")                                              \
    X(SENDLAB_UNFUSED_MACHINE, "unfused_machine")                                                  \
    X(SENDLAB_REFUSED_NO_FILE, "refused_no_file")                                                  \
    X(SENDLAB_REFUSED_OTHER_CALL, "refused_other_call")                                            \
    X(SENDLAB_REFUSED_AMBIGUOUS, "refused_ambiguous")                                              \
    X(SENDLAB_REFUSED_NO_ROOM, "refused_no_room")                                                  \
    X(SENDLAB_REFUSED_OBSTACLE, "refused_obstacle")

#define SENDLAB_VERDICT_CONSTANT(constant, name) constant,
enum sendlab_verdict {
    SENDLAB_VERDICTS(SENDLAB_VERDICT_CONSTANT) SENDLAB_VERDICT_COUNT,
    SENDLAB_FIRST_REFUSAL = SENDLAB_REFUSED_NO_FILE
};

struct sendlab_patch_report {
    const char *obstacle; /* Why this process cannot patch, or NULL. */
    uint64_t patched, refused, verdicts[SENDLAB_VERDICT_COUNT]; /* Sites. */
    uint64_t monomorphic, polymorphic, megamorphic;             /* Likewise. */
    uint64_t rewrites;                                          /* Stubs written. */
    /* Sends that no stub answered, but for the _stret and _fpret forms. Each other thread's last
     * sampling interval is missing. */
    uint64_t unanswered;
    uint64_t nanoseconds;  /* In decoding and writing code. */
    uint64_t stub_bytes;   /* Pages of stubs and of their guards. */
    uint64_t copied_bytes; /* Pages of the program that are no longer shared with its files. */
};

#pragma GCC visibility push(default)

/* For `on_sample`. Gives the site a stub for those of its first `count` targets that have the first
 * one's selector, in order. With 0, every send goes to the class cache. Ends a watch. */
void sendlab_site_rewrite(struct sendlab_site *site, uint32_t count);
/* For `on_sample`. Turns the stub off and forgets the samples, so that the next ones show all that
 * the site sends and not only what its stub misses. */
void sendlab_site_watch(struct sendlab_site *site);

/* The back end's `invalidate` and `detach` hooks must call these. */
void sendlab_sites_invalidate(Class cls, uintptr_t key);
void sendlab_sites_detach(Class cls);

/* For programs, not for hooks. Only a library that patches has them. */
struct sendlab_patch_report sendlab_patch_report(void);
/* Rewrites a site, busy or not, with an empty stub. A call instruction must end at the address. */
enum sendlab_verdict sendlab_patch_now(const void *return_address);

#pragma GCC visibility pop

#endif
