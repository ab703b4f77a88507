/* Linked into a runtime, this takes a mebibyte before main, in the way that -DHOARD names. */
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#ifndef HOARD
#define HOARD "nothing"
#endif

enum { BYTES = 1 << 20, CHUNK_HEADER = 8, WRITABLE = PROT_READ | PROT_WRITE };

#ifdef HOARD_static
char hoard_table[BYTES] __attribute__((aligned(1)));
#endif
static char *volatile kept;

static int is(const char *way)
{
    return strcmp(HOARD, way) == 0;
}

__attribute__((constructor)) static void hoard(void)
{
    char *const text = calloc(1, BYTES);
    if (!text)
        abort();
    memset(text, 'x', BYTES - CHUNK_HEADER - 1);
    if (is("malloc"))
        kept = malloc(BYTES - CHUNK_HEADER);
    if (is("strdup"))
        kept = strdup(text);
    if (is("sbrk"))
        kept = sbrk(BYTES);
    if (is("shared"))
        kept = memset(mmap(NULL, BYTES, WRITABLE, MAP_SHARED | MAP_ANONYMOUS, -1, 0), 1, BYTES);
    /* Only the half that is used costs anything. */
    if (is("syscall"))
        kept = memset((void *)syscall(SYS_mmap, NULL, 2L * BYTES, WRITABLE,
                                      MAP_PRIVATE | MAP_ANONYMOUS, -1, 0L),
                      0, BYTES);
    free(text);
}
