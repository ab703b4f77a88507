/* In the counted build, why each miss happened. All of this needs the lock. */
#ifndef RUNTIME_DISPATCH_COUNTS_H
#define RUNTIME_DISPATCH_COUNTS_H

#include "runtime/base/shared.h"

#include <sendlab/backend.h>

/* Classifies the miss that is about to be filled. */
void counts_note_fill(void *cell, Class cls, SEL selector);

/* Call before and after an invalidation, to learn which of the class's entries it dropped. */
void counts_before_invalidation(Class cls);
void counts_after_invalidation(Class cls);

void counts_forget_class(Class cls);

#endif
