/* A back end whose figures are known beforehand: it holds BALLAST bytes, and misses on every send.
 * With a FAULT, it answers with the last method that it saw, or crashes. */
#include <sendlab/backend.h>

enum { NONE, WRONG_IMP, CRASH };

SENDLAB_PARAMETER(BALLAST, 123456789, "Bytes to claim", 1000, 2000);
SENDLAB_PARAMETER(FAULT, NONE, "What to get wrong", NONE);

SENDLAB_SHARED IMP last_imp;

static inline IMP sendlab_probe(Class cls, uintptr_t key)
{
    (void)cls;
    (void)key;
    return (int)FAULT == WRONG_IMP ? SENDLAB_LOAD(last_imp) : NULL;
}

static void remember(Class cls, uintptr_t key, IMP imp)
{
    (void)cls;
    (void)key;
    if ((int)FAULT == CRASH)
        __builtin_abort();
    SENDLAB_STORE(last_imp, imp);
}

SENDLAB_BACKEND(.reach = SENDLAB_OWN_CLASS, .summary = "misses on every send", .fill = remember,
                .static_bytes = BALLAST);
