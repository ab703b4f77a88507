/* A site that is warm follows each change: under threads, after a fork, and in a closed plug-in. */
#define IMPLEMENT_ROOT
#include "counter.h"

#include <dlfcn.h>
#include <pthread.h>
#include <sched.h>
#include <sys/wait.h>
#include <unistd.h>

enum { WARM = 1000, THREADS = 3 };

@implementation Counter
- (long)value
{
    return 0;
}
@end

@implementation Heir
- (long)value
{
    return [super value];
}
@end

#define ANSWER(number)                                                                             \
    static long answer_##number(id self, SEL selector)                                             \
    {                                                                                              \
        return self && selector ? (number) : -1;                                                   \
    }
ANSWER(1)
ANSWER(2)
ANSWER(3)

static void set_answer(Class cls, long number)
{
    long (*const answers[])(id, SEL) = {answer_1, answer_2, answer_3};
    class_replaceMethod(cls, @selector(value), (IMP)(void (*)(void))answers[number - 1], "l@:");
}

__attribute__((noinline)) static long send(id receiver)
{
    return [(Counter *)receiver value];
}

static void expect_always(long (*sender)(id), id receiver, long answer)
{
    for (int round = 0; round < WARM; round++)
        EXPECT(sender(receiver) == answer);
}

/* Even while no change is under way, and then half of it is the number of changes. */
static long phase, checked;
static int stopping;

static long answer_after(long changes)
{
    return changes % 3 + 1;
}

static void *keep_sending(void *receiver)
{
    while (!__atomic_load_n(&stopping, __ATOMIC_RELAXED)) {
        const long before = __atomic_load_n(&phase, __ATOMIC_SEQ_CST);
        const long answer = send(receiver);
        EXPECT(answer >= 1 && answer <= 3);
        if (before % 2 == 0 && before == __atomic_load_n(&phase, __ATOMIC_SEQ_CST)) {
            EXPECT(answer == answer_after(before / 2));
            __atomic_store_n(&checked, before, __ATOMIC_SEQ_CST);
        }
        sched_yield();
    }
    return NULL;
}

static void change_in_a_child(id receiver, long answer)
{
    const pid_t child = fork();
    if (child == 0) {
        expect_always(send, receiver, answer);
        set_answer([Counter class], answer % 3 + 1);
        expect_always(send, receiver, answer % 3 + 1);
        _exit(EXIT_SUCCESS);
    }
    int status = -1;
    EXPECT(waitpid(child, &status, 0) == child && status == 0);
    expect_always(send, receiver, answer);
}

static void change_under_threads(id counter, id heir)
{
    pthread_t threads[THREADS];
    set_answer([Counter class], answer_after(0));
    for (int index = 0; index < THREADS; index++)
        EXPECT(pthread_create(&threads[index], NULL, keep_sending, index ? counter : heir) == 0);
    for (long changes = 1; changes <= 60; changes++) {
        __atomic_store_n(&phase, 2 * changes - 1, __ATOMIC_SEQ_CST);
        set_answer([Counter class], answer_after(changes));
        __atomic_store_n(&phase, 2 * changes, __ATOMIC_SEQ_CST);
        while (__atomic_load_n(&checked, __ATOMIC_SEQ_CST) != 2 * changes)
            sched_yield();
        if (changes % 20 == 0)
            change_in_a_child(heir, answer_after(changes));
    }
    __atomic_store_n(&stopping, 1, __ATOMIC_RELAXED);
    for (int index = 0; index < THREADS; index++)
        pthread_join(threads[index], NULL);
}

static void change_after_dlclose(id counter, const char *path)
{
    for (long answer = 1; answer <= 3; answer++) {
        set_answer([Counter class], answer);
        void *plugin = dlopen(path, RTLD_NOW);
        EXPECT(plugin);
        expect_always((long (*)(id))dlsym(plugin, "send_in_plugin"), counter, answer);
        EXPECT(dlclose(plugin) == 0);
    }
}

/* Each class has the name of the last, and may have its address. */
static void replace_classes(void)
{
    for (long round = 0; round < 30; round++) {
        Class cls = objc_allocateClassPair([Counter class], "Passing", 0);
        set_answer(cls, answer_after(round));
        objc_registerClassPair(cls);
        id instance = class_createInstance(cls, 0);
        expect_always(send, instance, answer_after(round));
        object_dispose(instance);
        objc_disposeClassPair(cls);
    }
}

int main(int argc, char **argv)
{
    EXPECT(argc == 1);
    char plugin[4096];
    snprintf(plugin, sizeof plugin, "%s.so", argv[0]);
    replace_classes();
    id counter = [Counter new], heir = [Heir new];
    expect_always(send, counter, 0);
    expect_always(send, nil, 0);
    change_under_threads(counter, heir);
    change_after_dlclose(counter, plugin);
    return 0;
}
