/* The recorder for each language, and how it gets into a program. */
#pragma once

#include <stdbool.h>

struct recorder {
    const char *language;
    const char *interpreters; /* A pattern for their names, or NULL if programs are native. */
    const char *goal;         /* For make. */
    const char *file;         /* The library or folder, in the workspace. */
    const char *path_variable;
    const char *options_variable, *option; /* Where the path alone is not enough. */
    const char *absence;                   /* Why a program may not have used it. */
};

/* Exits if there is none. */
const struct recorder *recorder_of_language(const char *language);
/* By the program's name; any that is no interpreter's is taken for Objective-C. */
const struct recorder *recorder_for_program(const char *program);

/* Builds it, and changes a program's environment to load it. */
void recorder_inject(const struct recorder *recorder, char ***environment);

/* A path to one of our descriptors. The program inherits none, and the path has no space or colon,
 * which a list of paths could not hold. Exits, naming `what`, if the descriptor is negative. */
char *shared_path(int descriptor, const char *what);
