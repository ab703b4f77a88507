/* The adapter for GNUstep's libobjc2, which leaves resolving to a Foundation. */
#include <sendlab/adapter.h>

#define SENDLAB_SENDS

SENDLAB_ADAPTER(.name = "libobjc2", .summary = "GNUstep's runtime: a shared tree of methods",
                .library = "libobjc.so", .mark = "objc_slot_lookup_super",
                .variable = "LIBOBJC2_PREFIX", .lacks_resolver = true);
