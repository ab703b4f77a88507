/* What the suite asks of the sanitizers, when it is built with one. */
#ifndef TESTS_RUNTIME_SANITIZERS_H
#define TESTS_RUNTIME_SANITIZERS_H

#include <stdbool.h>

/* From now on a memory error ends the process without the report, which is slow to make. */
void silence_sanitizer(void);
/* Call before unwinding by hand, as a compiler does before a throw. */
void abandon_stack_frames(void);

bool has_sanitizer(void);

#endif
