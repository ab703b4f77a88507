/* The whole contract between the front end and a back end.
 *
 * A back end is one C file. It defines
 *
 *     static inline IMP sendlab_probe(Class cls, uintptr_t key);
 *
 * which returns the method that `cls` runs for the selector `key`, or NULL for a miss, and it ends
 * with SENDLAB_BACKEND(...), which names its hooks. One that caches at the call site also defines
 * SENDLAB_CELL as its cell's type (all zeros when empty) and
 *
 *     static inline IMP sendlab_probe_cell(SENDLAB_CELL *cell, Class cls, SEL selector);
 *
 * The file is compiled into the library and again into each user of <sendlab/send.h>, so all its
 * functions are static, and a variable that a probe reads is declared SENDLAB_SHARED.
 *
 * Why readers need no lock
 *
 * Hooks run one at a time, under the front end's lock, and a fill is in the same critical section
 * as the search that it follows, so no change falls between the two. Probes run on any thread at
 * any time. They read with SENDLAB_LOAD what hooks write with SENDLAB_STORE, so a probe that sees
 * one store sees all before it. An entry is thus safe if it is written once, key last, or if only
 * its IMP changes. To move an entry or give its slot to another key, publish a copy instead, or
 * have readers validate what they read. A probe may always miss.
 *
 * A miss may happen in a signal handler, so `fill` and `fill_cell` must not call malloc, or what
 * calls it, such as qsort.
 *
 * Rebinding a site without the lock
 *
 * sendlab_probe_cell may write its own cell, and nothing else that a probe or a hook reads. Its
 * store races with other probes' and may land after any number of changes and disposals, and no
 * hook knows of it. So it must be one word, written with SENDLAB_STORE, and only a hint: an index
 * into the class's table, or the address of an entry, which every hit then checks for its class and
 * key and which `invalidate` keeps true. An IMP is never such a hint. An entry whose address a cell
 * may hold is never retired, in any of the ways below, but may be reused if readers validate it.
 *
 * Giving memory back
 *
 * A hook retires a block that it makes unreachable, and may go on reading it until it returns. A
 * probe already under way may read it for any length of time, so the hook says whose probes those
 * can be: sendlab_retire_unread for none, sendlab_retire_from for one class's, and sendlab_retire
 * for any. Every back end states its `reach`:
 *
 * SENDLAB_OWN_CLASS: a probe reads no other class, and no block that is retired from another. A
 * class's blocks are freed when it is disposed of, and those given to sendlab_retire are kept. A
 * table may always grow by a constant factor, since that leaves garbage in proportion to its size.
 * To replace one for any other reason, ask sendlab_may_discard, and change it in place if not.
 *
 * SENDLAB_ANCESTORS: likewise, but a probe also reads the class's ancestors, their Methods and
 * their blocks. It finds them not by `superclass`, but by links that `fill` makes and `invalidate`
 * cuts. Once a class has moved, nothing at or below it is filled again.
 *
 * Modelling a VM's cache
 *
 * A back end that sets `recorded_keys` is shown a trace as the VM's own cache saw it:
 *
 * - `key` is the trace's selector key, all 64 bits of it, and sendlab_class_key gives its class
 *   key. Without them, they are the usual key and the class's address. A trace in which a selector
 *   key is 0, or belongs to two selectors, is refused.
 * - Each lookup is one probe, and the front end makes none of its own.
 * - A lookup that found no method is probed too, and is filled with SENDLAB_MISSING. Keep that like
 *   any IMP if the VM caches failures, and otherwise ignore the fill.
 * - Each change reaches `invalidate`, for the class and all below it, filled or not. */
#ifndef SENDLAB_BACKEND_H
#define SENDLAB_BACKEND_H

#include <sendlab/inspect.h>
#include <sendlab/layout.h>
#include <stdbool.h>

/* In place of a key: every selector. */
#define SENDLAB_ALL_KEYS ((uintptr_t)0)

/* The method of a lookup that found none, in a trace, for a back end with `recorded_keys`. */
#define SENDLAB_MISSING ((IMP)(void (*)(void))sendlab_missing_method)

/* Only `summary`, `fill` and `reach` are required; a back end that stores IMPs needs `invalidate`
 * too. */
struct sendlab_backend {
    const char *summary;

    /* Chooses a new selector's key, which must be unique and not 0. `index` counts selectors from
     * 1; `packed` is where the name would start if all names lay end to end, as a linker packs
     * them. The default is `index`. */
    uintptr_t (*choose_key)(uint32_t index, uint32_t packed);

    /* A class or metaclass is new, and no probe has seen it yet. */
    void (*attach)(Class cls);

    /* A probe missed, and `imp` is the answer. Never called before +initialize has finished. Two
     * threads can miss together, so the entry may be there already. */
    void (*fill)(Class cls, uintptr_t key, IMP imp);

    /* As `fill`, in its place, when the miss came from a site with a cell. */
    void (*fill_cell)(void *cell, Class cls, SEL selector, IMP imp);

    /* The answer for `key`, or for SENDLAB_ALL_KEYS, may have changed. Called after the change for
     * each class that it can affect, parents first, except those with no fill at or below them
     * (but see `recorded_keys`). A selector loses its last method only with SENDLAB_ALL_KEYS. */
    void (*invalidate)(Class cls, uintptr_t key);

    /* The class is being disposed of, and another may get its address. Follows `invalidate`. A
     * probe of the class may still begin, so leave its words fit to read. */
    void (*detach)(Class cls);

    /* After a miss, try each superclass's probe before searching its lists. */
    bool probes_ancestors;

    /* A back end with cells is measured on the `inline` path alone, unless it sets this. */
    bool every_path;

    /* It models a VM's cache: see above. */
    bool recorded_keys;

    /* Tables that do not come from sendlab_allocate. */
    size_t static_bytes;

    /* What a probe may read: see above. */
    enum sendlab_reach reach;

    /* Lets `sendlab exec --watch` draw the class's table: sets `*key` to what a bucket holds, or to
     * 0, and returns false past the last. Without it, the selectors that would hit are listed. */
    bool (*bucket)(Class cls, uint32_t index, uintptr_t *key);
};

#pragma GCC visibility push(default)

/* For hooks only. Memory is zeroed, 16-byte aligned and counted in the back end's `bytes`. */
void *sendlab_allocate(size_t size);
/* Give back a block that any probe, only those for `cls`, or none may be reading. NULL is allowed.
 */
void sendlab_retire(void *block);
void sendlab_retire_from(Class cls, void *block);
void sendlab_retire_unread(void *block);
/* False while more retired memory is waiting than is live, by a megabyte. */
bool sendlab_may_discard(void);
/* In `invalidate`: the IMP that a swizzle replaced, or NULL for any other change. */
IMP sendlab_replaced_imp(void);
/* In `invalidate`: whether the cause is a disposal, so that `detach` comes next. */
bool sendlab_is_disposing(void);
/* Searches the class and its ancestors, without resolving. NULL if none has the selector. */
Method sendlab_find_method(Class cls, uintptr_t key);
/* Calls `visit` once for each method that the class has or inherits, overridden ones aside. */
void sendlab_visit_methods(Class cls, void (*visit)(Class cls, Method method, void *context),
                           void *context);
/* A third word for each class, NULL at first, that probes must not read. */
void **sendlab_class_data(Class cls);
/* Report that a table grew, or that one was emptied because of a change. */
void sendlab_note_growth(void);
void sendlab_note_flush(void);

/* Whether the address is in the executable, or in a library that dlclose will leave in place. */
bool sendlab_stays_loaded(const void *address);

/* Not for back ends: the out-of-line parts of <sendlab/send.h>. */
void sendlab_keep_loaded(const void *address);
IMP sendlab_site_miss(id receiver, SEL selector, Class cls, void *cell);
IMP sendlab_nil_method(SEL selector);
uintptr_t sendlab_missing_method(void);
extern _Thread_local uint32_t sendlab_probe_steps;
void sendlab_count_probe(IMP found);

/* Likewise of a compiled program's sites. A reference is written once, name last. */
struct sendlab_class_reference {
    const char *name;
    Class cls;
};
IMP sendlab_whole_lookup(id receiver, SEL selector, void *cell);
IMP sendlab_whole_lookup_super(id receiver, SEL selector, void *cell, Class cls);
Class sendlab_required_class(const char *name, struct sendlab_class_reference *cell);
Class sendlab_optional_class(const char *name, struct sendlab_class_reference *cell);

#pragma GCC visibility pop

#define SENDLAB_LOAD(place) __atomic_load_n(&(place), __ATOMIC_ACQUIRE)
#define SENDLAB_STORE(place, value) __atomic_store_n(&(place), (value), __ATOMIC_RELEASE)
#define SENDLAB_LIKELY(condition) __builtin_expect(!!(condition), 1)
#define SENDLAB_UNLIKELY(condition) __builtin_expect(!!(condition), 0)
/* Saves the caller's test of an IMP that cannot be NULL. */
#define SENDLAB_ASSUME(condition) ((condition) ? (void)0 : __builtin_unreachable())

/* For probes too. Hash it, but tell classes apart by something else: a trace's key can change with
 * no hook called, and a class shares it with its metaclass. */
static inline uintptr_t sendlab_class_key(Class cls)
{
    return SENDLAB_LOAD(*(const uintptr_t *)(const void *)cls->state);
}

/* A probe says SENDLAB_STEP() for each entry that it examines, and SENDLAB_SITE_HIT() when it takes
 * its answer from the site's cell. SENDLAB_COUNTER(evictions, "Entries displaced") declares a count
 * of the back end's own, which SENDLAB_COUNT(evictions) raises by 1 and SENDLAB_ADD(evictions, N)
 * by N. Only the counted build counts. */
#define SENDLAB_SITE_HIT_BIT UINT32_C(0x80000000)
#ifdef SENDLAB_COUNTED
#define SENDLAB_SITE_HIT() ((void)(sendlab_probe_steps |= SENDLAB_SITE_HIT_BIT))
#define SENDLAB_ADD(name, amount) ((void)(sendlab_count_of_##name += (amount)))
#define SENDLAB_COUNTER(name, summary)                                                             \
    SENDLAB_SHARED uint64_t sendlab_count_of_##name;                                               \
    SENDLAB_LISTED_IN("sendlab_counters")                                                          \
    const struct sendlab_counter sendlab_counter_##name = {#name, summary, &sendlab_count_of_##name}
#define SENDLAB_STEP() ((void)sendlab_probe_steps++)
#define SENDLAB_COUNT_PROBE(found) sendlab_count_probe(found)
#else
#define SENDLAB_SITE_HIT() ((void)0)
#define SENDLAB_ADD(name, amount) ((void)0)
#define SENDLAB_COUNTER(name, summary) struct sendlab_unused_counter_##name
#define SENDLAB_STEP() ((void)0)
#define SENDLAB_COUNT_PROBE(found) ((void)0)
#endif
#define SENDLAB_COUNT(name) SENDLAB_ADD(name, 1)

/* True in the copy of a probe that `sendlab cc` puts at each of a program's sites. To keep the code
 * small, that copy may give up after its first step: a miss there runs the whole probe. */
#ifndef SENDLAB_BRIEF
#define SENDLAB_BRIEF false
#endif

/* Test builds take the second size, so that tables grow, wrap and evict all the time. */
#ifdef SENDLAB_CHECKED
#define SENDLAB_SHRUNK(usual, tiny) (tiny)
#else
#define SENDLAB_SHRUNK(usual, tiny) (usual)
#endif

/* SENDLAB_PARAMETER(WAYS, 4, "Entries in a set", 1, 2, 4, 8) declares the constant WAYS, with its
 * default and the values that `sendlab sweep` tries. A value is an integer or an enumerator.
 * `#define SENDLAB_SET_WAYS ~, 8` before this header overrides the default. */
#define SENDLAB_PARAMETER(name, usual, summary, ...)                                               \
    enum { name = SENDLAB_SECOND(SENDLAB_SET_##name, usual, ~) };                                  \
    SENDLAB_LISTED_IN("sendlab_parameters")                                                        \
    const struct sendlab_parameter sendlab_parameter_##name = {#name, summary, #__VA_ARGS__,       \
                                                               SENDLAB_QUOTED(usual), name}
#define SENDLAB_QUOTED(text) #text
#define SENDLAB_SECOND(...) SENDLAB_SECOND_OF(__VA_ARGS__)
#define SENDLAB_SECOND_OF(first, second, ...) second

#define SENDLAB_BACKEND(...)                                                                       \
    __attribute__((unused)) static const struct sendlab_backend sendlab_hooks = {__VA_ARGS__}

#ifdef SENDLAB_LIBRARY
#define SENDLAB_SHARED __attribute__((visibility("default")))
#define SENDLAB_LISTED_IN(list) __attribute__((used, aligned(8), section(list)))
#else
#define SENDLAB_SHARED extern __attribute__((visibility("default")))
#define SENDLAB_LISTED_IN(list) __attribute__((unused)) static
#endif

#endif
