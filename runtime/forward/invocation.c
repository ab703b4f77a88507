/* Reading, changing and sending an invocation. */
#include "runtime/forward/signature.h"

#include "runtime/base/fatal.h"
#include "runtime/forward/builtin.h"
#include "runtime/forward/last_stages.h"

#include <alloca.h>
#include <objc/message.h>
#include <sendlab/forwarding.h>
#include <stdlib.h>
#include <string.h>

enum { TARGET_INDEX, SELECTOR_INDEX };

static struct invocation *invocation_from(id object)
{
    builtin_require(object, BUILTIN_INVOCATION);
    return (struct invocation *)object;
}

struct invocation *invocation_place(void *memory, struct signature *signature)
{
    struct invocation *const invocation = memset(memory, 0, invocation_size(signature));
    invocation->isa = builtin_class(BUILTIN_INVOCATION);
    invocation->signature = signature;
    return invocation;
}

static struct invocation *allocate(struct signature *signature)
{
    struct invocation *const invocation =
        invocation_place(checked_calloc(1, invocation_size(signature)), signature);
    invocation->on_heap = true;
    return invocation;
}

id sendlab_invocation_create(id signature)
{
    return (id)allocate(signature_from(signature));
}

id sendlab_invocation_copy(id invocation)
{
    const struct invocation *const original = invocation_from(invocation);
    struct invocation *const copy = allocate(original->signature);
    memcpy(copy->frame, original->frame, original->signature->frame_size);
    return (id)copy;
}

void sendlab_invocation_dispose(id invocation)
{
    if (invocation && !invocation_from(invocation)->on_heap)
        runtime_fatal("the invocation given to forwardInvocation: is the runtime's to dispose of");
    free(invocation);
}

id sendlab_invocation_signature(id invocation)
{
    return (id)invocation_from(invocation)->signature;
}

/* These two return NULL unless there is such a value, of exactly that size. */
static void *argument_place(id object, size_t index, size_t size)
{
    struct invocation *const invocation = invocation_from(object);
    const struct frame_slot *const slot = signature_argument(invocation->signature, index);
    return slot && slot->size == size ? invocation->frame + slot->offset : NULL;
}

static void *result_place(id object, size_t size)
{
    struct invocation *const invocation = invocation_from(object);
    const struct frame_slot *const slot = &invocation->signature->result;
    return size && slot->size == size ? invocation->frame + slot->offset : NULL;
}

static bool copy_value(void *to, const void *from, size_t size)
{
    if (!to || !from)
        return false;
    memcpy(to, from, size);
    return true;
}

bool sendlab_invocation_get_argument(id invocation, size_t index, void *value, size_t size)
{
    return copy_value(value, argument_place(invocation, index, size), size);
}

bool sendlab_invocation_set_argument(id invocation, size_t index, const void *value, size_t size)
{
    return copy_value(argument_place(invocation, index, size), value, size);
}

bool sendlab_invocation_get_result(id invocation, void *value, size_t size)
{
    return copy_value(value, result_place(invocation, size), size);
}

bool sendlab_invocation_set_result(id invocation, const void *value, size_t size)
{
    return copy_value(result_place(invocation, size), value, size);
}

id sendlab_invocation_target(id invocation)
{
    id target = nil;
    sendlab_invocation_get_argument(invocation, TARGET_INDEX, &target, sizeof(id));
    return target;
}

void sendlab_invocation_set_target(id invocation, id target)
{
    sendlab_invocation_set_argument(invocation, TARGET_INDEX, &target, sizeof(id));
}

SEL sendlab_invocation_selector(id invocation)
{
    SEL selector = NULL;
    sendlab_invocation_get_argument(invocation, SELECTOR_INDEX, &selector, sizeof(SEL));
    return selector;
}

void sendlab_invocation_set_selector(id invocation, SEL selector)
{
    sendlab_invocation_set_argument(invocation, SELECTOR_INDEX, &selector, sizeof(SEL));
}

static IMP method_to_invoke(const struct signature *signature, id target, SEL selector)
{
    if (!selector)
        runtime_fatal("an invocation with the types \"%.200s\" has no selector", signature->types);
    return objc_msg_lookup(target, selector);
}

void sendlab_invocation_invoke(id object)
{
    struct invocation *const invocation = invocation_from(object);
    struct signature *const signature = invocation->signature;
    const struct frame_slot *const result = &signature->result;

    /* A method may write over its arguments, or use this invocation, so it is given a copy. */
    unsigned char *const frame = alloca(signature->frame_size);
    memcpy(frame, invocation->frame, signature->frame_size);
    memset(frame + result->offset, 0, result->size);

    id target = sendlab_invocation_target(object);
    if (target) {
        void *values[signature->interface.nargs];
        for (unsigned int index = 0; index < signature->interface.nargs; index++)
            values[index] = frame + signature->pieces[index].offset;
        const IMP imp = method_to_invoke(signature, target, sendlab_invocation_selector(object));
        ffi_call(&signature->interface, FFI_FN(imp), frame + result->offset, values);
    }
    memcpy(invocation->frame + result->offset, frame + result->offset, result->size);
}

void sendlab_invocation_invoke_with_target(id invocation, id target)
{
    sendlab_invocation_set_target(invocation, target);
    sendlab_invocation_invoke(invocation);
}
