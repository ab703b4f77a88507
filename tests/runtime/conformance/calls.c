/* Arguments and results of every kind, as a C compiler passes them. */
#include "tests/runtime/harness/fixtures.h"

#include <stdio.h>
#include <string.h>

struct large {
    intptr_t words[4];
};

struct point {
    double x, y;
};

typedef struct large (*large_method)(void *, SEL, intptr_t);
typedef long double (*long_double_method)(void *, SEL, long double);
typedef double (*variadic_method)(void *, SEL, int, ...);

static struct message in_form(enum form form, id receiver, Class start, const char *types)
{
    struct message message =
        message_to_super(receiver, start, sel_registerTypedName("work", types));
    message.form = form;
    return message;
}

static struct large make_large(id self, SEL selector, intptr_t seed)
{
    return (struct large){{(intptr_t)self, (intptr_t)selector, seed, -seed}};
}

static long double halve(id self, SEL selector, long double value)
{
    (void)self, (void)selector;
    return value / 2;
}

/* Weighs each argument by its place, so that a swap shows too. */
static double weigh_pairs(id self, SEL selector, int pairs, ...)
{
    (void)self, (void)selector;
    va_list arguments;
    va_start(arguments, pairs);
    double sum = 0;
    for (int place = 1; place <= pairs; place++) {
        sum += place * va_arg(arguments, int);
        sum += place * va_arg(arguments, double);
    }
    va_end(arguments);
    return sum;
}

static id target;

static id redirect(id self, SEL selector, SEL missing)
{
    (void)self, (void)selector, (void)missing;
    return target;
}

/* Makes `target`, whose `work` is the function, and tries a send to it, a super send to it and a
 * send that is forwarded to it, each cold and then warm. */
static void try_every_way(IMP work, void (*try_send)(id receiver, Class start))
{
    Class parent = new_class(Nil, NULL), proxy = new_class(Nil, NULL);
    target = new_instance(new_class(parent, NULL));
    ADD_METHOD(parent, "work", work, NULL);
    ADD_METHOD(proxy, "forwardingTargetForSelector:", redirect, "@@::");
    for (int round = 0; round < 2; round++) {
        try_send(target, Nil);
        try_send(target, parent);
        try_send(new_instance(proxy), Nil);
    }
}

static void send_for_large(id receiver, Class start)
{
    const struct message message = in_form(FORM_STRET, receiver, start, "{large=[4q]}@:q");
    const struct large result = CALL(large_method, message, 7);
    const struct large expected = {{(intptr_t)target, (intptr_t)message.selector, 7, -7}};
    assert_memory_equal(&result, &expected, sizeof result);
}

TEST(a_struct_is_returned_in_memory)
{
    try_every_way(AS_IMP(make_large), send_for_large);
}

static void send_for_long_double(id receiver, Class start)
{
    assert_true(CALL(long_double_method, in_form(FORM_FPRET, receiver, start, "D@:D"), 7) == 3.5L);
}

TEST(a_long_double_is_returned)
{
    try_every_way(AS_IMP(halve), send_for_long_double);
}

static void send_ten_pairs(id receiver, Class start)
{
    const double sum =
        CALL(variadic_method, in_form(FORM_PLAIN, receiver, start, "d@:i"), 10, 1, 1.5, 2, 2.5, 3,
             3.5, 4, 4.5, 5, 5.5, 6, 6.5, 7, 7.5, 8, 8.5, 9, 9.5, 10, 10.5);
    assert_true(sum == 2 * 385 + 0.5 * 55);
}

TEST(variadic_arguments_arrive_in_registers_and_on_the_stack)
{
    try_every_way(AS_IMP(weigh_pairs), send_ten_pairs);
}

TEST(nil_returns_zero_and_not_its_argument)
{
    typedef double (*scale_method)(void *, SEL, double);
    typedef struct point (*move_method)(void *, SEL, struct point);
    assert_true(CALL(scale_method, in_form(FORM_PLAIN, nil, Nil, "d@:d"), 7.5) == 0);
    const struct point moved =
        CALL(move_method, in_form(FORM_PLAIN, nil, Nil, "{p=dd}@:{p=dd}"), (struct point){1, 2});
    assert_true(moved.x == 0 && moved.y == 0);
}

TEST(nil_needs_no_selector)
{
    struct message message = {0};
    assert_int_equal(deliver(message), 0);
    message.to.super_class = new_class(Nil, NULL);
    assert_int_equal(deliver(message), 0);
}

/* Nine times, since one push too many or too few only shows when the x87's eight slots run out. */
TEST(nil_returns_a_long_double_zero)
{
    Class starts[] = {Nil, new_class(Nil, NULL)};
    for (size_t i = 0; i < 9 * COUNT(starts); i++) {
        Class start = starts[i % COUNT(starts)];
        assert_int_equal(send_to_super(nil, start, "other"), 0);
        assert_true(CALL(long_double_method, in_form(FORM_FPRET, nil, start, "D@:D"), 7) == 0);
    }
}

TEST(nil_runs_no_method_for_a_struct_in_memory)
{
    Class cls = new_class(Nil, NULL);
    add_body(cls, "work", 1);
    assert_reaches(new_instance(cls), "work", 1);
    last_selector = NULL;
    CALL(large_method, in_form(FORM_STRET, nil, Nil, "{large=[4q]}@:q"), 7);
    CALL(large_method, in_form(FORM_STRET, nil, cls, "{large=[4q]}@:q"), 7);
    assert_null(last_selector);
}

TEST(no_page_is_both_writable_and_executable)
{
    Class root = new_class(Nil, NULL);
    add_body(root, "work", 1);
    for (int degree = 0; degree < 20; degree++)
        assert_reaches(new_instance(new_class(root, NULL)), "work", 1);

    FILE *maps = fopen("/proc/self/maps", "r");
    if (!maps)
        skip_test();
    char permissions[5];
    size_t executable = 0;
    while (fscanf(maps, "%*s %4s%*[^\n]", permissions) == 1) {
        assert_null(strstr(permissions, "wx"));
        executable += permissions[2] == 'x';
    }
    fclose(maps);
    assert_true(executable > 0);
}
