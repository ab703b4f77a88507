/* The life of a site under impls/patch.c, and what is reported of it. */
#include "tests/patch/support.h"

#include <errno.h>
#include <unistd.h>

enum { ENTRIES = 4 };

static void send_in_turn(const id *receivers, size_t count, uint32_t sends)
{
    struct message message = work(nil);
    for (uint32_t i = 0; i < sends; i++) {
        message.to.self = receivers[i % count];
        deliver(message);
    }
}

ON_BOTH_PATHS(a_site_is_cold_then_monomorphic_polymorphic_and_megamorphic)
{
    id receivers[ENTRIES + 1];
    for (intptr_t i = 0; i <= ENTRIES; i++)
        receivers[i] = worker(i);

    send_in_turn(receivers, 1, 250);
    assert_int_equal(sendlab_patch_report().patched, 0);
    send_in_turn(receivers, 1, PLENTY_OF_SENDS);
    assert_int_equal(sendlab_patch_report().monomorphic, 1);
    assert_true(is_answered(work(receivers[0])));
    assert_false(is_answered(work(receivers[1])));

    send_in_turn(receivers, ENTRIES, PLENTY_OF_SENDS);
    assert_int_equal(sendlab_patch_report().polymorphic, 1);
    for (size_t i = 0; i < ENTRIES; i++)
        assert_true(is_answered(work(receivers[i])));

    id mostly_first[4 * ENTRIES];
    for (size_t i = 0; i < COUNT(mostly_first); i++)
        mostly_first[i] = receivers[i <= ENTRIES ? i : 0];
    send_in_turn(mostly_first, COUNT(mostly_first), 4 * PLENTY_OF_SENDS);
    assert_int_equal(sendlab_patch_report().megamorphic, 1);
    uint32_t answered = 0;
    for (intptr_t i = 0; i <= ENTRIES; i++) {
        answered += is_answered(work(receivers[i]));
        assert_int_equal(deliver(work(receivers[i])), i);
    }
    assert_int_equal(answered, ENTRIES);
    assert_int_equal(sendlab_patch_report().patched, 1);
}

ON_BOTH_PATHS(a_site_has_a_stub_only_while_that_answers_most_sends)
{
    id receivers[8 * ENTRIES];
    for (size_t i = 0; i < COUNT(receivers); i++)
        receivers[i] = worker((intptr_t)i);
    send_in_turn(receivers, COUNT(receivers), PLENTY_OF_SENDS);
    assert_int_equal(sendlab_patch_report().megamorphic, 1);
    assert_int_equal(sendlab_patch_report().patched, 0);

    send_in_turn(receivers, 1, 100 * PLENTY_OF_SENDS);
    assert_true(is_answered(work(receivers[0])));

    send_in_turn(receivers, COUNT(receivers), 10 * PLENTY_OF_SENDS);
    for (size_t i = 0; i < COUNT(receivers); i++) {
        assert_false(is_answered(work(receivers[i])));
        assert_int_equal(deliver(work(receivers[i])), i);
    }
}

ON_BOTH_PATHS(a_common_class_displaces_those_that_came_first)
{
    id receivers[4 * ENTRIES];
    for (size_t i = 0; i < COUNT(receivers); i++)
        receivers[i] = i <= ENTRIES ? worker((intptr_t)i) : receivers[ENTRIES];
    send_in_turn(receivers, ENTRIES, PLENTY_OF_SENDS);
    assert_false(is_answered(work(receivers[ENTRIES])));
    send_in_turn(receivers, COUNT(receivers), 2 * PLENTY_OF_SENDS);
    assert_true(is_answered(work(receivers[ENTRIES])));
}

ON_BOTH_PATHS(a_stub_answers_only_its_own_selector)
{
    struct message message = work(worker(1));
    add_body(object_getClass(message.to.self), "rest", 2);
    warm(message);
    message.selector = sel_registerName("rest");
    assert_int_equal(deliver(message), 2);
    assert_false(is_answered(message));
    message.selector = sel_registerTypedName("work", "q@:");
    assert_true(is_answered(message));
    message.to.self = nil;
    assert_int_equal(deliver(message), 0);
}

ON_BOTH_PATHS(endless_swizzling_causes_few_rewrites)
{
    id receiver = worker(0);
    warm(work(receiver));
    Method method = method_of(object_getClass(receiver), "work");
    for (intptr_t number = 1; number < 100; number++) {
        method_setImplementation(method, body(number));
        assert_int_equal(deliver(work(receiver)), number);
        send_in_turn(&receiver, 1, 2500);
    }
    assert_in_range(sendlab_patch_report().rewrites, 2, 10);
}

ON_BOTH_PATHS(the_report_counts_sends_time_and_pages)
{
    const struct message message = work(worker(1));
    deliver(message);
    const uint64_t before = sendlab_patch_report().unanswered;
    for (int i = 0; i < 300; i++)
        deliver(message);
    assert_int_equal(sendlab_patch_report().unanswered - before, 300);
    assert_int_equal(sendlab_patch_report().nanoseconds, 0);

    errno = EDOM;
    warm(message);
    assert_int_equal(errno, EDOM);
    const struct sendlab_patch_report report = sendlab_patch_report();
    assert_null(report.obstacle);
    assert_int_equal(report.rewrites, 1);
    assert_true(report.nanoseconds > 0);
    assert_int_equal(report.stub_bytes, 2 * getpagesize());
    assert_in_range(report.copied_bytes, getpagesize(), 2 * getpagesize());
}
