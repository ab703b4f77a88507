/* patch: the polymorphic inline cache of Hölzle, Chambers and Ungar (1991), as generated code, in
 * programs that were compiled without it.
 *
 * A site is cold, and uses hybrid's class cache, until it has sent about THRESHOLD messages, which
 * is when that cache has cost as much as a rewrite does. It then gets a stub: monomorphic or
 * polymorphic, as its samples say. A stub that keeps missing is turned off for a while, to see all
 * that the site sends, and written again. With more than ENTRIES classes the site is megamorphic,
 * and has a stub only while that answers most sends, since the others pay for its tests. Each
 * decision doubles the wait for the next, so a site is rewritten a logarithmic number of times. A
 * hit is two direct branches, and a stub about 128 bytes.
 *
 * Readers: see <sendlab/patching.h> and <sendlab/blocks/class_cache.h>. */
#include <sendlab/blocks/class_cache.h>
#include <sendlab/blocks/siblings.h>
#include <sendlab/patching.h>

enum { COMMONEST, FIRST_SEEN };
enum { KEEP_STUB, DROP_STUB, WEIGH_STUB };

SENDLAB_PARAMETER(ENTRIES, SENDLAB_SHRUNK(4, 3), "Classes in a stub", 1, 2, 4, 8, 16);
SENDLAB_PARAMETER(THRESHOLD, SENDLAB_SHRUNK(16384, 1), "Sends before a site is patched", 1, 1024,
                  8192, 16384, 32768, 131072);
SENDLAB_PARAMETER(ORDER, COMMONEST, "Which class a stub tries first", COMMONEST, FIRST_SEEN);
SENDLAB_PARAMETER(OVERFLOW, SENDLAB_SHRUNK(WEIGH_STUB, KEEP_STUB), "What a megamorphic site does",
                  KEEP_STUB, DROP_STUB, WEIGH_STUB);

_Static_assert(ENTRIES >= 1 && (int)ENTRIES <= SENDLAB_MOST_ENTRIES, "ENTRIES is from 1 to 16");
_Static_assert(THRESHOLD >= 1, "THRESHOLD is at least 1");

enum {
    PATCH_SAMPLES = THRESHOLD < 8 ? THRESHOLD : 8,
    PATCH_LONGEST_WAIT = 24,
    PATCH_LONGEST_WATCH = 2,
    PATCH_LEAST_PERCENT = 75,
    PATCH_HOPELESS_PERCENT = 50,
    PATCH_SKIPS = 15,
    PATCH_FIRST_SLOTS = SENDLAB_SHRUNK(8, 2),
    PATCH_LOAD_PERCENT = 50,
};

static inline IMP sendlab_probe(Class cls, uintptr_t key)
{
    return class_cache_probe(cls, key);
}

/* By swaps, since a compiler would make a shift into a call of the program's memmove. */
static void patch_move_up(struct sendlab_target *targets, uint32_t from, uint32_t to)
{
    for (uint32_t i = from; i > to; i--) {
        const struct sendlab_target moved = targets[i];
        targets[i] = targets[i - 1];
        targets[i - 1] = moved;
    }
}

static void patch_sort_by_samples(struct sendlab_site *site)
{
    for (uint32_t i = 1; i < site->target_count; i++) {
        uint32_t place = i;
        while (place > 0 && site->targets[place - 1].samples < site->targets[i].samples)
            place--;
        patch_move_up(site->targets, i, place);
    }
}

/* A few samples flatter the classes that they happen to show, so each further entry forfeits one.
 */
static uint64_t patch_percent_answered(const struct sendlab_site *site, uint32_t count)
{
    uint64_t answered = 0, all = 0;
    for (uint32_t i = 0; i < site->target_count; i++) {
        const uint32_t samples = site->targets[i].samples;
        all += samples;
        if (i < count && samples)
            answered += samples - (i > 0);
    }
    return all ? 100 * answered / all : 0;
}

/* Moves the stub's entries to the front, and counts them. A stub guards one selector. */
static uint32_t patch_choose(struct sendlab_site *site)
{
    if ((int)OVERFLOW == DROP_STUB && site->target_count > ENTRIES)
        return 0;
    if ((int)ORDER == COMMONEST)
        patch_sort_by_samples(site);
    uint32_t count = 0;
    for (uint32_t i = 0; i < site->target_count && count < ENTRIES; i++)
        if (site->targets[i].key == site->targets[0].key)
            patch_move_up(site->targets, i, count++);
    return count;
}

static void patch_on_sample(struct sendlab_site *site)
{
    const uint32_t longest = site->is_watched ? PATCH_LONGEST_WATCH : PATCH_LONGEST_WAIT;
    const uint32_t wait = site->decisions < longest ? site->decisions : longest;
    if (site->samples < (uint32_t)PATCH_SAMPLES << wait)
        return;
    const bool needs_shares = (int)ORDER == COMMONEST || (int)OVERFLOW == WEIGH_STUB;
    if (site->entries && !site->is_watched && needs_shares) {
        sendlab_site_watch(site);
        return;
    }
    const uint32_t count = patch_choose(site);
    const uint64_t percent = patch_percent_answered(site, count);
    const bool is_poor = (int)OVERFLOW == WEIGH_STUB && percent < PATCH_LEAST_PERCENT;
    sendlab_site_rewrite(site, is_poor ? 0 : count);
    site->skips = !site->entries && percent < PATCH_HOPELESS_PERCENT ? PATCH_SKIPS : 0;
}

static void patch_fill(Class cls, uintptr_t key, IMP imp)
{
    siblings_fill(cls, key, imp, PATCH_FIRST_SLOTS, PATCH_LOAD_PERCENT);
}

static void patch_invalidate(Class cls, uintptr_t key)
{
    sendlab_sites_invalidate(cls, key);
    class_cache_patch(cls, key);
}

static void patch_detach(Class cls)
{
    sendlab_sites_detach(cls);
    siblings_forget(cls);
    class_cache_detach(cls);
}

SENDLAB_PATCH_POLICY(.period = THRESHOLD / PATCH_SAMPLES, .on_sample = patch_on_sample);

SENDLAB_BACKEND(.summary = "inline caches in generated code, patched into unmodified programs",
                .choose_key = class_cache_choose_key, .attach = class_cache_attach,
                .fill = patch_fill, .invalidate = patch_invalidate, .detach = patch_detach,
                .reach = SENDLAB_OWN_CLASS, .bucket = class_cache_bucket);
