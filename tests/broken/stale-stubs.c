/* `patch`, except that no change reaches its stubs. The tests must notice. */
#include <sendlab/patching.h>

#define sendlab_sites_invalidate(cls, key) ((void)0)
#include "impls/patch.c" // NOLINT(bugprone-suspicious-include): a back end is one C file.
