/* The two waits that +initialize causes. All of this needs the lock, and a wait lets go of it.
 *
 * The turn: GCC's runtime runs one +initialize at a time, and GNUstep's deadlock each other if it
 * does not. So a thread needs the turn to start one. But the turn's holder may be waiting for that
 * very thread, in a way that the runtime cannot see, so the turn is taken from a holder that has
 * started no +initialize for a quarter of a second.
 *
 * A class: other threads wait until its +initialize has returned. A thread whose wait would close a
 * circle of such waits goes on instead, as a thread does that messages a class from the class's
 * own +initialize. */
#pragma once

#include "runtime/class/class.h"

/* False if another thread has it. */
bool turn_take(void);
/* Does nothing unless that thread has it. */
void turn_give_up(uintptr_t thread);
/* Returns when it is worth asking again, perhaps with the turn. */
void wait_for_turn(void);

/* For a class whose +initialize is running. */
bool wait_would_be_circular(Class cls);
/* Returns when there is news, by which time the class may be gone. */
void wait_for_class(Class cls);

/* The news: this class, or with Nil any class, may no longer be worth waiting for. */
void waits_end(Class cls);

void waits_after_fork(void);
