/* What replaying a VM's log needs beyond <objc/runtime.h>. None of it is for back ends, and no
 * other thread may be sending meanwhile. */
#ifndef SENDLAB_REPLAY_H
#define SENDLAB_REPLAY_H

#include <objc/objc.h>
#include <stdint.h>

#pragma GCC visibility push(default)

/* Registers a new name under a key of the caller's. NULL if that is 0, or either is taken. */
SEL sendlab_register_with_key(const char *name, uintptr_t key);

/* Sets sendlab_class_key for a class and its metaclass. Also runs +initialize if that is due, since
 * a VM's cache does not wait for a class's first message. */
void sendlab_set_class_key(Class cls, uintptr_t key);

/* Tells the back end that any method of this class or metaclass may be another. */
void sendlab_flush_class(Class side);

/* To the back end, the class is disposed of, and another with the same methods gets its address.
 * So a part of a trace that frees a class can be played again. */
void sendlab_renew_class(Class cls);

#pragma GCC visibility pop

#endif
