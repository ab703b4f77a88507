/* The two hooks that GCC's runtime tries when there is no Foundation. */
#ifndef RUNTIME_FORWARD_GCC_HOOKS_H
#define RUNTIME_FORWARD_GCC_HOOKS_H

#include "runtime/forward.h"

#include <stdbool.h>

/* An IMP that hands its message to -forward::, or NULL if the receiver lacks that. */
IMP gcc_hook_relay(id receiver, enum result_convention entry);

/* Sends -doesNotRecognize:. False if the receiver lacks it. */
bool gcc_hook_complain(id receiver, SEL selector);

#endif
