/* Choosing subjects, building their workers, and asking those what they offer. */
#pragma once

#include "cli/build/backends.h"

#define BOUND_SUMMARY "A site of its own for each method, which calls it directly; on traces only"

/* Builds the floor's worker in a tree and returns its --describe, which is kept. */
const json_t *catalogue_of(const char *root);
/* That worker, which may not be built yet. */
const char *catalogue_worker(const char *root);
/* The "subject" of a --describe, for one of a tree's back ends. */
const json_t *description_of(const char *root, const struct backend *backend);
/* The OS index of the CPU that suits measuring best. */
uint32_t best_cpu(const char *root);

/* A back end that was asked for. */
struct choice {
    const struct backend *backend;
    const struct path *path; /* NULL for each of its own. */
    bool is_named;           /* And not merely in a group. */
};

GArray *choices_new(void);
/* Exits if another back end has that one's name. */
void choices_put(GArray *choices, struct choice choice);
bool choice_selects(const struct choice *choice, const struct subject *subject);
/* NULL if it selects none. */
const struct subject *first_selected(const GPtrArray *subjects, const struct choice *choice);

/* The floor, then the subjects of the choices. One that has no path of its own is taken on those of
 * `paths`, or on all if that is NULL or empty. Peers are always shared. Call subjects_build before
 * measuring them. */
GPtrArray *subjects_choose(const char *root, const GArray *choices, const GPtrArray *paths,
                           bool is_static);
/* Builds their workers, each in its own tree. */
void subjects_build(const GPtrArray *subjects);
/* The worker that measures it in that set. */
const char *subject_worker(const struct subject *subject, uint32_t set);
/* What comes before build/ in the paths of that set's files: "" or a folder with its slash. */
const char *subject_shift(const struct subject *subject, uint32_t set);
/* A back end or a peer with its library ready in the workspace, and no worker. */
struct subject subject_for_programs(const struct backend *backend);
