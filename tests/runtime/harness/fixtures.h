/* Short ways to make classes and methods, and to see what ran. */
#ifndef TESTS_RUNTIME_FIXTURES_H
#define TESTS_RUNTIME_FIXTURES_H

#include "tests/runtime/harness/sending.h"
#include "tests/runtime/harness/suite.h"

#include <pthread.h>

/* A method that returns `number`, which is below BODY_COUNT. */
enum { BODY_COUNT = 512 };
IMP body(intptr_t number);
/* The number of a body, or -1 for any other address. */
intptr_t number_of_body(IMP imp);
#define BODY_TYPES "q@:"

/* What the last body on this thread was called with. */
extern _Thread_local id last_self;
extern _Thread_local SEL last_selector;

/* A registered class. With a null name, it gets one of its own. */
Class new_class(Class superclass, const char *name);
id new_instance(Class cls);
Class meta(Class cls);
SEL numbered_selector(uint32_t number);

void add_body(Class cls, const char *name, intptr_t number);
void add_category_body(Class cls, const char *name, intptr_t number);
#define ADD_METHOD(cls, name, function, types)                                                     \
    assert_true(class_addMethod(cls, sel_registerName(name), AS_IMP(function), types))
Method method_of(Class cls, const char *name);

/* Sends twice, so that both the miss and the hit must reach the body. */
#define assert_reaches(receiver, name, number)                                                     \
    do {                                                                                           \
        void *const receiver_ = (receiver);                                                        \
        assert_int_equal(send_to(receiver_, name), number);                                        \
        assert_int_equal(send_to(receiver_, name), number);                                        \
    } while (0)

/* Makes every missing method forward to a body, so that a test can see that it is missing. */
enum { MISSING = BODY_COUNT - 1 };
void catch_missing_methods(void);

/* Hooks note what they see, and take_notes returns the words so far, between spaces. */
void note(const char *format, ...) __attribute__((format(printf, 1, 2)));
const char *take_notes(void);
#define assert_notes(expected) assert_string_equal(take_notes(), expected)

pthread_t start_thread(void *(*function)(void *), void *argument);
intptr_t join_thread(pthread_t thread);
void sleep_milliseconds(uint32_t milliseconds);
uint64_t milliseconds_now(void);
/* Runs the function in the child of a fork, which must end well. */
void run_in_fork(void (*function)(void));

/* SplitMix64, scaled. */
uint32_t random_below(uint64_t *state, uint32_t limit);

#endif
