/* Carries out operations through the runtime's API, with hooks that note who received them. */
#include "tests/runtime/differential/subject.h"

#include "tests/runtime/harness/fixtures.h"
#include "tests/runtime/harness/sites.h"

#include <sendlab/category.h>
#include <sendlab/forwarding.h>
#include <sendlab/inspect.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static Class classes[CLASS_LIMIT];
static SEL selectors[HOOK_END][RECORDS_PER_SELECTOR];
/* The one instance takes on whichever class a send needs. */
static id instance;
/* Has every selector. */
static id understudy;

static bool has_fate(SEL selector, enum fate fate)
{
    return strtol(sel_getName(selector) + 1, NULL, 10) % FATE_COUNT == fate;
}

static void note_hook(const char *hook, void *self)
{
    if (!class_isMetaClass(object_getClass(self)))
        note("%s(-%s)", hook, object_getClassName(self));
    else
        note("%s(%s%s)", hook, class_isMetaClass(self) ? "metaclass " : "+", class_getName(self));
}

static void initialize(Class self, SEL hook)
{
    (void)hook;
    note_hook("initialize", self);
}

static BOOL resolve(Class self, SEL hook, SEL missing)
{
    const bool class_method = sel_isEqual(hook, selectors[HOOK_RESOLVE_CLASS][0]);
    note_hook(class_method ? "resolveClass" : "resolveInstance", self);
    return has_fate(missing, FATE_RESOLVED) &&
           class_addMethod(class_method ? meta(self) : self, missing, body(RESULT_RESOLVED),
                           BODY_TYPES);
}

static id choose_target(id self, SEL hook, SEL missing)
{
    (void)hook;
    note_hook("target", self);
    return has_fate(missing, FATE_REDIRECTED) ? understudy : nil;
}

static id find_signature(id self, SEL hook, SEL missing)
{
    (void)hook;
    note_hook("signature", self);
    return has_fate(missing, FATE_INVOKED) ? sendlab_signature_with_types(BODY_TYPES, NULL) : nil;
}

static void forward_invocation(id self, SEL hook, id invocation)
{
    (void)hook;
    note_hook("invocation", self);
    sendlab_invocation_set_result(invocation, &(intptr_t){RESULT_INVOKED}, sizeof(intptr_t));
}

static void refuse(id self, SEL hook, SEL missing)
{
    (void)hook, (void)missing;
    note_hook("unrecognized", self);
}

static void handle_unrecognized(id receiver, SEL selector)
{
    (void)receiver, (void)selector;
    note("handler");
}

/* In the order of enum hook. */
static const struct {
    const char *name;
    any_function function;
} hooks[] = {
    {"initialize", (any_function)initialize},
    {"resolveInstanceMethod:", (any_function)resolve},
    {"resolveClassMethod:", (any_function)resolve},
    {"forwardingTargetForSelector:", (any_function)choose_target},
    {"methodSignatureForSelector:", (any_function)find_signature},
    {"doesNotRecognizeSelector:", (any_function)refuse},
};

void subject_start(void)
{
    Class versatile = new_class(Nil, "Understudy");
    for (uint32_t number = 0; number < SELECTOR_LIMIT; number++) {
        SEL *records = selectors[number];
        records[0] = numbered_selector(number);
        records[1] = sel_registerTypedName(sel_getName(records[0]), BODY_TYPES);
        records[2] = sel_registerTypedName(sel_getName(records[0]), "Q@:");
        class_addMethod(versatile, records[0], body(RESULT_REDIRECTED), BODY_TYPES);
    }
    for (size_t i = 0; i < COUNT(hooks); i++)
        selectors[HOOK_INITIALIZE + i][0] = sel_registerName(hooks[i].name);
    understudy = new_instance(versatile);
    instance = new_instance(versatile);
    sendlab_set_unrecognized_handler(handle_unrecognized);
}

const char *subject_selector_name(int16_t selector)
{
    return sel_getName(selectors[selector][0]);
}

static Class class_of(struct side side)
{
    return side.is_meta ? meta(classes[side.cls]) : classes[side.cls];
}

static const char *name_of(int16_t cls)
{
    static char name[16];
    snprintf(name, sizeof name, "C%d", cls);
    return name;
}

static bool add_hook(Class cls, int16_t hook)
{
    if (hook == HOOK_SIGNATURE)
        class_addMethod(cls, sel_registerName("forwardInvocation:"), AS_IMP(forward_invocation),
                        NULL);
    return class_addMethod(cls, selectors[hook][0], (IMP)hooks[hook - HOOK_INITIALIZE].function,
                           NULL);
}

static void attach_category(Class cls, const struct operation *operation)
{
    struct sendlab_method methods[SELECTOR_LIMIT];
    for (int i = 0; i < operation->count; i++)
        methods[i] = (struct sendlab_method){selectors[operation->selector + i][operation->record],
                                             body(operation->body + i), BODY_TYPES};
    sendlab_attach_category(cls, methods, (size_t)operation->count);
}

static intptr_t send(const struct operation *operation, SEL selector)
{
    Class cls = classes[operation->at.cls];
    object_setClass(instance, cls);
    struct message message = message_to(operation->at.is_meta ? (id)cls : instance, selector);
    message.site = operation->site;
    if (operation->action == SEND_SUPER) {
        message.to.super_class = class_of(operation->at);
        for (int level = 0; level <= operation->count; level++)
            message.to.super_class = class_getSuperclass(message.to.super_class);
    }
    last_self = nil;
    const intptr_t result = deliver(message);
    if (last_self && last_self != understudy &&
        (last_self != message.to.self || last_selector != selector))
        note("wrong-self-or-_cmd");
    return result;
}

intptr_t subject_apply(const struct operation *operation)
{
    const int16_t number = operation->at.cls;
    if (operation->action == RECLAIM) {
        /* Another thread's operations overtake a probe of the first's. */
        (gettid() == getpid() ? sendlab_quiesce : sendlab_reclaim)();
        return 0;
    }
    if (operation->action == CREATE) {
        classes[number] = new_class(classes[operation->other.cls], name_of(number));
        return 0;
    }

    Class cls = class_of(operation->at);
    SEL selector = selectors[operation->selector][operation->record];
    const IMP imp = body(operation->body);
    switch (operation->action) {
    case DISPOSE:
        objc_disposeClassPair(classes[number]);
        classes[number] = objc_lookUpClass(name_of(number));
        return classes[number] == Nil;
    case MOVE:
        return class_setSuperclass(classes[number], classes[operation->other.cls]) != Nil;
    case ADD:
        return operation->selector >= HOOK_INITIALIZE
                   ? add_hook(cls, operation->selector)
                   : class_addMethod(cls, selector, imp, BODY_TYPES);
    case REPLACE:
        return number_of_body(class_replaceMethod(cls, selector, imp, BODY_TYPES));
    case CATEGORY:
        attach_category(cls, operation);
        return 0;
    case SET_IMPLEMENTATION:
        return number_of_body(
            method_setImplementation(class_getInstanceMethod(cls, selector), imp));
    case EXCHANGE:
        method_exchangeImplementations(
            class_getInstanceMethod(cls, selector),
            class_getInstanceMethod(class_of(operation->other),
                                    selectors[operation->other_selector][0]));
        return 0;
    case RESPONDS:
        return class_respondsToSelector(cls, selector);
    default:
        return send(operation, selector);
    }
}

IMP subject_probe(const struct operation *operation, void (*before_load)(void))
{
    return probe_step_by_step(operation->site, class_of(operation->at),
                              selectors[operation->selector][operation->record], before_load);
}
