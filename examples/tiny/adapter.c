/* The adapter for tiny. <sendlab/adapter.h> has the rules.
 *
 *     make -C examples/tiny
 *     sendlab run --backends hash,tiny=examples/tiny/libtiny.so+examples/tiny/adapter.c --out DIR
 */

/* These take and give what sendlab's do, so they need only their own names. */
#define objc_msg_lookup tiny_lookup
#define objc_msg_lookup_super tiny_lookup_super
#define sel_registerName tiny_intern
#define class_createInstance tiny_new
#define class_respondsToSelector tiny_understands

#include <sendlab/adapter.h>

/* These differ in their arguments. */
Class tiny_subclass(Class parent);
bool tiny_define(Class cls, SEL name, IMP function);
IMP tiny_redefine(Class cls, SEL name, IMP function);

#define objc_allocateClassPair(parent, name, extra_bytes) ((void)(name), tiny_subclass(parent))
#define objc_registerClassPair(cls) ((void)(cls))
#define class_addMethod(cls, name, function, types) tiny_define(cls, name, function)
#define class_replaceMethod(cls, name, function, types) tiny_redefine(cls, name, function)

SENDLAB_ADAPTER(.summary = "tiny: a direct-mapped cache in each class", .lacks_resolver = true);
