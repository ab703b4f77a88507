/* What the binding, the assembly and the questions about methods use of a miss. */
#pragma once

#include "runtime/base/hooks.h"
#include "runtime/forward/forward.h"

#include <objc/message.h>

/* In miss.c. No lock is held on entry. */
IMP lookup_miss(id receiver, SEL selector);
IMP lookup_super_miss(const struct objc_super *super, SEL selector);
/* `*receiver` is the one that the messenger saved, and may be replaced. */
IMP messenger_miss(id *receiver, SEL selector, Class cls, enum result_convention entry);
/* Whether there is a method, once the resolver has been asked. +initialize is not run. */
BOOL lookup_with_resolving(Class cls, SEL selector);
/* Asks the resolver, and searches again. `cell` is the call site's, or NULL. */
IMP resolve_method(Class cls, SEL selector, void *cell);

/* In counts.c, which tells why each miss of the counted build happened. These need the lock. */
void counts_note_fill(void *cell, Class cls, SEL selector);
void counts_before_invalidation(Class cls);
void counts_after_invalidation(Class cls);
void counts_forget_class(Class cls);
