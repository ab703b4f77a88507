/* A site that reaches several methods becomes several sites. The jump to the next site then tells
 * them apart, so the processor has as much to predict as before, and one branch fewer to do it in.
 */

#include "bench/replay/clone.h"

#include <glib.h>
#include <sys/mman.h>

#pragma GCC visibility push(hidden)
extern const char replay_direct_site[], replay_direct_call_end[], replay_direct_site_end[];
#pragma GCC visibility pop

/* False if the method is out of a call's reach. */
static bool aim_call(char *call_end, IMP method)
{
#if defined(__x86_64__)
    const int64_t distance = (intptr_t)method - (intptr_t)call_end, reach = INT32_MAX;
    const uint32_t word = (uint32_t)distance;
#elif defined(__aarch64__)
    const int64_t distance = (intptr_t)method - (intptr_t)call_end + 4, reach = (1 << 27) - 1;
    const uint32_t word = 0x94000000 | ((uint32_t)(distance / 4) & 0x3ffffff);
#endif
    memcpy(call_end - sizeof word, &word, sizeof word);
    return distance <= reach && distance >= -reach;
}

const char *replay_call_directly(struct replay_step *steps, size_t count)
{
    const size_t site_bytes = (size_t)(replay_direct_site_end - replay_direct_site);
    char *const block = replay_map_near(replay_direct_site, count * site_bytes);
    if (!block)
        return "there is no room for direct calls near the methods";
    g_autoptr(GHashTable) made =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    char *next = block;
    for (size_t index = 0; index < count; index++) {
        if (!steps[index].site)
            continue;
        const void *const pair[] = {steps[index].site, (const void *)steps[index].known};
        g_autoptr(GBytes) key = g_bytes_new(pair, sizeof pair);
        if (!g_hash_table_contains(made, key)) {
            memcpy(next, replay_direct_site, site_bytes);
            if (!aim_call(next + (replay_direct_call_end - replay_direct_site), steps[index].known))
                return "the methods are too far away for direct calls";
            g_hash_table_insert(made, g_bytes_ref(key), next);
            next += site_bytes;
        }
        steps[index].site = g_hash_table_lookup(made, key);
    }
    __builtin___clear_cache(block, next);
    return mprotect(block, count * site_bytes, PROT_READ | PROT_EXEC) == 0
               ? NULL
               : "this system forbids making code for direct calls";
}
