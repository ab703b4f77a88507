/* SendlabObject's methods. Classes inherit the instance methods, so most serve both sides. */
#include "runtime/class/class.h"
#include "runtime/forward/builtin.h"
#include "runtime/forward/last_stages.h"
#include "runtime/forward/signature.h"
#include "runtime/selector/selector.h"

#include <sendlab/forwarding.h>

static void do_nothing(UNUSED id self, UNUSED SEL command) {}

static id answer_self(id self, UNUSED SEL command)
{
    return self;
}

static id allocate(Class self, UNUSED SEL command)
{
    return class_createInstance(self, 0);
}

static id allocate_and_init(id self, UNUSED SEL command)
{
    return send_plain(send_plain(self, SELECTOR("alloc")), SELECTOR("init"));
}

static Class superclass_of_instance(id self, UNUSED SEL command)
{
    return class_getSuperclass(object_getClass(self));
}

static BOOL is_kind_of_class(id self, UNUSED SEL command, Class wanted)
{
    return object_is_kind_of(self, wanted);
}

static BOOL is_member_of_class(id self, UNUSED SEL command, Class wanted)
{
    return object_getClass(self) == wanted;
}

static BOOL instances_respond(Class self, UNUSED SEL command, SEL selector)
{
    return class_respondsToSelector(self, selector);
}

static BOOL responds(id self, UNUSED SEL command, SEL selector)
{
    return class_respondsToSelector(object_getClass(self), selector);
}

static BOOL resolve_nothing(UNUSED Class self, UNUSED SEL command, UNUSED SEL selector)
{
    return NO;
}

static id offer_no_target(UNUSED id self, UNUSED SEL command, UNUSED SEL selector)
{
    return nil;
}

/* class_getInstanceMethod runs the resolver again: the second R of a forwarding trace. */
static id signature_for_instances(Class self, UNUSED SEL command, SEL selector)
{
    const char *const types = method_getTypeEncoding(class_getInstanceMethod(self, selector));
    return types && *types ? signature_or_die(types) : nil;
}

static id signature_for(id self, SEL command, SEL selector)
{
    return signature_for_instances(object_getClass(self), command, selector);
}

static void refuse_invocation(id self, UNUSED SEL command, id invocation)
{
    forward_give_up(self, sendlab_invocation_selector(invocation));
}

static void refuse_selector(id self, UNUSED SEL command, SEL selector)
{
    report_unrecognized(self, selector);
}

/* The encodings are the ones that compilers give the declarations in <sendlab/forwarding.h>. */
void add_root_methods(Class cls)
{
    ADD_METHOD(cls, "+initialize", "v16@0:8", do_nothing);
    ADD_METHOD(cls, "+alloc", "@16@0:8", allocate);
    ADD_METHOD(cls, "+new", "@16@0:8", allocate_and_init);
    ADD_METHOD(cls, "-init", "@16@0:8", answer_self);
    ADD_METHOD(cls, "-dealloc", "v16@0:8", object_dispose);
    ADD_METHOD(cls, "+dealloc", "v16@0:8", do_nothing);
    ADD_METHOD(cls, "-self", "@16@0:8", answer_self);

    ADD_METHOD(cls, "-class", "#16@0:8", object_getClass);
    ADD_METHOD(cls, "+class", "#16@0:8", answer_self);
    ADD_METHOD(cls, "-superclass", "#16@0:8", superclass_of_instance);
    ADD_METHOD(cls, "+superclass", "#16@0:8", class_getSuperclass);
    ADD_METHOD(cls, "-isKindOfClass:", "C24@0:8#16", is_kind_of_class);
    ADD_METHOD(cls, "-isMemberOfClass:", "C24@0:8#16", is_member_of_class);
    ADD_METHOD(cls, "-respondsToSelector:", "C24@0:8:16", responds);
    ADD_METHOD(cls, "+instancesRespondToSelector:", "C24@0:8:16", instances_respond);

    ADD_METHOD(cls, "+resolveInstanceMethod:", "C24@0:8:16", resolve_nothing);
    ADD_METHOD(cls, "+resolveClassMethod:", "C24@0:8:16", resolve_nothing);
    ADD_METHOD(cls, "-forwardingTargetForSelector:", "@24@0:8:16", offer_no_target);
    ADD_METHOD(cls, "-methodSignatureForSelector:", "@24@0:8:16", signature_for);
    ADD_METHOD(cls, "+instanceMethodSignatureForSelector:", "@24@0:8:16", signature_for_instances);
    ADD_METHOD(cls, "-forwardInvocation:", "v24@0:8@16", refuse_invocation);
    ADD_METHOD(cls, "-doesNotRecognizeSelector:", "v24@0:8:16", refuse_selector);
}
