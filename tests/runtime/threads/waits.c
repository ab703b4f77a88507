/* Who waits for whom in +initialize, and what a fork's child makes of other threads' waits. */
#include "tests/runtime/harness/fixtures.h"

#include <sendlab/backend.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

/* How long the runtime waits before it lets a second +initialize start. */
enum { TURN_MILLISECONDS = SENDLAB_SHRUNK(250, 20) };

static Class first, second, third;
static pthread_t rival;
static atomic_int inside;
static atomic_bool may_finish;

static Class class_with(Class superclass, void (*initialize)(Class, SEL))
{
    Class cls = new_class(superclass, NULL);
    ADD_METHOD(meta(cls), "initialize", initialize, "v@:");
    add_body(meta(cls), "work", 1);
    return cls;
}

static void *send_work(void *receiver)
{
    assert_reaches(receiver, "work", 1);
    return NULL;
}

static void wait_until_inside(int count)
{
    while (inside < count)
        sleep_milliseconds(1);
}

static uint64_t rival_started;

static void invite_a_rival(Class self, SEL selector)
{
    (void)self, (void)selector;
    inside = 1;
    rival_started = milliseconds_now();
    rival = start_thread(send_work, second);
    sleep_milliseconds(TURN_MILLISECONDS / 4);
    inside = 0;
}

static void expect_no_company(Class self, SEL selector)
{
    (void)self, (void)selector;
    assert_true(!inside || milliseconds_now() - rival_started >= TURN_MILLISECONDS);
}

TEST_ONCE(unrelated_classes_are_initialized_one_at_a_time)
{
    first = class_with(Nil, invite_a_rival);
    second = class_with(Nil, expect_no_company);
    send_work(first);
    join_thread(rival);
}

static atomic_int rival_id;

/* An emulator's own locks also put a thread to sleep, but not for three looks in a row. */
static bool rival_is_waiting(void)
{
    char path[64], text[256] = "";
    snprintf(path, sizeof path, "/proc/self/task/%d/stat", rival_id);
    FILE *const file = fopen(path, "r");
    if (file) {
        assert_non_null(fgets(text, sizeof text, file));
        fclose(file);
    }
    static int looks;
    looks = strstr(text, ") S ") ? looks + 1 : 0;
    return looks >= 3;
}

static void *send_and_expect_no_company(void *receiver)
{
    rival_id = gettid();
    send_work(receiver);
    expect_no_company(Nil, NULL);
    return NULL;
}

static void keep_a_rival_waiting(Class self, SEL selector)
{
    (void)selector;
    rival_started = milliseconds_now();
    rival = start_thread(send_and_expect_no_company, self);
    /* A rival that comes later finds the class open, and rightly goes on. */
    while (!rival_is_waiting())
        sleep_milliseconds(1);
}

static void use_second_and_linger(Class self, SEL selector)
{
    (void)self, (void)selector;
    inside = 1;
    send_work(second);
    sleep_milliseconds(TURN_MILLISECONDS / 4);
    inside = 0;
}

TEST_ONCE(a_wait_for_an_inner_one_lasts_until_the_outer_returns)
{
    first = class_with(Nil, use_second_and_linger);
    second = class_with(Nil, keep_a_rival_waiting);
    send_work(first);
    join_thread(rival);
}

static void message_the_next(Class self, SEL selector)
{
    (void)selector;
    inside++;
    wait_until_inside(3);
    send_work(self == first ? second : self == second ? third : first);
}

TEST_ONCE(a_circle_of_waits_is_broken)
{
    Class *const classes[] = {&first, &second, &third};
    pthread_t threads[COUNT(classes)];
    for (size_t i = 0; i < COUNT(classes); i++)
        *classes[i] = class_with(Nil, message_the_next);
    for (size_t i = 0; i < COUNT(classes); i++)
        threads[i] = start_thread(send_work, *classes[i]);
    for (size_t i = 0; i < COUNT(classes); i++)
        join_thread(threads[i]);
    assert_int_equal(inside, 3);
}

static void linger(Class self, SEL selector)
{
    (void)selector;
    inside++;
    while (!may_finish)
        sleep_milliseconds(1);
    send_work(self);
}

static void do_nothing(Class self, SEL selector)
{
    (void)self, (void)selector;
}

static void *expect_it_finished(void *receiver)
{
    send_work(receiver);
    assert_true(may_finish);
    return NULL;
}

/* Losing the turn is no licence to message the class. */
TEST_ON_PATHS(a_slow_one_keeps_its_class_closed, SENDLAB_SHRUNK(0, 1))
{
    first = class_with(Nil, linger);
    rival = start_thread(send_work, first);
    wait_until_inside(1);
    const pthread_t waiter = start_thread(expect_it_finished, first);
    send_work(class_with(Nil, do_nothing));
    may_finish = true;
    join_thread(waiter);
    join_thread(rival);
}

TEST(a_parent_may_be_left_and_disposed_of_during_its_own)
{
    Class root = class_with(Nil, do_nothing), parent = class_with(root, linger);
    Class child = class_with(parent, do_nothing);
    rival = start_thread(send_work, child);
    wait_until_inside(1);
    const pthread_t waiter = start_thread(send_work, child);
    class_setSuperclass(child, root);
    char name[32];
    assert_in_range(snprintf(name, sizeof name, "%s", class_getName(parent)), 1, sizeof name - 1);
    objc_disposeClassPair(parent);
    sendlab_reclaim();
    assert_null(objc_lookUpClass(name));
    may_finish = true;
    join_thread(waiter);
    join_thread(rival);
}

static void use_every_class(void)
{
    send_work(first);
    send_work(second);
    send_work(class_with(first, do_nothing));
    assert_int_equal(inside, 1);
}

TEST(the_child_of_a_fork_does_not_wait_for_another_threads)
{
    first = class_with(Nil, linger);
    second = class_with(Nil, do_nothing);
    rival = start_thread(send_work, first);
    wait_until_inside(1);
    const pthread_t waiter = start_thread(send_work, first);
    run_in_fork(use_every_class);
    may_finish = true;
    join_thread(waiter);
    join_thread(rival);
}
