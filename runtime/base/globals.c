/* Storage for globals.h and shared.h. */
#include "runtime/base/globals.h"

/* On a cache line of its own, since every miss writes to it. */
_Alignas(64) struct lock runtime_mutex;
struct lock loading_mutex;
struct sendlab_counts runtime_counts;
enum sendlab_reach backend_reach;
