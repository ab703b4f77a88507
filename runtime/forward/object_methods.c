/* The methods of SendlabSignature and SendlabInvocation: the C API under Foundation's selectors. */
#include "runtime/base/fatal.h"
#include "runtime/forward/builtin.h"
#include "runtime/forward/signature.h"

#include <sendlab/forwarding.h>

static id refuse_alloc(Class self, UNUSED SEL command)
{
    runtime_fatal("a %s is made from its types, not by +alloc", class_getName(self));
}

static id signature_with_types(UNUSED Class self, UNUSED SEL command, const char *types)
{
    return signature_or_die(types);
}

static void last_for_ever(UNUSED id self, UNUSED SEL command) {}

static const char *argument_type(id self, UNUSED SEL command, size_t index)
{
    return sendlab_signature_argument_type(self, index);
}

void add_signature_methods(Class cls)
{
    ADD_METHOD(cls, "+alloc", "@16@0:8", refuse_alloc);
    ADD_METHOD(cls, "+signatureWithObjCTypes:", "@24@0:8r*16", signature_with_types);
    ADD_METHOD(cls, "-dealloc", "v16@0:8", last_for_ever);
    ADD_METHOD(cls, "-numberOfArguments", "Q16@0:8", sendlab_signature_argument_count);
    ADD_METHOD(cls, "-getArgumentTypeAtIndex:", "r*24@0:8Q16", argument_type);
    ADD_METHOD(cls, "-methodReturnType", "r*16@0:8", sendlab_signature_result_type);
    ADD_METHOD(cls, "-methodReturnLength", "Q16@0:8", sendlab_signature_result_size);
}

static id invocation_with_signature(UNUSED Class self, UNUSED SEL command, id signature)
{
    return sendlab_invocation_create(signature);
}

static void set_target(id self, UNUSED SEL command, id target)
{
    sendlab_invocation_set_target(self, target);
}

static void set_selector(id self, UNUSED SEL command, SEL selector)
{
    sendlab_invocation_set_selector(self, selector);
}

static size_t argument_size(id invocation, size_t index)
{
    id signature = sendlab_invocation_signature(invocation);
    if (index >= sendlab_signature_argument_count(signature))
        runtime_fatal("an invocation with the types \"%.200s\" has no argument %zu",
                      sendlab_signature_types(signature), index);
    return sendlab_signature_argument_size(signature, index);
}

static void get_argument(id self, UNUSED SEL command, void *value, size_t index)
{
    sendlab_invocation_get_argument(self, index, value, argument_size(self, index));
}

static void set_argument(id self, UNUSED SEL command, const void *value, size_t index)
{
    sendlab_invocation_set_argument(self, index, value, argument_size(self, index));
}

static size_t result_size(id invocation)
{
    return sendlab_signature_result_size(sendlab_invocation_signature(invocation));
}

static void get_result(id self, UNUSED SEL command, void *value)
{
    sendlab_invocation_get_result(self, value, result_size(self));
}

static void set_result(id self, UNUSED SEL command, const void *value)
{
    sendlab_invocation_set_result(self, value, result_size(self));
}

static void invoke_with_target(id self, UNUSED SEL command, id target)
{
    sendlab_invocation_invoke_with_target(self, target);
}

void add_invocation_methods(Class cls)
{
    ADD_METHOD(cls, "+alloc", "@16@0:8", refuse_alloc);
    ADD_METHOD(cls, "+invocationWithMethodSignature:", "@24@0:8@16", invocation_with_signature);
    ADD_METHOD(cls, "-copy", "@16@0:8", sendlab_invocation_copy);
    ADD_METHOD(cls, "-dealloc", "v16@0:8", sendlab_invocation_dispose);
    ADD_METHOD(cls, "-methodSignature", "@16@0:8", sendlab_invocation_signature);
    ADD_METHOD(cls, "-target", "@16@0:8", sendlab_invocation_target);
    ADD_METHOD(cls, "-setTarget:", "v24@0:8@16", set_target);
    ADD_METHOD(cls, "-selector", ":16@0:8", sendlab_invocation_selector);
    ADD_METHOD(cls, "-setSelector:", "v24@0:8:16", set_selector);
    ADD_METHOD(cls, "-getArgument:atIndex:", "v32@0:8^v16Q24", get_argument);
    ADD_METHOD(cls, "-setArgument:atIndex:", "v32@0:8^rv16Q24", set_argument);
    ADD_METHOD(cls, "-getReturnValue:", "v24@0:8^v16", get_result);
    ADD_METHOD(cls, "-setReturnValue:", "v24@0:8^rv16", set_result);
    ADD_METHOD(cls, "-invoke", "v16@0:8", sendlab_invocation_invoke);
    ADD_METHOD(cls, "-invokeWithTarget:", "v24@0:8@16", invoke_with_target);
}
