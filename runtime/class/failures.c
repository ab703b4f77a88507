/* A failure maps a key to the class. The map's readers are not counted, so its old tables last as
 * long as the class. While none may be discarded, a mended failure therefore keeps its slot, and
 * the map is rebuilt only to grow. */
#include "runtime/class/failures.h"

#include "runtime/class/lookup_log.h"
#include "runtime/selector/selector.h"

#include <string.h>

uintptr_t constructor_key;
uintptr_t destructor_key;
static char mended;

/* Registering the two names ourselves would use up keys that the program might not have. */
static void recognize(uintptr_t key)
{
    const char *const name = selector_name(key);
    if (strcmp(name, ".cxx_construct") == 0)
        SENDLAB_STORE(constructor_key, key);
    if (strcmp(name, ".cxx_destruct") == 0)
        SENDLAB_STORE(destructor_key, key);
}

void failure_record(Class cls, uintptr_t key)
{
    if (class_is_closed(cls))
        return;
    class_mark_in_use(cls);
    garbage_add(&cls->state->garbage, map_set(&cls->failures, key, cls, DISPATCH_DATA));
    recognize(key);
    class_set(cls, failure_flag(key));
    LOOKUP_LOG(cls, key, "failure recorded");
}

static void forget(Class cls, uintptr_t key)
{
    class_clear(cls, failure_flag(key));
    map_replace(cls->failures, key, sendlab_may_discard() ? NULL : &mended);
}

/* A failure stays on record until the method exists. */
void failures_mend(Class cls, uintptr_t key)
{
    if (!cls->failures)
        return;
    if (key != SENDLAB_ALL_KEYS) {
        forget(cls, key);
        return;
    }
    MAP_FOR_EACH (slot, cls->failures)
        if (slot->value == cls && sendlab_find_method(cls, slot->key))
            forget(cls, slot->key);
}

void failures_forget(Class cls)
{
    if (sendlab_may_discard())
        failures_discard(cls);
    MAP_FOR_EACH (slot, cls->failures)
        forget(cls, slot->key);
}

void failures_discard(Class cls)
{
    class_clear(cls, CLASS_LACKS_CONSTRUCTOR | CLASS_LACKS_DESTRUCTOR);
    garbage_add(&cls->state->garbage, cls->failures);
    SENDLAB_STORE(cls->failures, NULL);
}
