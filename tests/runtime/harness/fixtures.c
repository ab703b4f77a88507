/* Bodies, classes and notes for tests. */
#include "tests/runtime/harness/fixtures.h"

#include "tests/runtime/harness/watchdog.h"

#include <sendlab/category.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

_Thread_local id last_self;
_Thread_local SEL last_selector;

__attribute__((noinline)) static intptr_t reached(id self, SEL selector, intptr_t number)
{
    last_self = self;
    last_selector = selector;
    return number;
}

/* Bodies are named by three octal digits. */
#define EACH_OF_8(X, n) X(n##0) X(n##1) X(n##2) X(n##3) X(n##4) X(n##5) X(n##6) X(n##7)
#define EACH_OF_32(X, n, a, b, c, d)                                                               \
    EACH_OF_8(X, n##a) EACH_OF_8(X, n##b) EACH_OF_8(X, n##c) EACH_OF_8(X, n##d)
#define EACH_OF_64(X, n) EACH_OF_32(X, n, 0, 1, 2, 3) EACH_OF_32(X, n, 4, 5, 6, 7)
#define EACH_OF_256(X, a, b, c, d)                                                                 \
    EACH_OF_64(X, a) EACH_OF_64(X, b) EACH_OF_64(X, c) EACH_OF_64(X, d)
#define EACH_BODY(X) EACH_OF_256(X, 00, 01, 02, 03) EACH_OF_256(X, 04, 05, 06, 07)

#define DEFINE_BODY(number)                                                                        \
    static intptr_t body_##number(id self, SEL selector)                                           \
    {                                                                                              \
        return reached(self, selector, number);                                                    \
    }
#define LIST_BODY(number) body_##number,

EACH_BODY(DEFINE_BODY)
static intptr_t (*const bodies[BODY_COUNT])(id, SEL) = {EACH_BODY(LIST_BODY)};

IMP body(intptr_t number)
{
    return AS_IMP(bodies[number]);
}

intptr_t number_of_body(IMP imp)
{
    for (intptr_t number = 0; number < BODY_COUNT; number++)
        if (body(number) == imp)
            return number;
    return -1;
}

Class new_class(Class superclass, const char *name)
{
    static atomic_uint serial;
    char own_name[32];
    snprintf(own_name, sizeof own_name, "Class%u", serial++);
    Class cls = objc_allocateClassPair(superclass, name ? name : own_name, 0);
    assert_non_null(cls);
    objc_registerClassPair(cls);
    return cls;
}

id new_instance(Class cls)
{
    return class_createInstance(cls, 0);
}

Class meta(Class cls)
{
    return object_getClass((id)cls);
}

SEL numbered_selector(uint32_t number)
{
    char name[32];
    snprintf(name, sizeof name, "s%u", number);
    return sel_registerName(name);
}

void add_body(Class cls, const char *name, intptr_t number)
{
    ADD_METHOD(cls, name, body(number), BODY_TYPES);
}

void add_category_body(Class cls, const char *name, intptr_t number)
{
    const struct sendlab_method method = {sel_registerName(name), body(number), BODY_TYPES};
    sendlab_attach_category(cls, &method, 1);
}

Method method_of(Class cls, const char *name)
{
    return class_getInstanceMethod(cls, sel_registerName(name));
}

static IMP forward_to_missing(id receiver, SEL selector)
{
    (void)receiver, (void)selector;
    return body(MISSING);
}

void catch_missing_methods(void)
{
    __objc_msg_forward2 = forward_to_missing;
}

static pthread_mutex_t notes_lock = PTHREAD_MUTEX_INITIALIZER;
static char notes[1024];

void note(const char *format, ...)
{
    char word[128];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(word, sizeof word, format, arguments);
    va_end(arguments);

    pthread_mutex_lock(&notes_lock);
    const size_t length = strlen(notes);
    snprintf(notes + length, sizeof notes - length, "%s%s", length ? " " : "", word);
    pthread_mutex_unlock(&notes_lock);
}

const char *take_notes(void)
{
    static char taken[sizeof notes];
    pthread_mutex_lock(&notes_lock);
    memcpy(taken, notes, strlen(notes) + 1);
    notes[0] = '\0';
    pthread_mutex_unlock(&notes_lock);
    return taken;
}

pthread_t start_thread(void *(*function)(void *), void *argument)
{
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, function, argument), 0);
    return thread;
}

intptr_t join_thread(pthread_t thread)
{
    void *result = NULL;
    assert_int_equal(pthread_join(thread, &result), 0);
    return (intptr_t)result;
}

void sleep_milliseconds(uint32_t milliseconds)
{
    struct timespec left = {milliseconds / 1000, milliseconds % 1000 * 1000000L};
    while (nanosleep(&left, &left) != 0)
        continue;
}

uint64_t milliseconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000 + (uint64_t)now.tv_nsec / 1000000;
}

void run_in_fork(void (*function)(void))
{
    const pid_t child = fork();
    if (child == 0) {
        watchdog_start(PATIENCE_MILLISECONDS / 2);
        function();
        _exit(0);
    }
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    if (describe_ending(status)) {
        printf("# in the child of a fork: %s\n", describe_ending(status));
        fail_test();
    }
}

uint32_t random_below(uint64_t *state, uint32_t limit)
{
    uint64_t bits = *state += 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return (uint32_t)((bits >> 32) * limit >> 32);
}
