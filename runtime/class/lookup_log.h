/* One line on standard error for each step of a lookup. SENDLAB_TRACE=1 asks any build for the slow
 * lookups of all classes. SENDLAB_WATCH=CLASS,..., which `sendlab exec --watch` sets, asks the
 * counted build for every step of those classes. */
#pragma once

#include <sendlab/layout.h>
#include <stdbool.h>

extern bool lookup_log_enabled __attribute__((visibility("hidden")));

struct cache_survey {
    uint32_t entries, stale;
};

struct watched_name {
    const char *name; /* NULL ends the list. */
    bool was_seen;
    /* These need the lock. */
    Class cls;                      /* The class that has the name now, or Nil. */
    struct cache_survey surveys[2]; /* The latest of its cache, and of its metaclass's. */
};

/* NULL unless some classes are watched. */
extern struct watched_name *watched_names __attribute__((visibility("hidden")));

/* These two take no lock and never call malloc, so a signal handler's send may be logged. */
struct watched_name *watched_name_of(Class cls);
/* Prints "sendlab: -[Class selector]: ", or for key 0 "sendlab: -[Class]: ", and the step. */
void lookup_log_step(Class cls, uintptr_t key, const char *format, ...)
    __attribute__((format(printf, 3, 4), cold));

#define LOOKUP_LOG(...) (lookup_log_enabled ? lookup_log_step(__VA_ARGS__) : (void)0)

#ifdef SENDLAB_COUNTED
enum { BUILD_IS_COUNTED = true };
#else
enum { BUILD_IS_COUNTED = false };
#endif

/* A call that costs the timed builds nothing, since they leave it out. */
#define IF_WATCHING(call) (BUILD_IS_COUNTED && watched_names ? (call) : (void)0)

/* In watch.c. All but the first need the lock. */
void watch_super_send(id receiver, Class start, uintptr_t key);
void watch_attach(Class cls);
void watch_detach(Class cls);
void watch_before_fill(Class cls, uintptr_t key);
void watch_after_fill(Class cls, uintptr_t key);
/* Around the invalidation of all that inherits from `top`, which has new methods or `has_moved`. */
void watch_before_change(Class top, bool has_moved);
void watch_after_change(Class top, uintptr_t key, bool has_moved);
