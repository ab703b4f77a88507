/* The adapter for GNUstep's libobjc2, which leaves resolving and forwarding to a Foundation. */
#include "bench/peers/objc_api.h"
#include "bench/workloads/module.h"

const struct adapter adapter = {.landmark = (void (*)(void))objc_msgSend};
