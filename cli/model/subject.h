/* What is measured: back ends and peers, each on a path. These live as long as the process. */
#pragma once

#include "cli/model/path.h"

#define SENDLAB_ONLY_FACTS /* The command has its own uses for such names as `id`. */
#include <jansson.h>
#include <sendlab/adapter.h>

#define FLOOR "floor"
/* The floor's worker, calling each method directly. It runs traces only. */
#define BOUND "bound"

enum backend_role {
    ROLE_FLOOR,
    ROLE_CORE,    /* impls/ */
    ROLE_TWIN,    /* NAME-c: the C probe of a back end that has assembly. */
    ROLE_VARIANT, /* cache-variants/ */
    ROLE_USER,    /* A file from elsewhere, or a point. */
    ROLE_PEER,
    ROLE_BOUND,
    ROLES,
};

struct backend {
    const char *name;   /* For people. A user's may hold any character. */
    const char *target; /* For make, as in build/lib/TARGET/libobjc.so.4. Usually the name. */
    const char *source; /* Relative to the workspace; NULL for the floor and the peers. */
    enum backend_role role;
    /* A point is a back end with some parameters set: NAME[P=V]. Otherwise these are NULL. */
    const struct backend *base;
    json_t *parameters; /* {NAME: "value"} */
    /* Of a user's file, with its local headers and its assembly; NULL for a shipped back end. */
    const char *sha256;
    /* A peer that the user named: the real path of its library, and its adapter's name for make. */
    const char *library, *adapter;
};

struct backend *new_backend(const char *name, const char *target, const char *source,
                            enum backend_role role);

/* As a manifest has them. */
extern const char *const role_names[ROLES];

/* The linker gathers the adapters of bench/peers/. */
extern const struct sendlab_adapter first_peer[] __asm__("__start_sendlab_adapters")
    __attribute__((weak));
extern const struct sendlab_adapter peers_end[] __asm__("__stop_sendlab_adapters")
    __attribute__((weak));
// NOLINTBEGIN(bugprone-macro-parentheses): `peer` is declared here.
#define FOR_EACH_PEER(peer)                                                                        \
    for (const struct sendlab_adapter *peer = first_peer; (peer) < peers_end; (peer)++)
// NOLINTEND(bugprone-macro-parentheses)

/* A subject as a row names it. The name is interned. */
struct subject_id {
    const char *backend;
    const struct path *path;
};

static inline bool same_subject(struct subject_id first, struct subject_id second)
{
    return first.backend == second.backend && first.path == second.path;
}

/* What one worker measures. */
struct subject {
    struct subject_id id;
    const char *root; /* The tree that it is built in. */
    const struct backend *backend;
    bool is_static;
    bool patches;
    bool is_counted; /* Built with FLAVOR=counted. */
    uint32_t
        shifts; /* Copies of its library, with the code at other offsets, that sets take in turn. */
    const char *probe;      /* "C" or "assembly"; "" for the floor and the peers. */
    const char *foundation; /* The folder of the rebuilt programs that it runs, or NULL. */
    const char *summary;
    const char *label; /* What the user wants a report to call it, or NULL. */
    json_t *library;   /* The file, version and hash of the one that it loads. */
};
