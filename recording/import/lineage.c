/* Links classes to their parents, keeping them a forest. */
#include "recording/import/lineage.h"

struct lineage *lineage_new(const char *name)
{
    const struct lineage cls = {
        .name = g_strdup(name), .selectors = g_hash_table_new(NULL, NULL), .index = TRACE_NONE};
    return g_memdup2(&cls, sizeof cls);
}

void lineage_free(void *cls)
{
    g_free(((struct lineage *)cls)->name);
    g_hash_table_unref(((struct lineage *)cls)->selectors);
    g_free(cls);
}

bool lineage_check_depth(const struct lineage *cls, GError **error)
{
    uint32_t depth = 0;
    for (; cls && depth <= TRACE_MAX_DEPTH; cls = cls->parent)
        depth++;
    return trace_within_limit(depth, TRACE_MAX_DEPTH, "levels of classes", error);
}

static bool is_in_chain(const struct lineage *wanted, const struct lineage *cls)
{
    while (cls && cls != wanted)
        cls = cls->parent;
    return cls;
}

static bool check_link(const struct lineage *cls, const struct lineage *ancestor, GError **error)
{
    return lineage_check_depth(cls, error) && lineage_check_depth(ancestor, error) &&
           (!is_in_chain(cls, ancestor) ||
            TRACE_REFUSE(error, "%s cannot inherit from %s, which would make it its own ancestor",
                         cls->name, ancestor->name));
}

bool lineage_set_parent(struct lineage *cls, struct lineage *parent, GError **error)
{
    if (cls->parent)
        return cls->parent == parent || TRACE_REFUSE(error,
                                                     "%s has the superclass %s here, but %s "
                                                     "earlier; give each class a name of its own",
                                                     cls->name, parent->name, cls->parent->name);
    if (!check_link(cls, parent, error))
        return false;
    cls->parent = parent;
    return true;
}

/* A chain that has nothing in common with that of `cls` goes below the first class there that has
 * as many heirs as its top. */
static void join_if_apart(const struct lineage *cls, struct lineage *other)
{
    while (other->parent)
        other = other->parent;
    struct lineage *above = cls->parent;
    while (above && above->heirs < other->heirs)
        above = above->parent;
    if (!is_in_chain(other, cls))
        other->parent = above;
}

bool lineage_add_ancestor(struct lineage *cls, struct lineage *ancestor, GError **error)
{
    if (!check_link(cls, ancestor, error))
        return false;
    if (is_in_chain(ancestor, cls))
        return true;
    join_if_apart(cls, ancestor);
    if (!lineage_check_depth(ancestor, error))
        return false;
    while (cls->parent && !is_in_chain(cls->parent, ancestor))
        cls = cls->parent;
    cls->parent = ancestor;
    return true;
}
