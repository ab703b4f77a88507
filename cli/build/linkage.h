/* Making a program load a subject's library as its runtime, and proving that it will. */
#pragma once

#include "cli/model/subject.h"

/* The absolute path of an executable, named as a shell would take it. The caller frees it. */
char *linkage_find_program(const char *name);
/* Exits with the cause if no runtime could be put under the program. */
void linkage_require_ordinary(const char *program);

struct linkage {
    const char *setting;  /* LD_LIBRARY_PATH=... */
    const char *obstacle; /* Why it would not run there, to follow the program's name; or NULL. */
    bool has_probes;      /* It was compiled for the inline path. */
    uint64_t code_bytes;  /* The executable segments of the program and of its Foundation. */
};

/* Asks the dynamic linker how it would bind the program to the library that the subject has in that
 * set, which must be in its tree by now, and to its own Foundation if it has one. The program is
 * not run. */
struct linkage linkage_of(const char *program, const struct subject *subject, uint32_t set);
