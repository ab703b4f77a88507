/* Finds the receiver of a class message.
 *
 * Compiled code passes the class's name before every such message. The name is a constant and a
 * compiled class never goes away, so the answer is remembered under the name's address, and a hit
 * reads no string. Only addresses in read-only memory of a file that stays loaded qualify. */
#include "runtime/abi/abi.h"
#include "runtime/base/loaded_files.h"
#include "runtime/class/class.h"

enum { REFERENCE_BITS = 11, PROBE_LIMIT = 8 };

/* Written once, name last. */
struct reference {
    const char *name;
    Class cls;
};

static struct reference references[(1 << REFERENCE_BITS) + PROBE_LIMIT];

__attribute__((noinline)) static Class find_slowly(const char *name, bool required)
{
    struct reference *slot = &references[address_hash(name, REFERENCE_BITS)];
    const struct reference *const end = slot + PROBE_LIMIT;
    for (const char *known; slot < end && (known = SENDLAB_LOAD(slot->name)); slot++)
        if (known == name)
            return slot->cls;

    Class cls = required ? objc_getRequiredClass(name) : objc_getClass(name);
    /* The unknown-class handler's answer for another name may change. */
    if (!cls || slot == end || !is_lasting_constant(name) ||
        class_has(cls, CLASS_MADE_AT_RUN_TIME) || objc_lookUpClass(name) != cls ||
        !runtime_try_lock())
        return cls;
    if (!slot->name) {
        slot->cls = cls;
        SENDLAB_STORE(slot->name, name);
    }
    runtime_unlock();
    return cls;
}

static inline Class find(const char *name, bool required)
{
    const struct reference *slot = &references[address_hash(name, REFERENCE_BITS)];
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
