/* The hook that GCC's runtime tries first when there is no Foundation. */
#ifndef RUNTIME_FORWARD_GCC_FORWARD_H
#define RUNTIME_FORWARD_GCC_FORWARD_H

#include "runtime/forward/forward.h"

/* An IMP that hands its message to -forward::, or NULL if the receiver lacks that. */
IMP gcc_forward_relay(id receiver, enum result_convention entry);

#endif
