/* radix: libobjc2's design. Each class has a 256-way tree, indexed by selector number, of pointers
 * to all the Methods that it answers, and shares with its superclass each node that it does not
 * change.
 *
 * A class misses once, and then never again. A swizzle is the one store into the Method. An added
 * method is written in place by the class that owns the node, and so reaches all who share it. A
 * hit is five dependent loads, and one more past 65,536 selectors. A class costs 2 KB for each node
 * on the way to one of its own methods.
 *
 * Readers: a node is complete before it is linked in, and then changes a pointer at a time. A key
 * that is too large for a tree reaches another's Method, so a probe ends by comparing keys. */
#include <sendlab/backend.h>
#include <string.h>

SENDLAB_PARAMETER(DIGIT_BITS, SENDLAB_SHRUNK(8, 2), "Bits of the key that a level takes", 4, 5, 6,
                  7, 8);

_Static_assert(DIGIT_BITS >= 1 && DIGIT_BITS <= 16, "DIGIT_BITS is from 1 to 16");

enum { RADIX = 1 << DIGIT_BITS };

struct radix_node {
    uintptr_t owner; /* The class that may write to it. Only its descendants share it. */
    uintptr_t shift; /* Of this level's digit: 0 in a leaf, and never 0 in a root. */
    void *children[RADIX];
};

/* Stands for every missing node and Method, so that a probe tests no pointer: its children are
 * itself, and read as a Method it has the key 0. */
static struct radix_node radix_nothing;

static inline void **radix_child(struct radix_node *node, uintptr_t key, uintptr_t shift)
{
    SENDLAB_STEP();
    return &node->children[(key >> shift) % RADIX];
}

static inline Method radix_find(struct radix_node *node, uintptr_t key)
{
    for (uintptr_t shift = node->shift; SENDLAB_UNLIKELY(shift > DIGIT_BITS); shift -= DIGIT_BITS)
        node = SENDLAB_LOAD(*radix_child(node, key, shift));
    node = SENDLAB_LOAD(*radix_child(node, key, DIGIT_BITS));
    Method method = SENDLAB_LOAD(*radix_child(node, key, 0));
    return SENDLAB_LIKELY(method->key == key) ? method : NULL;
}

static inline IMP sendlab_probe(Class cls, uintptr_t key)
{
    Method method = radix_find(SENDLAB_LOAD(cls->table), key);
    if (!method)
        return NULL;
    const IMP imp = SENDLAB_LOAD(method->imp);
    SENDLAB_ASSUME(imp);
    return imp;
}

/* NULL until it is built. An ancestor's may be built before +initialize lets probes see it. */
static struct radix_node *radix_tree(Class cls)
{
    return cls ? *sendlab_class_data(cls) : &radix_nothing;
}

static struct radix_node *radix_copy(const struct radix_node *node, Class owner, uintptr_t shift)
{
    struct radix_node *const copy = memcpy(sendlab_allocate(sizeof *node), node, sizeof *node);
    copy->owner = (uintptr_t)owner;
    copy->shift = shift;
    return copy;
}

/* The node at one level of a tree, on the way to `key`. */
static struct radix_node *radix_descend(struct radix_node *node, uintptr_t key, uintptr_t shift)
{
    for (uintptr_t level = node->shift; level > shift; level -= DIGIT_BITS)
        node = *radix_child(node, key, level);
    return node;
}

/* The superclass's tree must be up to date. */
static void radix_set(Class cls, Method method)
{
    const uintptr_t key = method->key;
    struct radix_node *const inherited = radix_tree(cls->superclass);
    const bool inherits = radix_find(inherited, key) == method;
    void **link = sendlab_class_data(cls);
    struct radix_node *root = *link;
    if (inherits && root->owner != (uintptr_t)cls) {
        *link = inherited;
        return;
    }
    while (key >> root->shift >= RADIX) {
        struct radix_node *const taller = radix_copy(&radix_nothing, cls, root->shift + DIGIT_BITS);
        taller->children[0] = root;
        *link = root = taller;
    }
    for (intptr_t shift = (intptr_t)root->shift; shift >= 0; shift -= DIGIT_BITS) {
        const struct radix_node *const node = *link;
        if (node->owner != (uintptr_t)cls && inherits) {
            SENDLAB_STORE(*link, (void *)radix_descend(inherited, key, (uintptr_t)shift));
            return;
        }
        if (node->owner != (uintptr_t)cls)
            SENDLAB_STORE(*link, (void *)radix_copy(node, cls, (uintptr_t)shift));
        link = radix_child(*link, key, (uintptr_t)shift);
    }
    SENDLAB_STORE(*link, (void *)method);
}

static void radix_build(Class cls)
{
    struct radix_node *const inherited = radix_tree(cls->superclass);
    *sendlab_class_data(cls) = inherited;
    for (struct objc_method_list *list = cls->methods; list; list = list->next)
        for (Method method = list->methods; method != list->methods + list->count; method++)
            if (radix_find(radix_tree(cls), method->key) == radix_find(inherited, method->key))
                radix_set(cls, method);
}

static void radix_fill(Class cls, uintptr_t key, IMP imp)
{
    (void)key;
    (void)imp;
    while (!radix_tree(cls)) {
        Class highest = cls;
        while (!radix_tree(highest->superclass))
            highest = highest->superclass;
        radix_build(highest);
    }
    SENDLAB_STORE(cls->table, (void *)radix_tree(cls));
}

static void radix_retire(struct radix_node *node, Class owner)
{
    if (node->owner != (uintptr_t)owner)
        return;
    for (uint32_t digit = 0; node->shift && digit < RADIX; digit++)
        radix_retire(node->children[digit], owner);
    sendlab_retire_from(owner, node);
}

/* All who share a retired node are descendants, whose turns come before it can be freed. */
static void radix_invalidate(Class cls, uintptr_t key)
{
    if (!radix_tree(cls))
        return;
    if (key == SENDLAB_ALL_KEYS) {
        radix_retire(radix_tree(cls), cls);
        *sendlab_class_data(cls) = NULL;
        SENDLAB_STORE(cls->table, (void *)&radix_nothing);
        sendlab_note_flush();
        return;
    }
    Method method = sendlab_find_method(cls, key);
    if (radix_find(radix_tree(cls), key) == method)
        return;
    radix_set(cls, method);
    if (cls->table != &radix_nothing)
        SENDLAB_STORE(cls->table, (void *)radix_tree(cls));
}

static void radix_attach(Class cls)
{
    if (!radix_nothing.shift) {
        radix_nothing.shift = DIGIT_BITS;
        for (uint32_t digit = 0; digit < RADIX; digit++)
            radix_nothing.children[digit] = &radix_nothing;
    }
    cls->table = &radix_nothing;
}

SENDLAB_BACKEND(.summary = "a radix tree of Method pointers, shared with the superclass",
                .attach = radix_attach, .fill = radix_fill, .invalidate = radix_invalidate,
                .static_bytes = sizeof radix_nothing, .reach = SENDLAB_ANCESTORS);
