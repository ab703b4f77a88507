/* The adapter for GNUstep's libobjc2, which leaves resolving and forwarding to a Foundation. */
#include "bench/module.h"
#include "bench/objc_api.h"

const struct adapter adapter = {.landmark = (void (*)(void))objc_msgSend};
