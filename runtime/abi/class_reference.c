/* Finds the receiver of a class message.
 *
 * Compiled code passes the class's name before every such message. The name is a constant and a
 * compiled class never goes away, so the answer is remembered under the name's address, and a hit
 * reads no string. Only addresses in read-only memory of a file that stays loaded qualify. On
 * the inline path, the answer is kept in the site's own cell. */
#include "runtime/abi/abi.h"
#include "runtime/base/loaded_files.h"
#include "runtime/class/class.h"

enum { REFERENCE_BITS = 11, PROBE_LIMIT = 8 };

static struct sendlab_class_reference references[(1 << REFERENCE_BITS) + PROBE_LIMIT];

static Class remember(struct sendlab_class_reference *slot, const char *name, Class cls)
{
    /* The unknown-class handler's answer for another name may change. */
    if (!cls || SENDLAB_LOAD(slot->name) || !is_lasting_constant(name) ||
        class_has(cls, CLASS_MADE_AT_RUN_TIME) || objc_lookUpClass(name) != cls ||
        !runtime_try_lock())
        return cls;
    if (!slot->name) {
        SENDLAB_STORE(slot->cls, cls);
        SENDLAB_STORE(slot->name, name);
    }
    runtime_unlock();
    return cls;
}

__attribute__((noinline)) static Class find_slowly(const char *name, bool required)
{
    struct sendlab_class_reference *slot = &references[address_hash(name, REFERENCE_BITS)];
    const struct sendlab_class_reference *const last = slot + PROBE_LIMIT - 1;
    for (const char *known; (known = SENDLAB_LOAD(slot->name)); slot++) {
        if (known == name)
            return slot->cls;
        if (slot == last)
            break;
    }
    return remember(slot, name, required ? objc_getRequiredClass(name) : objc_getClass(name));
}

static inline Class find(const char *name, bool required)
{
    const struct sendlab_class_reference *slot = &references[address_hash(name, REFERENCE_BITS)];
    if (SENDLAB_LIKELY(SENDLAB_LOAD(slot->name) == name && name))
        return slot->cls;
    return find_slowly(name, required);
}

Class objc_get_class(const char *name)
{
    return find(name, true);
}

Class objc_get_meta_class(const char *name)
{
    return find(name, true)->isa;
}

Class objc_lookup_class(const char *name)
{
    return find(name, false);
}

Class sendlab_required_class(const char *name, struct sendlab_class_reference *cell)
{
    return remember(cell, name, objc_getRequiredClass(name));
}

Class sendlab_optional_class(const char *name, struct sendlab_class_reference *cell)
{
    return remember(cell, name, objc_getClass(name));
}
