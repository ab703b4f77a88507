/* What happens to a message that has no method, and to one sent to nil. No lock is held. */
#ifndef RUNTIME_FORWARD_H
#define RUNTIME_FORWARD_H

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

/* In assembly: IMPs that save every argument, call forward_message, restore the arguments with
 * the receiver as it left it, and jump to the IMP that it returned. */
void forward_entry(void);
void forward_entry_stret(void);

/* In assembly: the methods of nil, for each result_convention. The last three are x86-64's. */
void nil_entry(void);
void nil_entry_stret(void);
void nil_entry_x87(void);
void nil_entry_x87_pair(void);

/* Runs the forwarding stages for one send. It may replace `*receiver`. */
IMP forward_message(id *receiver, SEL selector, enum result_convention entry);

#endif
