/* GCC's ABI: the records that compilers emit, beyond those that dispatch reads, and what the files
 * of this folder ask of each other. */
#pragma once

#include <objc/metadata.h>
#include <sendlab/layout.h>
#include <unwind.h>

struct objc_ivar {
    const char *name;
    const char *type;
    int32_t offset;
};

struct objc_ivar_list {
    int32_t count;
    struct objc_ivar ivars[];
};

/* A compiler puts a string in each `name`, and the loader replaces it with a selector. */
struct description_list {
    int32_t count;
    struct objc_method_description methods[];
};

struct objc_protocol {
    Class isa; /* A version number until it is loaded. */
    const char *name;
    struct objc_protocol_list *protocols;
    struct description_list *instance_methods;
    struct description_list *class_methods;
};

struct objc_protocol_list {
    struct objc_protocol_list *next;
    size_t count;
    struct objc_protocol *protocols[];
};

struct objc_category {
    const char *name;
    const char *class_name;
    struct objc_method_list *instance_methods;
    struct objc_method_list *class_methods;
    struct objc_protocol_list *protocols;
};

/* Constant strings or protocols, which get their isa once their class has loaded. */
struct static_instances {
    const char *class_name;
    id instances[]; /* Ends with nil. */
};

struct module_symbols {
    uint64_t selector_count;         /* gcc leaves it 0. */
    struct objc_selector *selectors; /* Names in place of keys; ends with 0. May be NULL. */
    uint16_t class_count;
    uint16_t category_count;
    /* The classes, the categories, then NULL or a NULL-ended array of struct static_instances *. */
    void *definitions[];
};

enum { MODULE_VERSION = 8 };

/* One for each compiled source file. */
struct objc_module {
    uint64_t version;
    uint64_t size;
    const char *name;
    struct module_symbols *symbols;
};

/* Loads Object, Protocol and NXConstantString unless they are loaded. Not with the lock held. */
void builtin_classes_load(void);
extern struct objc_class protocol_class;

/* With the lock held. Makes compiled protocols, and those that they adopt, into objects. */
void protocol_adopt(struct objc_protocol *protocol);
void protocol_list_adopt(const struct objc_protocol_list *list);

/* With the lock held. Puts the protocol ahead of the class's others. */
void protocol_attach(Class cls, struct objc_protocol *protocol);

/* In the child of a fork: forget what other threads held. */
void accessors_after_fork(void);
void monitors_after_fork(void);

/* Spreads addresses over a table of 2^bits entries. */
static inline size_t address_hash(const void *address, unsigned int bits)
{
    return (uintptr_t)address * UINT64_C(0x9e3779b97f4a7c15) >> (64 - bits);
}

/* The functions that compiled code calls and that no public header declares. */
#pragma GCC visibility push(default)

/* Each module's constructor calls this. */
void __objc_exec_class(struct objc_module *module);

/* The receiver of a class message. Only objc_lookup_class survives a missing class. */
Class objc_get_class(const char *name);
Class objc_get_meta_class(const char *name);
Class objc_lookup_class(const char *name);

/* The bodies of synthesized accessors. */
id objc_getProperty(id self, SEL selector, ptrdiff_t offset, BOOL atomic);
void objc_setProperty(id self, SEL selector, ptrdiff_t offset, id value, BOOL atomic, BOOL copy);
void objc_copyStruct(void *to, const void *from, ptrdiff_t size, BOOL atomic, BOOL has_objects);
__typeof__(objc_copyStruct) objc_getPropertyStruct, objc_setPropertyStruct;

_Unwind_Reason_Code __gnu_objc_personality_v0(int version, _Unwind_Action actions,
                                              _Unwind_Exception_Class language,
                                              struct _Unwind_Exception *header,
                                              struct _Unwind_Context *context);

/* A module refers to this symbol of each class that it uses, so that linking fails without it. */
extern const char __objc_class_name_Object;
extern const char __objc_class_name_Protocol;
extern const char __objc_class_name_NXConstantString;

#pragma GCC visibility pop
