/* Lengths of names, and the first selector's number, from a seed. */
#include "bench/workloads/keys.h"

#include "bench/workloads/objc_api.h"

#include <glib.h>

enum { MOST_UNSENT = 64 };

static GRand *lengths;

void keys_draw(uint32_t seed)
{
    lengths = g_rand_new_with_seed(seed);
    for (gint32 left = g_rand_int_range(lengths, 0, MOST_UNSENT); left > 0; left--)
        sel_registerName(g_strdup_printf("unsent%d", left));
}

/* No name has a space of its own, so names that differed still do. */
void keys_lengthen(char *name, size_t room)
{
    const size_t length = strlen(name);
    if (lengths)
        g_snprintf(name + length, room - length, "%*s",
                   g_rand_int_range(lengths, 0, KEYS_MOST_ADDED + 1), "");
}
