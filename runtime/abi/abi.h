/* What the files of the compiler ABI ask of each other, and what the front end asks of them. */
#ifndef RUNTIME_ABI_ABI_H
#define RUNTIME_ABI_ABI_H

#include "runtime/abi/records.h"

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

/* Room for `count` items and a zeroed one to end them, or NULL for none. Reports the count. */
void *list_for_caller(size_t count, size_t item_size, unsigned int *reported);

/* Spreads addresses over a table of 2^bits entries. */
static inline size_t address_hash(const void *address, unsigned int bits)
{
    return (uintptr_t)address * UINT64_C(0x9e3779b97f4a7c15) >> (64 - bits);
}

#endif
