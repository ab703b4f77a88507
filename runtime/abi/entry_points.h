/* The functions that compiled code calls and that no public header declares. */
#ifndef RUNTIME_ABI_ENTRY_POINTS_H
#define RUNTIME_ABI_ENTRY_POINTS_H

#include "runtime/abi/records.h"

#include <unwind.h>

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
void objc_getPropertyStruct(void *result, const void *ivar, ptrdiff_t size, BOOL atomic,
                            BOOL has_objects);
void objc_setPropertyStruct(void *ivar, const void *value, ptrdiff_t size, BOOL atomic,
                            BOOL has_objects);
void objc_copyStruct(void *to, const void *from, ptrdiff_t size, BOOL atomic, BOOL has_objects);

_Unwind_Reason_Code __gnu_objc_personality_v0(int version, _Unwind_Action actions,
                                              _Unwind_Exception_Class language,
                                              struct _Unwind_Exception *header,
                                              struct _Unwind_Context *context);

/* A module refers to this symbol of each class that it uses, so that linking fails without it. */
extern const char __objc_class_name_Object;
extern const char __objc_class_name_Protocol;
extern const char __objc_class_name_NXConstantString;

#pragma GCC visibility pop

#endif
