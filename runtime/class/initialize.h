/* +initialize. */
#ifndef RUNTIME_CLASS_INITIALIZE_H
#define RUNTIME_CLASS_INITIALIZE_H

#include <sendlab/layout.h>

/* Without the lock. Returns once this thread may message the class or metaclass: it is open to
 * all, or it cannot open until this thread goes on. */
void initialize_if_due(Class cls);

/* With the lock held. The class has another parent, so it and its waiters may have less to wait
 * for. */
void initialize_note_move(Class cls);

/* With the lock held. A +initialize that was running on another thread counts as having thrown. */
void initialize_after_fork(void);

#endif
