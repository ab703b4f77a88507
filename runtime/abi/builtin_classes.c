/* Object, Protocol and NXConstantString, which compiled code expects the runtime to supply. They
 * are written as a compiler would emit them, so that the library builds with a C compiler. */
#include "runtime/abi/abi.h"
#include "runtime/base/sending.h"
#include "runtime/class/class.h"
#include "runtime/selector/selector.h"

struct constant_string {
    Class isa;
    const char *text;
    unsigned int length;
};

const char __objc_class_name_Object = 0;
const char __objc_class_name_Protocol = 0;
const char __objc_class_name_NXConstantString = 0;

static BOOL object_is_equal(id self, UNUSED SEL command, id other)
{
    return self == other;
}

static BOOL protocol_is_equal(id self, UNUSED SEL command, id other)
{
    return protocol_isEqual(self, other);
}

static const char *string_text(const struct constant_string *self)
{
    return self->text;
}

static unsigned int string_length(const struct constant_string *self)
{
    return self->length;
}

#define METHOD(name, types, function)                                                              \
    {                                                                                              \
        (uintptr_t)(name), types, AS_IMP(function)                                                 \
    }

static struct objc_method_list object_methods = {
    NULL, 2,
    .methods = {METHOD("class", "#16@0:8", object_getClass),
                METHOD("isEqual:", "C24@0:8@16", object_is_equal)}};
static struct objc_method_list protocol_methods = {
    NULL, 1, .methods = {METHOD("isEqual:", "C24@0:8@16", protocol_is_equal)}};
static struct objc_method_list string_methods = {
    NULL, 2,
    .methods = {METHOD("cString", "r*16@0:8", string_text),
                METHOD("length", "I16@0:8", string_length)}};

static struct objc_ivar_list object_ivars = {1, {{"isa", "#", 0}}};
static struct objc_ivar_list protocol_ivars = {
    4,
    {{"protocol_name", "*", offsetof(struct objc_protocol, name)},
     {"protocol_list", "^{objc_protocol_list=}", offsetof(struct objc_protocol, protocols)},
     {"instance_methods", "^{objc_method_description_list=}",
      offsetof(struct objc_protocol, instance_methods)},
     {"class_methods", "^{objc_method_description_list=}",
      offsetof(struct objc_protocol, class_methods)}}};
static struct objc_ivar_list string_ivars = {
    2,
    {{"c_string", "*", offsetof(struct constant_string, text)},
     {"len", "I", offsetof(struct constant_string, length)}}};

#define CLASS(class_name, instance, ivar_list, method_list)                                        \
    {                                                                                              \
        .isa = &(struct objc_class){.name = (class_name),                                          \
                                    .info = CLASS_IS_META,                                         \
                                    .instance_size = sizeof(struct objc_class)},                   \
        .name = (class_name), .info = CLASS_IS_CLASS, .instance_size = sizeof(instance),           \
        .ivars = &(ivar_list), .methods = &(method_list)                                           \
    }

static struct objc_class object_class =
    CLASS("Object", struct objc_object, object_ivars, object_methods);
struct objc_class protocol_class =
    CLASS("Protocol", struct objc_protocol, protocol_ivars, protocol_methods);
static struct objc_class string_class =
    CLASS("NXConstantString", struct constant_string, string_ivars, string_methods);

static void adopt(Class cls, Class superclass)
{
    for (int32_t index = 0; index < cls->methods->count; index++)
        selector_intern_builtin((const char *)cls->methods->methods[index].key);
    class_adopt(cls, superclass);
}

/* In a static link, a module's constructor can run before this one. */
__attribute__((constructor)) void builtin_classes_load(void)
{
    runtime_lock();
    if (!object_class.state) {
        adopt(&object_class, Nil);
        adopt(&protocol_class, &object_class);
        adopt(&string_class, &object_class);
    }
    runtime_unlock();
}
