/* Threads send while others change classes, and no send may reach a stale or a wrong method.
 *
 * A slot is a class and a selector. Its body's number tells the slot and a version, which goes up
 * with each change. A send must return its own slot, at a version no older than the last change
 * that had finished before it and no newer than the last that had begun. */
#ifndef TESTS_RUNTIME_RACE_H
#define TESTS_RUNTIME_RACE_H

#include "tests/runtime/harness/fixtures.h"

/* An owner is a class with a method for each selector, and a receiver two levels below it. */
enum { OWNERS = 4, SELECTORS = 16 };
void race_prepare(uint32_t owner_count, uint32_t selector_count);
Class race_owner(uint32_t owner);

/* `start` is Nil, or the class at which a super send starts. */
void check_send(id receiver, Class start, uint32_t owner, uint32_t selector);
void use_passing_class(uint32_t owner, uint32_t selector);

typedef void race_step(uint64_t *random_state);
race_step send_some, send_or_dispose;
/* For one thread only. */
race_step swizzle_any, change_anything;

/* Two threads repeat the first step and one the second, and are stalled at random by signals. */
void race(race_step *sender_step, race_step *changer_step, uint64_t milliseconds);

#endif
