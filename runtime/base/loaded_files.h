/* The executable, and the libraries that the runtime keeps loaded. See also sendlab_keep_loaded. */
#pragma once

#include <stdbool.h>

/* Needs no lock. Whether the address is in a part of such a file that is never written. */
bool is_lasting_constant(const void *address);
