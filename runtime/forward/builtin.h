/* The classes of <sendlab/forwarding.h>. They are made on first use, so a program that never
 * names one has neither them nor their selectors. Call nothing here with the lock held. */
#pragma once

#include "runtime/base/sending.h"

enum builtin { BUILTIN_ROOT, BUILTIN_SIGNATURE, BUILTIN_INVOCATION, BUILTIN_COUNT };

Class builtin_class(enum builtin which);

/* Ends the program unless the object is an instance of exactly that class. */
void builtin_require(id object, enum builtin which);

/* Each class's methods. They are added by code, since a table of pointers would have to be
 * relocated in every program. */
void add_root_methods(Class cls);
void add_signature_methods(Class cls);
void add_invocation_methods(Class cls);

/* `name` starts with '-' for an instance method or '+' for a class method. */
void builtin_add_method(Class cls, const char *name, const char *types, IMP body);
#define ADD_METHOD(cls, name, types, body) builtin_add_method(cls, name, types, AS_IMP(body))
