/* From the words that a user types to back ends. Every command reads them here.
 *
 * A word is a name, a group or the path of a .c file. [P=V] may follow it to set parameters, and
 * then /PATH or :PATH to take one path alone. NAME=PLACE names a runtime that sendlab does not
 * build. +ADAPTER.c may follow that, and then :PATH. */
#pragma once

#include "cli/build/revision.h"
#include "cli/build/subjects.h"

struct word {
    const char *name;
    const char *point;       /* The name with its parameters, if it has any. */
    const struct path *path; /* Or NULL. */
    bool is_file;
    const char *place, *adapter; /* Of a runtime; otherwise NULL. */
};

bool names_runtime(const char *text);
struct word word_parse(const char *text);

/* Appends a struct choice for each back end that the word names in the revision. Returns false if
 * the revision has nothing of that name. */
bool choices_add(GArray *choices, const struct revision *revision, const char *text);
/* What the words name in the workspace. Exits with the nearest names if one names nothing. */
GArray *choices_of(const GPtrArray *words);
_Noreturn void fail_unknown_backend(const char *text);

/* The one back end that a word without a path names. Check `source` if the floor or a peer will not
 * do. */
const struct backend *backend_find(const char *text);
/* NAME or NAME:PATH. Rows name a file by its stem, and a runtime without its place. */
const char *name_in_rows(const char *text);
