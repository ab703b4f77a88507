/* Makes one tree of classes that may have had many parents, mixins, or other parents later.
 *
 * Classes are ranked by how many inherit from them, which puts each below its ancestors. The tree
 * is then the elimination tree of that order (Liu, 1990): it keeps every link that points upwards,
 * and adds an ancestor only where two chains have to become one. */
#include "recording/import/log.h"

enum { MOST_ANCESTORS = 16 * TRACE_MAX_DEPTH };

struct node {
    struct logged_class *cls;
    GPtrArray *heirs; /* The nodes that name it as an ancestor. */
    uint32_t weight;  /* Itself, and all that inherit from it. */
    uint32_t height;  /* Of the longest chain of links that ends at it. */
    uint32_t depth;
    const struct node *visitor;
    struct node *top; /* Towards the root of its tree so far. */
};

/* Returns how many it has, or a number over the limit. */
static uint32_t weigh_ancestors(struct node *nodes, struct node *heir)
{
    g_autoptr(GPtrArray) reached = g_ptr_array_new();
    g_ptr_array_add(reached, heir);
    heir->visitor = heir;
    for (guint index = 0; index < reached->len && index <= MOST_ANCESTORS; index++) {
        struct node *node = reached->pdata[index];
        node->weight++;
        GHashTableIter ancestors;
        g_hash_table_iter_init(&ancestors, node->cls->ancestors);
        for (void *cls = NULL; g_hash_table_iter_next(&ancestors, &cls, NULL);) {
            struct node *above = &nodes[((const struct logged_class *)cls)->number];
            if (node == heir)
                g_ptr_array_add(above->heirs, heir);
            if (above->visitor != heir)
                g_ptr_array_add(reached, above);
            above->visitor = heir;
        }
    }
    return reached->len - 1;
}

/* Of two that weigh the same, the later lies lower, as a late mixin does. */
static gint lowest_first(const void *first, const void *second)
{
    const struct node *one = *(void *const *)first, *other = *(void *const *)second;
    if (one->weight != other->weight)
        return one->weight < other->weight ? -1 : 1;
    return (one < other) - (one > other);
}

/* Returns its height. */
static uint32_t adopt_heirs(struct node *node)
{
    node->height = 1;
    for (guint index = 0; index < node->heirs->len; index++) {
        struct node *heir = node->heirs->pdata[index];
        if (!heir->height)
            continue; /* It ranks higher, so the link closes a cycle. */
        node->height = MAX(node->height, heir->height + 1);
        while (heir != node) {
            struct node *next = heir->top ? heir->top : node;
            if (!heir->top)
                heir->cls->parent = node->cls;
            heir->top = node;
            heir = next;
        }
    }
    return node->height;
}

/* Hundreds of mixins in many combinations make a longer chain than any class really had. */
static void limit_depth(const struct node *nodes, struct node *node)
{
    struct logged_class *cls = node->cls;
    if (cls->parent && nodes[cls->parent->number].depth == TRACE_MAX_DEPTH)
        cls->parent = cls->parent->parent;
    node->depth = cls->parent ? nodes[cls->parent->number].depth + 1 : 1;
}

static bool build_tree(struct trace_builder *builder, const GPtrArray *classes)
{
    g_autofree struct node *nodes = g_new0(struct node, classes->len);
    g_autoptr(GPtrArray) order = g_ptr_array_new();
    for (guint index = 0; index < classes->len; index++) {
        nodes[index] = (struct node){.cls = classes->pdata[index], .heirs = g_ptr_array_new()};
        g_ptr_array_add(order, &nodes[index]);
    }
    bool sound = true;
    for (guint index = 0; sound && index < classes->len; index++)
        sound = trace_builder_allows(builder, weigh_ancestors(nodes, &nodes[index]), MOST_ANCESTORS,
                                     "ancestors of a class");
    g_ptr_array_sort(order, lowest_first);
    for (guint index = 0; sound && index < order->len; index++)
        sound = trace_builder_allows(builder, adopt_heirs(order->pdata[index]), TRACE_MAX_DEPTH,
                                     "levels of classes");
    for (guint index = order->len; sound && index > 0; index--)
        limit_depth(nodes, order->pdata[index - 1]);
    for (guint index = 0; index < classes->len; index++)
        g_ptr_array_unref(nodes[index].heirs);
    return sound;
}

/* A class cannot be below one that finds a method while its own lookup of it still fails. */
static void leave_ancestors_that_answer(void *selector, void *its_history, void *heir)
{
    const struct logged_method *history = its_history;
    struct logged_class *cls = heir;
    for (const struct logged_class *above = cls->parent; above && history->missing_until;
         above = above->parent) {
        const struct logged_method *theirs = g_hash_table_lookup(above->methods, selector);
        if (theirs && theirs->found_from < history->missing_until)
            cls->parent = above->parent;
    }
}

static bool is_in_chain(const struct logged_class *wanted, const struct logged_class *cls)
{
    while (cls && cls != wanted)
        cls = cls->parent;
    return cls;
}

static gboolean is_unplaced(void *ancestor, void *value G_GNUC_UNUSED, void *cls)
{
    return !is_in_chain(ancestor, cls);
}

uint32_t lineage_arrange(struct call_log *log)
{
    uint32_t unplaced = 0;
    if (!build_tree(log->builder, log->classes))
        return 0;
    for (guint index = 0; index < log->classes->len; index++) {
        struct logged_class *cls = log->classes->pdata[index];
        g_hash_table_foreach(cls->methods, leave_ancestors_that_answer, cls);
    }
    for (guint index = 0; index < log->classes->len; index++) {
        struct logged_class *cls = log->classes->pdata[index];
        unplaced += g_hash_table_foreach_remove(cls->ancestors, is_unplaced, cls);
    }
    for (guint index = 0; index < log->calls->len; index++) {
        struct logged_call *call = log->calls->pdata[index];
        if (call->owner != call->cls && !g_hash_table_contains(call->cls->ancestors, call->owner))
            call->owner = NULL;
    }
    return unplaced;
}
