/* A class's chain of method lists. Methods never move, since users and probes hold them. */
#include "runtime/class/method.h"

#include "runtime/selector/selector.h"

#include <string.h>

enum {
    FIRST_LIST = 4,
    LONGEST_LIST = 256,
    /* Past this many methods a class gets an index, or adding them would take quadratic time. */
    LONGEST_SCAN = SENDLAB_SHRUNK(1024, 24),
    SHORT_SCAN = SENDLAB_SHRUNK(16, 1),
    RECENT_SCANS = SENDLAB_SHRUNK(64, 4),
};

/* Method to class, for the methods that users hold. */
static struct sendlab_map *owners;

/* Subclasses ask an ancestor the same few questions, so the answers of long scans are kept. One
 * holds until its class gains a method. */
static struct recent_scan {
    Class cls;
    uintptr_t key;
    Method method;
    uint32_t method_count;
} recent_scans[RECENT_SCANS];

const size_t method_static_bytes = sizeof recent_scans;

static bool answers(const struct recent_scan *recent, Class cls, uintptr_t key)
{
    return recent->cls == cls && recent->key == key &&
           recent->method_count == cls->state->method_count;
}

Method method_search_own(Class cls, uintptr_t key)
{
    const struct sendlab_class_state *const state = cls->state;
    if (state->method_count <= SHORT_SCAN)
        return method_scan(cls, key);
    if (state->method_index)
        return map_get(state->method_index, key);

    /* Spreads keys that go up by 1, by 16 or in their high half. No address takes part, so that
     * instruction counts repeat from run to run. */
    const uintptr_t hash = (key ^ key >> 4 ^ key >> 35) + state->method_count;
    struct recent_scan *const home = &recent_scans[hash % RECENT_SCANS];
    if (answers(home, cls, key))
        return home->method;
    /* A second place, or two questions that share a home would each cost a scan every time. */
    struct recent_scan *const second = &recent_scans[(hash + RECENT_SCANS / 2) % RECENT_SCANS];
    if (answers(second, cls, key))
        return second->method;
    *second = *home;
    *home = (struct recent_scan){cls, key, method_scan(cls, key), state->method_count};
    return home->method;
}

Method method_find(Class cls, uintptr_t key, Class *owner)
{
    for (; cls; cls = cls->superclass) {
        Method method = method_find_own(cls, key);
        if (method) {
            *owner = cls;
            return method;
        }
    }
    return NULL;
}

Method sendlab_find_method(Class cls, uintptr_t key)
{
    Class owner = Nil;
    return method_find(cls, key, &owner);
}

void sendlab_visit_methods(Class cls, void (*visit)(Class cls, Method method, void *context),
                           void *context)
{
    for (Class owner = cls; owner; owner = owner->superclass)
        for (struct objc_method_list *list = owner->methods; list; list = list->next)
            for (Method method = list->methods; method < list->methods + list->count; method++)
                if (sendlab_find_method(cls, method->key) == method)
                    visit(cls, method, context);
}

static void add_to_index(Class cls, Method method)
{
    sendlab_retire_unread(map_set(&cls->state->method_index, method->key, method, DISPATCH_DATA));
}

static void build_index(Class cls)
{
    for (struct objc_method_list *list = cls->methods; list; list = list->next)
        for (int32_t i = 0; i < list->count; i++)
            if (!map_get(cls->state->method_index, list->methods[i].key))
                add_to_index(cls, &list->methods[i]);
}

static void count_methods(struct sendlab_class_state *state, const struct objc_method *methods,
                          int32_t count)
{
    state->method_count += (uint32_t)count;
    for (int32_t i = 0; i < count; i++)
        state->method_filter |= method_filter_bit(methods[i].key);
}

/* `methods` have just gone ahead of all others with their keys. */
static void note_methods(Class cls, struct objc_method *methods, int32_t count)
{
    struct sendlab_class_state *const state = cls->state;
    count_methods(state, methods, count);
    if (state->method_index) {
        for (int32_t i = count - 1; i >= 0; i--)
            add_to_index(cls, &methods[i]);
    } else if (state->method_count > LONGEST_SCAN) {
        build_index(cls);
    }
}

void method_list_adopt(struct objc_method_list *list)
{
    selectors_adopt(list->methods, (size_t)list->count, sizeof *list->methods);
}

void method_lists_adopt(Class cls)
{
    for (struct objc_method_list *list = cls->methods; list; list = list->next) {
        method_list_adopt(list);
        count_methods(cls->state, list->methods, list->count);
    }
    note_methods(cls, NULL, 0);
}

struct objc_method_list *method_list_allocate(size_t capacity)
{
    struct objc_method_list *const list =
        memory_allocate(sizeof *list + capacity * sizeof(struct objc_method), BOOKKEEPING);
    list->allocated = true;
    return list;
}

static void push_list(Class cls, struct objc_method_list *list, uint32_t spare)
{
    list->next = cls->methods;
    SENDLAB_STORE(cls->methods, list);
    cls->state->spare_methods = spare;
}

void method_list_attach(Class cls, struct objc_method_list *list)
{
    push_list(cls, list, 0);
    class_note_reshaping();
    note_methods(cls, list->methods, list->count);
}

void method_append(Class cls, uintptr_t key, IMP imp, const char *types)
{
    struct sendlab_class_state *const state = cls->state;
    if (!state->spare_methods) {
        uint32_t capacity = state->method_count < LONGEST_LIST ? state->method_count : LONGEST_LIST;
        if (capacity < FIRST_LIST)
            capacity = FIRST_LIST;
        push_list(cls, method_list_allocate(capacity), capacity);
    }
    struct objc_method_list *const list = cls->methods;
    Method method = &list->methods[list->count];
    *method = (struct objc_method){key, selector_lasting_types(key, types), imp};
    SENDLAB_STORE(list->count, list->count + 1);
    class_note_reshaping();
    state->spare_methods--;
    note_methods(cls, method, 1);
}

Method method_hand_out(Class owner, Method method)
{
    if (method)
        sendlab_retire_unread(map_set(&owners, (uintptr_t)method, owner, BOOKKEEPING));
    return method;
}

Class method_owner(Method method)
{
    return map_get(owners, (uintptr_t)method);
}

void method_lists_dispose(Class cls)
{
    if (cls->state->method_count > SHORT_SCAN)
        memset(recent_scans, 0, sizeof recent_scans);
    for (struct objc_method_list *list = cls->methods; list; list = list->next) {
        for (int32_t i = 0; i < list->count; i++)
            map_replace(owners, (uintptr_t)&list->methods[i], NULL);
        if (list->allocated)
            garbage_add(&cls->state->garbage, list);
    }
    sendlab_retire_unread(cls->state->method_index);
    cls->state->method_count = 0; /* So that a late search uses neither that nor recent_scans. */
}
