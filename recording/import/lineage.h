/* A hierarchy that is pieced together from what a log says of its classes. */
#pragma once

#include "recording/format/trace.h"

struct lineage {
    char *name;
    struct lineage *parent;
    GHashTable *selectors; /* Those that it has methods for. */
    uint32_t heirs;        /* How many other classes use one of them. */
    uint32_t index;        /* In the trace, once it is there. */
};

struct lineage *lineage_new(const char *name);
void lineage_free(void *cls);

/* These refuse a cycle, and a chain that is too deep for a trace. */
bool lineage_set_parent(struct lineage *cls, struct lineage *parent, GError **error);
/* Puts `ancestor` into the chain of `cls`, just below where their chains meet, unless it is there.
 * No class loses an ancestor. */
bool lineage_add_ancestor(struct lineage *cls, struct lineage *ancestor, GError **error);

bool lineage_check_depth(const struct lineage *cls, GError **error);
