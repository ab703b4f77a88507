/* What for...in calls when its collection changes under it. */
#include "runtime/base/fatal.h"

#include <objc/metadata.h>
#include <sendlab/backend.h>

static void (*mutation_handler)(id collection);

void objc_setEnumerationMutationHandler(void (*handler)(id collection))
{
    SENDLAB_STORE(mutation_handler, handler);
}

void objc_enumerationMutation(id collection)
{
    void (*const handler)(id) = SENDLAB_LOAD(mutation_handler);
    if (handler)
        handler(collection);
    runtime_fatal("sendlab: the collection %p was changed while being enumerated",
                  (void *)collection);
}
