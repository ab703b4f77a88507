/* What happens to a message that has no method, and to one sent to nil. No lock is held. */
#pragma once

#include <sendlab/layout.h>

/* How a method returns its result, where that changes what a stand-in for it must do. */
enum result_convention {
    RESULT_IN_REGISTERS,
    RESULT_IN_MEMORY,  /* On x86-64 its address comes first, ahead of self. */
    RESULT_ON_X87,     /* x86-64 only: a long double, alone or in a struct. */
    RESULT_PAIR_ON_X87 /* x86-64 only: a complex long double. */
};

/* The convention for a method's type encoding; RESULT_IN_REGISTERS for NULL or a malformed one. */
enum result_convention result_convention_of(const char *types);

/* What a lookup gives for a message that has no method. `receiver` may be nil. */
IMP forwarding_method(id receiver, Class cls, SEL selector);
/* In assembly: the IMP that saves every argument, calls forwarding_miss with the place of the
 * first, restores them as that left them, and jumps to the IMP that it returned. */
void forward_entry(void);
IMP forwarding_miss(id *saved, SEL selector);

/* In assembly: the methods of nil, for each result_convention. The last three are x86-64's. */
void nil_entry(void);
void nil_entry_stret(void);
void nil_entry_x87(void);
void nil_entry_x87_pair(void);

/* Runs the forwarding stages for one send. It may replace `*receiver`. */
IMP forward_message(id *receiver, SEL selector, enum result_convention entry);
