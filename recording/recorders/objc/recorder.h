/* The library that `sendlab record` preloads into a program. It needs only libc.
 *
 * Locks: GCC's runtime holds its own recursive lock while +load and +initialize send, so the order
 * is that lock, then the recorder's. No code of the program's runs under the recorder's lock. */
#pragma once

#include "recording/recorders/journal_format.h"

#include <objc/message.h>
#include <sendlab/layout.h>
#include <stdbool.h>

/* real.c: the runtime behind the hooks. */

#define REAL_FUNCTIONS(X)                                                                          \
    X(objc_msg_lookup)                                                                             \
    X(objc_msg_lookup_super)                                                                       \
    X(class_respondsToSelector)                                                                    \
    X(__objc_exec_class)                                                                           \
    X(objc_registerClassPair)                                                                      \
    X(class_addMethod)                                                                             \
    X(class_replaceMethod)                                                                         \
    X(method_setImplementation)                                                                    \
    X(method_exchangeImplementations)                                                              \
    X(objc_getClassList)                                                                           \
    X(objc_lookUpClass)                                                                            \
    X(sel_getName)                                                                                 \
    X(objc_mutex_lock)                                                                             \
    X(objc_mutex_unlock)

// NOLINTNEXTLINE(bugprone-reserved-identifier): the compiler calls it by this name.
__attribute__((visibility("default"))) void __objc_exec_class(void *module);
int objc_mutex_lock(void *mutex);
int objc_mutex_unlock(void *mutex);

struct real_runtime {
#define REAL_FIELD(name) __typeof__(name) *(name);
    REAL_FUNCTIONS(REAL_FIELD)
    void **mutex; /* NULL unless the runtime is GCC's. */
};

extern struct real_runtime real;
void find_real_runtime(void);

/* The rest is called under the recorder's lock. */

/* writer.c. Only the first process to ask gets the journal. */
void journal_claim(void);
bool journal_is_ours(void);    /* Needs no lock. */
void journal_count_fork(void); /* Once, in a fork of the recorded process. Needs no lock. */
void journal_omit(enum journal_omission omission); /* Needs no lock. */
void journal_write(struct journal_record record, const char *text);
void journal_repeat(uint32_t step);
void journal_give_up(void);

/* notes.c: one map for all that has been written. A new note is zeros, and moves at the next. */
enum note_topic { NOTE_SELECTOR = 1, NOTE_SIDE, NOTE_METHOD, NOTE_OWNER };
struct note_key {
    uintptr_t topic; /* A note_topic or, for a step, a journal_tag. */
    const void *subject, *site;
    uintptr_t selector;
};
struct note {
    struct note_key key;
    const void *value;
    uint64_t number;
};
struct note *note_find(struct note_key key);
struct note *note_make(struct note_key key);

/* hierarchy.c. All but the first need the runtime's lock as well. */
bool hierarchy_knows(Class cls, SEL selector);
void hierarchy_add_selector(SEL selector);
void hierarchy_scan_all(void);
void hierarchy_scan_class(Class side);
void hierarchy_scan_side(Class side);
void hierarchy_scan_owner(Method method);
void hierarchy_scan_ancestry(Class side);

/* steps.c. The first writes an event if its step has been seen, the second if it has not. */
bool step_repeat(struct note_key step);
void step_add(struct note_key step, uintptr_t answer);
