/* What each site has been seen to send to, and how a change finds the stubs that it affects.
 *
 * Every class in a stub's guards is among its site's targets, and the site is on that class's list
 * of dependents for as long as the class lives. A change closes the guard with one store. */
#include "runtime/patch/site.h"

#include "runtime/class/class.h"

#include <sendlab/blocks/site_cache.h>

enum { MOST_TARGETS = 64 };

struct sendlab_map *all_sites;

struct site *site_at(uintptr_t return_address)
{
    struct site *site = map_get(all_sites, return_address);
    if (!site) {
        site = sendlab_allocate(sizeof *site);
        site->return_address = return_address;
        site->verdict = SENDLAB_VERDICT_COUNT;
        sendlab_retire_unread(map_set(&all_sites, return_address, site, DISPATCH_DATA));
    }
    return site;
}

/* NULL if the site has too many already. */
static struct sendlab_target *target_at(struct site *site, Class cls, uintptr_t key)
{
    struct sendlab_site *const seen = &site->seen;
    bool is_dependent = false;
    for (uint32_t i = 0; i < seen->target_count; i++) {
        if (seen->targets[i].cls == cls && seen->targets[i].key == key)
            return &seen->targets[i];
        is_dependent |= seen->targets[i].cls == cls;
    }
    if (seen->target_count == MOST_TARGETS)
        return NULL;
    if (seen->target_count == site->target_capacity) {
        struct sendlab_target *const old = seen->targets;
        site->target_capacity = old ? 2 * site->target_capacity : 1;
        seen->targets = sendlab_allocate(site->target_capacity * sizeof *old);
        if (old)
            memcpy(seen->targets, old, seen->target_count * sizeof *old);
        sendlab_retire_unread(old);
    }
    if (!is_dependent)
        site_dependents_add(cls, site);
    seen->targets[seen->target_count] = (struct sendlab_target){.cls = cls, .key = key};
    return &seen->targets[seen->target_count++];
}

/* A change often leaves a method as it was, and an entry that leads to it can serve again. */
static bool reopen_guard(const struct site *site, Class cls, uintptr_t key, IMP method)
{
    if (site->seen.is_watched || site->seen.entries == 0 || site->patch->stub.guards->key != key)
        return false;
    const struct stub *const stub = &site->patch->stub;
    for (uint32_t i = 0; i < site->seen.entries && stub->guards->classes[i] != cls; i++) {
        if (stub->guards->classes[i] == GUARD_CLOSED && stub->methods[i] == method) {
            SENDLAB_STORE(stub->guards->classes[i], cls);
            return true;
        }
    }
    return false;
}

void site_note_sample(struct site *site, Class cls, uintptr_t key)
{
    room_note_busy_code(site->return_address);
    /* Only what the back end holds for a live class is certain to be invalidated. */
    const bool may_be_held = !is_refusal(site->verdict) && class_has(cls, CLASS_CACHED);
    const IMP method = may_be_held ? backend_probe_uncounted(cls, key) : NULL;
    if (!method)
        return;
    room_note_busy_code((uintptr_t)method);
    struct sendlab_target *const target = target_at(site, cls, key);
    if (target && reopen_guard(site, cls, key, method))
        return;
    if (target)
        target->samples++;
    site->seen.samples++;
    sendlab_patch_policy.on_sample(&site->seen);
}

void site_close_guards(const struct site *site)
{
    for (uint32_t i = 0; site->patch && i < site->patch->stub.count; i++)
        SENDLAB_STORE(site->patch->stub.guards->classes[i], GUARD_CLOSED);
}

void sendlab_site_watch(struct sendlab_site *seen)
{
    site_close_guards((struct site *)seen);
    for (uint32_t i = 0; i < seen->target_count; i++)
        seen->targets[i].samples = 0;
    seen->samples = 0;
    seen->is_watched = true;
}

static bool close_guards_of_class(void *dependent, Class cls, uintptr_t key)
{
    const struct patch *const patch = ((struct site *)dependent)->patch;
    if (!patch || (key != SENDLAB_ALL_KEYS && key != patch->stub.guards->key))
        return true;
    for (uint32_t i = 0; i < patch->stub.count; i++)
        if (patch->stub.guards->classes[i] == cls)
            SENDLAB_STORE(patch->stub.guards->classes[i], GUARD_CLOSED);
    return true;
}

void sendlab_sites_invalidate(Class cls, uintptr_t key)
{
    site_dependents_invalidate(cls, key, close_guards_of_class);
}

static bool forget_class(void *dependent, Class cls, uintptr_t key)
{
    close_guards_of_class(dependent, cls, key);
    struct sendlab_site *const seen = dependent;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < seen->target_count; i++)
        if (seen->targets[i].cls != cls)
            seen->targets[kept++] = seen->targets[i];
    seen->target_count = kept;
    return false;
}

void sendlab_sites_detach(Class cls)
{
    site_dependents_invalidate(cls, SENDLAB_ALL_KEYS, forget_class);
    site_dependents_detach(cls);
}
