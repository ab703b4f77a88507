/* Keys are moved through the runtime's API, so a back end needs to know nothing of it. */
#include "bench/replay/placement.h"

#include "bench/replay/recorded.h"

#include <sendlab/replay.h>

#pragma weak sendlab_renew_class

enum { MOST_PADDING_UNITS = 16, PADDING_UNIT = 16, MOST_SKIPPED_VERSIONS = 256 };

uint32_t *placement_order(uint32_t placement, uint32_t count)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(placement);
    uint32_t *order = g_new0(uint32_t, count);
    for (uint32_t index = 0; index < count; index++) {
        const uint32_t other =
            placement ? (uint32_t)g_rand_int_range(random, 0, (gint32)index + 1) : index;
        order[index] = order[other];
        order[other] = index;
    }
    return order;
}

size_t placement_padding(uint32_t placement, uint32_t cls)
{
    if (!placement)
        return 0;
    g_autoptr(GRand) random = g_rand_new_with_seed_array((const guint32[]){placement, cls}, 2);
    return PADDING_UNIT * (size_t)g_rand_int_range(random, 0, MOST_PADDING_UNITS);
}

void placement_skip_versions(uint32_t placement)
{
    if (!placement || !subject_is_back_end())
        return;
    Class passer_by = objc_allocateClassPair(Nil, "passer-by", 0);
    objc_registerClassPair(passer_by);
    SEL selector = sel_registerName("passing");
    class_addMethod(passer_by, selector, body_imp(0), BODY_TYPES);
    g_autoptr(GRand) random = g_rand_new_with_seed(placement);
    for (gint32 left = g_rand_int_range(random, 1, MOST_SKIPPED_VERSIONS); left > 0; left--) {
        class_getMethodImplementation(passer_by, selector);
        sendlab_renew_class(passer_by);
    }
}
