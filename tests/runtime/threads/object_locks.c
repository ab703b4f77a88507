/* Atomic properties and @synchronized: no message is sent under a property's lock, and neither is
 * held against the child of a fork. */
#include "runtime/abi/abi.h"
#include "tests/runtime/harness/fixtures.h"

#include <objc/objc-sync.h>
#include <stdatomic.h>

static struct holder {
    Class isa;
    id value;
} holder;

static id slow, other;
static atomic_bool is_inside, may_finish;

static void linger(void)
{
    is_inside = true;
    while (!may_finish)
        sleep_milliseconds(1);
}

static pthread_t start_lingering(void *(*function)(void *))
{
    const pthread_t thread = start_thread(function, NULL);
    while (!is_inside)
        sleep_milliseconds(1);
    return thread;
}

static id retain(id self, SEL selector)
{
    (void)selector;
    if (self == slow) {
        linger();
        note("retained");
    }
    return self;
}

static id release(id self, SEL selector)
{
    if (self == slow)
        note("%s", sel_getName(selector));
    return self;
}

static void *get(void *unused)
{
    (void)unused;
    return objc_getProperty((id)&holder, NULL, offsetof(struct holder, value), YES);
}

static void replace_the_value(void)
{
    objc_setProperty((id)&holder, NULL, offsetof(struct holder, value), other, YES, NO);
    assert_ptr_equal(get(NULL), other);
}

static void release_at_once(void)
{
    replace_the_value();
    assert_notes("release");
}

TEST_ONCE(a_setter_neither_waits_for_a_getters_retain_nor_releases_before_it)
{
    Class cls = new_class(Nil, NULL);
    ADD_METHOD(cls, "retain", retain, "@@:");
    ADD_METHOD(cls, "release", release, "@@:");
    ADD_METHOD(cls, "autorelease", release, "@@:");
    other = new_instance(cls);
    holder.value = slow = new_instance(cls);

    const pthread_t getter = start_lingering(get);
    run_in_fork(release_at_once);
    replace_the_value();
    assert_notes("");
    may_finish = true;
    assert_ptr_equal(join_thread(getter), slow);
    assert_notes("retained release autorelease");
}

static void *linger_synchronized(void *unused)
{
    objc_sync_enter(slow);
    linger();
    objc_sync_exit(slow);
    return unused;
}

static void use_both_monitors(void)
{
    assert_int_equal(objc_sync_enter(slow), OBJC_SYNC_SUCCESS);
    assert_int_equal(objc_sync_exit(slow), OBJC_SYNC_SUCCESS);
    assert_int_equal(objc_sync_exit(slow), OBJC_SYNC_NOT_OWNING_THREAD_ERROR);
    assert_int_equal(objc_sync_exit(other), OBJC_SYNC_SUCCESS);
}

TEST_ONCE(the_child_of_a_fork_keeps_only_its_own_monitors)
{
    slow = new_instance(new_class(Nil, NULL));
    other = new_instance(object_getClass(slow));
    const pthread_t thread = start_lingering(linger_synchronized);
    objc_sync_enter(other);
    run_in_fork(use_both_monitors);
    may_finish = true;
    join_thread(thread);
}
