/* Compiled once for each back end, whose source it takes in. The hooks are constants here, so
 * every call to one is direct. A back end may use any name for its own things, so this file
 * includes as little as it can. */
#include "runtime/class/lookup_log.h"
#include "runtime/dispatch/dispatch.h"

#include <sendlab/send.h>

#ifdef SENDLAB_COUNTED
_Thread_local uint32_t sendlab_probe_steps;

SENDLAB_COUNTER(site_hits, "Hits that the site's cell answered");

void sendlab_count_probe(IMP found)
{
    if (found && (sendlab_probe_steps & SENDLAB_SITE_HIT_BIT))
        SENDLAB_COUNT(site_hits);
    sendlab_probe_steps &= ~SENDLAB_SITE_HIT_BIT;
    const uint32_t last = SENDLAB_PROBE_LENGTHS - 1;
    runtime_counts.probe_steps += sendlab_probe_steps;
    if (found) {
        runtime_counts.hits++;
        runtime_counts.probe_lengths[sendlab_probe_steps < last ? sendlab_probe_steps : last]++;
    }
    sendlab_probe_steps = 0;
}

/* Probes that the miss path makes are not a send's. */
#define FORGET_STEPS() ((void)(sendlab_probe_steps = 0))
#else
#define FORGET_STEPS() ((void)0)
#endif

SENDLAB_AT_SITE IMP counted_probe(Class cls, uintptr_t key)
{
    const IMP found = sendlab_probe(cls, key);
    SENDLAB_COUNT_PROBE(found);
    IF_WATCHING(lookup_log_step(cls, key, found ? "hit" : "miss"));
    return found;
}

IMP backend_probe(Class cls, uintptr_t key)
{
    return counted_probe(cls, key);
}

#ifndef SENDLAB_ASSEMBLY
__attribute__((aligned(64))) IMP objc_msg_lookup(id receiver, SEL selector)
{
    if (SENDLAB_UNLIKELY(!receiver))
        return sendlab_nil_method(selector);
    const IMP found = counted_probe(object_getClass(receiver), selector->key);
    return SENDLAB_LIKELY(found) ? found : lookup_miss(receiver, selector);
}

__attribute__((aligned(64))) IMP objc_msg_lookup_super(struct objc_super *super, SEL selector)
{
    if (SENDLAB_UNLIKELY(!super->self))
        return sendlab_nil_method(selector);
    IF_WATCHING(watch_super_send(super->self, super->super_class, selector->key));
    const IMP found = counted_probe(super->super_class, selector->key);
    return SENDLAB_LIKELY(found) ? found : lookup_super_miss(super, selector);
}
#endif

__attribute__((aligned(64))) IMP sendlab_whole_lookup(id receiver, SEL selector, void *cell)
{
    return sendlab_site_lookup(cell, receiver, selector);
}

IMP sendlab_whole_lookup_super(id receiver, SEL selector, void *cell, Class cls)
{
    return sendlab_site_lookup_super(cell, &(struct objc_super){receiver, cls}, selector);
}

#ifdef SENDLAB_FINGERPRINT
/* See <sendlab/compiled/probes.h>. */
__attribute__((visibility("default"))) void SENDLAB_FINGERPRINT(void) {}
#endif

IMP backend_probe_uncounted(Class cls, uintptr_t key)
{
    const IMP found = sendlab_hooks.recorded_keys ? NULL : sendlab_probe(cls, key);
    FORGET_STEPS();
    return found;
}

bool backend_probes_ancestors;
bool backend_has_recorded_keys;
enum sendlab_reach backend_reach;

IMP backend_holds(void *cell, Class cls, SEL selector)
{
    const IMP found =
        cell ? SENDLAB_SITE_PROBE(cell, cls, selector) : sendlab_probe(cls, selector->key);
    FORGET_STEPS();
    return found;
}

bool backend_bucket(Class cls, uint32_t index, uintptr_t *key)
{
    bool (*const bucket)(Class, uint32_t, uintptr_t *) = sendlab_hooks.bucket;
    return bucket && bucket(cls, index, key);
}

uintptr_t backend_choose_key(uint32_t index, uint32_t packed)
{
    uintptr_t (*const choose_key)(uint32_t, uint32_t) = sendlab_hooks.choose_key;
    return choose_key ? choose_key(index, packed) : index;
}

/* Through a variable, or compilers warn that a hook is always or never there. */
#define CALL_IF_PRESENT(hook, ...)                                                                 \
    ({                                                                                             \
        __typeof__(sendlab_hooks.hook) function = sendlab_hooks.hook;                              \
        if (function)                                                                              \
            function(__VA_ARGS__);                                                                 \
    })

void backend_attach(Class cls)
{
    CALL_IF_PRESENT(attach, cls);
    IF_WATCHING(watch_attach(cls));
}

/* Apart, so that a fill with no cell does not pay for this one's frame. */
__attribute__((noinline)) static void fill_at_site(void *cell, Class cls, SEL selector, IMP imp)
{
    CALL_IF_PRESENT(fill_cell, cell, cls, selector, imp);
}

void backend_fill(void *cell, Class cls, SEL selector, IMP imp)
{
    if (BUILD_IS_COUNTED && imp != SENDLAB_MISSING)
        counts_note_fill(cell, cls, selector);
    if (cell)
        fill_at_site(cell, cls, selector, imp);
    else
        CALL_IF_PRESENT(fill, cls, selector->key, imp);
    FORGET_STEPS();
}

void backend_invalidate(Class cls, uintptr_t key)
{
    if (BUILD_IS_COUNTED)
        counts_before_invalidation(cls);
    CALL_IF_PRESENT(invalidate, cls, key);
    if (BUILD_IS_COUNTED)
        counts_after_invalidation(cls);
    FORGET_STEPS();
}

void backend_detach(Class cls)
{
    IF_WATCHING(watch_detach(cls));
    CALL_IF_PRESENT(detach, cls);
    if (BUILD_IS_COUNTED)
        counts_forget_class(cls);
}

size_t backend_static_bytes(void)
{
    return sendlab_hooks.static_bytes;
}

/* The linker defines these around each section, unless it is empty. */
extern const struct sendlab_parameter first_parameter[] __asm__("__start_sendlab_parameters")
    __attribute__((weak, visibility("hidden")));
extern const struct sendlab_parameter parameters_end[] __asm__("__stop_sendlab_parameters")
    __attribute__((weak, visibility("hidden")));
extern const struct sendlab_counter binding_first_counter[] __asm__("__start_sendlab_counters")
    __attribute__((weak, visibility("hidden")));
extern const struct sendlab_counter binding_counters_end[] __asm__("__stop_sendlab_counters")
    __attribute__((weak, visibility("hidden")));

static struct sendlab_description description = {
    .name = SENDLAB_BACKEND_NAME,
    .counted = BUILD_IS_COUNTED,
#ifdef SENDLAB_ASSEMBLY
    .assembly = true,
#endif
#ifdef SENDLAB_CELL
    .cell_bytes = sizeof(sendlab_cell),
#endif
};

__attribute__((error("add .reach = SENDLAB_OWN_CLASS to SENDLAB_BACKEND, and give back a class's "
                     "table with sendlab_retire_from(cls, table); see <sendlab/backend.h>"))) void
sendlab_reach_is_missing(void);

__attribute__((constructor(101))) static void complete_description(void)
{
    if (__builtin_constant_p(sendlab_hooks.reach) && !sendlab_hooks.reach)
        sendlab_reach_is_missing();
    backend_probes_ancestors = sendlab_hooks.probes_ancestors;
    backend_has_recorded_keys = description.recorded_keys = sendlab_hooks.recorded_keys;
    backend_reach = description.reach = sendlab_hooks.reach;
    description.summary = sendlab_hooks.summary;
    description.inline_only = description.cell_bytes && !sendlab_hooks.every_path;
    description.counters = binding_first_counter;
    description.counter_count =
        ((uintptr_t)binding_counters_end - (uintptr_t)binding_first_counter) /
        sizeof *binding_first_counter;
    description.parameters = first_parameter;
    description.parameter_count =
        ((uintptr_t)parameters_end - (uintptr_t)first_parameter) / sizeof *first_parameter;
}

const struct sendlab_description *sendlab_describe(void)
{
    return &description;
}
