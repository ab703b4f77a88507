/* States its reach, yet retires its tables as if any probe might read them, so threads keep them.
 */
#define FLAW HOARD
#include "tests/broken/cache.h"
