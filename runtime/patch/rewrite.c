/* Gives a site a new stub: first the stub is written, and then the site.
 *
 * A site is rewritten only during a send from it, so its file cannot be unloaded meanwhile. Another
 * file may have taken the place of the one that was patched, so the bytes are checked every time.
 */
#include "runtime/patch/site.h"
#include "runtime/reclaim/reclaim.h"

enum { MOST_COPIED_PAGES = 4096, LOWEST_ADDRESS = 1 << 16 };

static struct sendlab_map *copied_pages;

/* What a stub is to answer. */
struct answers {
    uintptr_t key;
    uint32_t count;
    Class classes[SENDLAB_MOST_ENTRIES];
    IMP methods[SENDLAB_MOST_ENTRIES];
};

static size_t rewritten_bytes(const struct shape *shape)
{
    return shape->is_fused ? shape->fused_bytes : shape->call_bytes;
}

/* Below the site, since a heap may grow above it. */
static struct window window_near(uintptr_t site)
{
    const bool is_low = site < machine_reach + LOWEST_ADDRESS;
    return (struct window){is_low ? LOWEST_ADDRESS : site - machine_reach, site};
}

static bool is_copied(uintptr_t address)
{
    return map_get(copied_pages, address / page_size) != NULL;
}

static void count_copied_page(uintptr_t address)
{
    if (!is_copied(address)) {
        sendlab_retire_unread(
            map_set(&copied_pages, address / page_size, &copied_pages, BOOKKEEPING));
        patch_totals.copied_bytes += page_size;
    }
}

/* Its guards are closed. */
static bool write_stub(const struct shape *shape, const struct answers *answers, struct stub *stub)
{
    const struct window near = window_near(shape->start);
    const size_t guard_bytes = sizeof(struct guards) + answers->count * sizeof(Class);
    stub->address = room_find(ROOM_FOR_CODE, shape->is_fused ? machine_fused_window(shape) : near,
                              most_stub_bytes(answers->count));
    stub->guards = (struct guards *)room_find(ROOM_FOR_GUARDS, near, guard_bytes);
    if (!stub->address || !stub->guards)
        return false;
    stub->count = answers->count;
    stub->guards->key = answers->key;
    for (uint32_t i = 0; i < answers->count; i++) {
        stub->methods[i] = answers->methods[i];
        stub->guards->classes[i] = GUARD_CLOSED;
    }

    uint8_t code[most_stub_bytes(answers->count)];
    const size_t code_bytes = machine_write_stub(shape, stub, code);
    if (!code_replace(NULL, true, stub->address, code, code_bytes))
        return false;
    if (writes_perf_map)
        tell_perf_of_stub(stub, code_bytes);
    room_take(ROOM_FOR_CODE, code_bytes);
    room_take(ROOM_FOR_GUARDS, guard_bytes);
    return true;
}

/* The verdict that is given, or a refusal. */
static enum sendlab_verdict install(struct site *site, const struct image *image,
                                    const struct shape *shape, const struct answers *answers,
                                    enum sendlab_verdict verdict)
{
    struct patch patch = {.shape = *shape};
    const size_t size = rewritten_bytes(shape);
    if (page_of(shape->start) != page_of(shape->start + size - 1) &&
        !(code_is_read_only(shape->start) && code_is_read_only(shape->start + size - 1)))
        return SENDLAB_REFUSED_NO_FILE;
    if (patch_totals.copied_bytes >= MOST_COPIED_PAGES * page_size ||
        !write_stub(shape, answers, &patch.stub))
        return meets_obstacle() ? SENDLAB_REFUSED_OBSTACLE : SENDLAB_REFUSED_NO_ROOM;
    memcpy(patch.written, (const void *)shape->start, size);
    machine_write_site(shape, patch.stub.address, patch.written);
    const bool is_copy = is_copied(shape->start) && is_copied(shape->start + size - 1);
    if (!code_replace(image, is_copy, shape->start, patch.written, size))
        return SENDLAB_REFUSED_NO_FILE;

    count_copied_page(shape->start);
    count_copied_page(shape->start + size - 1);
    patch_totals.rewrites++;
    if (!site->patch)
        site->patch = sendlab_allocate(sizeof patch);
    *site->patch = patch;
    return verdict;
}

static enum sendlab_verdict install_first(struct site *site, const struct image *image,
                                          const struct answers *answers)
{
    struct shape shape = {.callee = site->callee};
    enum sendlab_verdict verdict =
        machine_examine(image, site->return_address, site->callee, &shape);
    if (!is_refusal(verdict))
        verdict = install(site, image, &shape, answers, verdict);
    if (verdict != SENDLAB_REFUSED_NO_ROOM || !shape.is_fused)
        return verdict;
    shape.is_fused = false;
    return install(site, image, &shape, answers, SENDLAB_UNFUSED_MACHINE);
}

static bool is_as_written(const struct patch *patch, const struct image *image)
{
    const size_t size = rewritten_bytes(&patch->shape);
    return image_code_after(image, patch->shape.start) >= size &&
           memcmp((const void *)patch->shape.start, patch->written, size) == 0;
}

static bool can_give(const struct stub *stub, const struct answers *answers)
{
    if (!answers->count)
        return !stub->count; /* Or else every send would pass its closed guards. */
    return answers->count <= stub->count && answers->key == stub->guards->key &&
           memcmp(stub->methods, answers->methods, answers->count * sizeof(IMP)) == 0;
}

/* Whether the site now has a stub that can give these answers. */
static bool provide_stub(struct site *site, const struct answers *answers)
{
    struct image image;
    /* A page that the program has made writable is its own, and a copy could lose a write. */
    const bool is_in_file =
        image_find(site->return_address - 1, &image) && code_is_read_only(site->return_address - 1);
    if (site->patch && is_in_file && is_as_written(site->patch, &image))
        return can_give(&site->patch->stub, answers) ||
               (!patch_obstacle() &&
                !is_refusal(install(site, &image, &site->patch->shape, answers, site->verdict)));

    sendlab_retire_unread(site->patch);
    site->patch = NULL;
    if (patch_obstacle())
        site->verdict = SENDLAB_REFUSED_OBSTACLE;
    else
        site->verdict = is_in_file ? install_first(site, &image, answers) : SENDLAB_REFUSED_NO_FILE;
    return site->patch != NULL;
}

static void give_answers(struct site *site, const struct answers *answers)
{
    const int64_t start = nanoseconds_now();
    /* No later change will find the old stub, so it is closed for good. */
    site_close_guards(site);
    site->seen.entries = provide_stub(site, answers) ? answers->count : 0;
    for (uint32_t i = 0; i < site->seen.entries; i++)
        SENDLAB_STORE(site->patch->stub.guards->classes[i], answers->classes[i]);
    patch_totals.nanoseconds += (uint64_t)(nanoseconds_now() - start);
}

void sendlab_site_rewrite(struct sendlab_site *seen, uint32_t count)
{
    struct site *const site = (struct site *)seen;
    struct answers answers = {.key = seen->targets[0].key};
    for (uint32_t i = 0; i < count && i < seen->target_count && i < SENDLAB_MOST_ENTRIES; i++) {
        const struct sendlab_target *const target = &seen->targets[i];
        const IMP method = backend_probe_uncounted(target->cls, target->key);
        if (method && target->key == answers.key) {
            answers.classes[answers.count] = target->cls;
            answers.methods[answers.count++] = method;
        }
    }
    if (answers.count || site->patch)
        give_answers(site, &answers);
    site->is_megamorphic = count < seen->target_count;
    seen->samples = 0;
    seen->decisions++;
    seen->is_watched = false;
}

enum sendlab_verdict sendlab_patch_now(const void *return_address)
{
    runtime_lock();
    struct site *const site = site_at((uintptr_t)return_address);
    for (site->callee = 0; site->callee < CALLEE_COUNT; site->callee++) {
        give_answers(site, &(struct answers){0});
        if (site->verdict != SENDLAB_REFUSED_OTHER_CALL)
            break;
    }
    const enum sendlab_verdict verdict = site->verdict;
    runtime_unlock();
    return verdict;
}
