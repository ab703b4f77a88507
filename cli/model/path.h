/* The ways in which a call site can reach a back end. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* There is one of these for each name, so equal paths have equal addresses. */
struct path {
    const char *name;
    const char *meaning;    /* For a reader; NULL unless a back end can be measured on it. */
    const char *counted_on; /* Where the counted build, which has no assembly, counts the same. */
    const char *compiler;   /* That rebuilds Foundation for it; NULL where Debian's build serves. */
    /* In a run with both linkages, NAME-static is a path of its own whose `plain` is NAME. */
    const struct path *plain;
    bool is_static;
    bool probes_at_site;
    uint32_t number; /* Its place in the table; an unknown path has the floor's. */
};

#define DIRECT_PATH path_named("direct")
#define LOOKUP_PATH path_named("lookup")
#define SEND_PATH path_named("send")
#define INLINE_PATH path_named("inline")

/* Takes any name, since a stored run may have a path that this release does not. */
const struct path *path_named(const char *name);
/* The names of the paths that a back end can be measured on, ending with NULL. */
const char *const *path_names(void);
/* One of those, or exit with the nearest. */
const struct path *path_parse(const char *name);
const struct path *path_linked(const struct path *path, bool is_static);
