/* Where each kind of send goes when its probe misses or its receiver is nil. */
#ifndef RUNTIME_DISPATCH_MISS_H
#define RUNTIME_DISPATCH_MISS_H

#include "runtime/forward/forward.h"

#include <objc/message.h>
#include <sendlab/backend.h>

IMP lookup_miss(id receiver, SEL selector);
IMP lookup_super_miss(const struct objc_super *super, SEL selector);

/* For a messenger that has saved the arguments; `*receiver` is the saved one, and may be replaced.
 */
IMP messenger_miss(id *receiver, SEL selector, Class cls, enum result_convention entry);

#endif
