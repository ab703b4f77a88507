/* A command's options. Each is declared once, and --help is made from the declarations. */
#pragma once

#include "cli/base/command.h"

/* The value goes to one of the pointers, and what is there beforehand is the default. */
struct flag {
    const char *name; /* "quick", or "seed=N", or "to=text|binary" to allow only those words. */
    const char *help; /* NULL refuses the option. */
    bool *given;
    const char **text;
    GPtrArray *texts;  /* One for each time that it is given. */
    GPtrArray *list;   /* As parse_list adds to it. */
    const char *usual; /* A list's default. */
    uint32_t *whole;
    double *real;
    double least, most;
};

#define FLAGS(...) ((const struct flag[]){__VA_ARGS__, {0}})

/* Reads the running command's options, answers --help, and returns the operands, ending with NULL.
 * One of `own` takes the place of a `shared` one of its name. Either may be NULL. */
char **read_flags(const struct flag *own, const struct flag *shared);

/* An option's value, or exit with a message that names the option. */
uint32_t parse_integer(const char *option, const char *text, uint32_t least, uint32_t most);
