/* Call sites as a compiler emits them, by number, for a back end that patches code to find. */
#ifndef TESTS_RUNTIME_COMPILED_SITES_H
#define TESTS_RUNTIME_COMPILED_SITES_H

#include "tests/runtime/harness/sending.h"

#include <stdbool.h>

/* On the `lookup` path or the `send` path. */
intptr_t deliver_at_compiled_site(struct message message);

/* Whether this library should patch each of them as soon as it is used, on the path under test. */
bool patches_at_once(void);
uint64_t sites_patched(void);

#endif
