/* The table of signatures, and the questions that one answers.
 *
 * A hook asks for a signature on every forwarded send, so finding one takes no lock: a bucket is
 * a list that only ever gains a new head, and nothing is freed. */
#include "runtime/forward/signature.h"

#include "runtime/base/fatal.h"
#include "runtime/base/map.h"
#include "runtime/forward/builtin.h"

#include <sendlab/forwarding.h>
#include <string.h>

enum { BUCKET_BITS = 12 };

static struct signature *buckets[1 << BUCKET_BITS];

static struct signature *find_from(struct signature *signature, const char *types)
{
    while (signature && strcmp(signature->types, types) != 0)
        signature = signature->next;
    return signature;
}

static struct signature *intern(const char *types, const char **problem)
{
    struct signature **const bucket = &buckets[name_key(types) >> (64 - BUCKET_BITS)];
    struct signature *head = __atomic_load_n(bucket, __ATOMIC_ACQUIRE);
    struct signature *known = find_from(head, types);
    if (known)
        return known;

    struct signature *const fresh = signature_build(types, problem);
    if (!fresh)
        return NULL;
    fresh->isa = builtin_class(BUILTIN_SIGNATURE);
    do {
        fresh->next = head;
        if (__atomic_compare_exchange_n(bucket, &head, fresh, false, __ATOMIC_ACQ_REL,
                                        __ATOMIC_ACQUIRE))
            return fresh;
        known = find_from(head, types);
    } while (!known);
    signature_destroy(fresh);
    return known;
}

id sendlab_signature_with_types(const char *types, const char **problem)
{
    const char *reason = NULL;
    struct signature *const signature = intern(types ? types : "", &reason);
    if (problem)
        *problem = reason;
    return (id)signature;
}

struct signature *signature_from(id object)
{
    builtin_require(object, BUILTIN_SIGNATURE);
    return (struct signature *)object;
}

const char *sendlab_signature_types(id signature)
{
    return signature_from(signature)->types;
}

size_t sendlab_signature_argument_count(id signature)
{
    return signature_from(signature)->argument_count;
}

const char *sendlab_signature_argument_type(id signature, size_t index)
{
    const struct frame_slot *const slot = signature_argument(signature_from(signature), index);
    return slot ? slot->type : NULL;
}

size_t sendlab_signature_argument_size(id signature, size_t index)
{
    const struct frame_slot *const slot = signature_argument(signature_from(signature), index);
    return slot ? slot->size : 0;
}

const char *sendlab_signature_result_type(id signature)
{
    return signature_from(signature)->result.type;
}

size_t sendlab_signature_result_size(id signature)
{
    return signature_from(signature)->result.size;
}

id signature_or_die(const char *types)
{
    const char *problem;
    id signature = sendlab_signature_with_types(types, &problem);
    if (!signature)
        runtime_fatal("no signature for the types \"%.200s\": %s", types ? types : "", problem);
    return signature;
}
