/* Patching and the process around it: fork, dlclose, page protections and hardening. */
#include "tests/patch/support.h"

#include <dlfcn.h>
#include <errno.h>
#include <execinfo.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

ON_BOTH_PATHS(a_parent_and_its_child_change_only_their_own_stubs)
{
    const struct message inherited = work(worker(1));
    struct message cold = work(worker(2));
    cold.site++;
    warm(inherited);
    Method method = method_of(object_getClass(inherited.to.self), "work");

    const pid_t child = fork();
    if (child == 0) {
        assert_true(is_answered(inherited));
        method_setImplementation(method, body(3));
        assert_int_equal(deliver(inherited), 3);
        warm(inherited);
        warm(cold);
        _exit(0);
    }
    assert_succeeds(child);
    assert_true(is_answered(inherited));
    assert_int_equal(deliver(inherited), 1);
    assert_false(is_answered(cold));
}

/* This process's mmap and mprotect get that result if they ask for all of those protections. */
static void filter_protection(uint32_t protections, uint32_t result)
{
    struct sock_filter rules[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
        BPF_JUMP(BPF_JMP | BPF_JEQ, SYS_mmap, 1, 0),
        BPF_JUMP(BPF_JMP | BPF_JEQ, SYS_mprotect, 0, 4),
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, args[2])),
        BPF_STMT(BPF_ALU | BPF_AND, protections),
        BPF_JUMP(BPF_JMP | BPF_JEQ, protections, 0, 1),
        BPF_STMT(BPF_RET, result),
        BPF_STMT(BPF_RET, SECCOMP_RET_ALLOW),
    };
    /* An emulator has no filters. */
    if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0 ||
        prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &(struct sock_fprog){COUNT(rules), rules}) != 0)
        skip_test();
}

ON_BOTH_PATHS(no_page_is_ever_writable_and_executable)
{
    filter_protection(PROT_WRITE | PROT_EXEC, SECCOMP_RET_TRAP);
    warm(work(worker(1)));
    warm(work(worker(2)));
}

ON_BOTH_PATHS(a_hardened_process_runs_on_the_class_cache_and_says_so)
{
    filter_protection(PROT_EXEC, SECCOMP_RET_ERRNO | EACCES);
    const struct message message = work(worker(1));
    for (uint32_t i = 0; i < PLENTY_OF_SENDS; i++)
        assert_int_equal(deliver(message), 1);
    const struct sendlab_patch_report report = sendlab_patch_report();
    assert_non_null(strstr(report.obstacle, "forbids"));
    assert_int_equal(report.patched, 0);
    assert_int_equal(report.verdicts[SENDLAB_REFUSED_OBSTACLE], 1);
    assert_true(report.unanswered >= PLENTY_OF_SENDS);
}

ON_BOTH_PATHS(a_change_reaches_a_stub_that_can_no_longer_be_rewritten)
{
    const struct message message = work(worker(1));
    warm(message);
    filter_protection(PROT_EXEC, SECCOMP_RET_ERRNO | EACCES);
    method_setImplementation(method_of(object_getClass(message.to.self), "work"), body(2));
    for (uint32_t i = 0; i < PLENTY_OF_SENDS; i++)
        assert_int_equal(deliver(message), 2);
    assert_non_null(sendlab_patch_report().obstacle);
}

static struct trace {
    void *frames[16];
    int depth;
} latest;
static bool is_tracing;

static intptr_t take_backtrace(id self, SEL selector)
{
    (void)self, (void)selector;
    if (is_tracing)
        latest.depth = backtrace(latest.frames, COUNT(latest.frames));
    return 0;
}

ON_BOTH_PATHS(a_backtrace_is_the_same_through_a_stub)
{
    Class cls = new_class(Nil, NULL);
    ADD_METHOD(cls, "work", take_backtrace, BODY_TYPES);
    const struct message message = work(new_instance(cls));
    struct trace traces[2];
    for (volatile size_t i = 0; i < COUNT(traces); i++) {
        is_tracing = true;
        assert_int_equal(is_answered(message), i);
        is_tracing = false;
        traces[i] = latest;
        warm(message);
    }
    assert_true(traces[0].depth > 3);
    assert_int_equal(traces[1].depth, traces[0].depth);
    assert_memory_equal(traces[1].frames, traces[0].frames, sizeof traces[0].frames);
}

/* Two builds of plugin.c have their sites at one offset, and send different arguments. */
TEST_ONCE(a_library_in_the_place_of_a_closed_one_is_examined_afresh)
{
    id receivers[] = {worker(1), worker(2)};
    SEL selector = sel_registerName("work");
    for (size_t round = 0; round < 4; round++) {
        void *const plugin = dlopen(round % 2 ? "plugin-second.so" : "plugin-first.so", RTLD_NOW);
        assert_non_null(plugin);
        intptr_t (*const send)(id, SEL, id) = dlsym(plugin, "send_from_plugin");
        id receiver = receivers[round / 2];
        assert_false(IS_ANSWERED(send(receiver, selector, nil)));
        WARM(send(receiver, selector, nil));
        assert_int_equal(send(receiver, selector, nil), round / 2 + 1);
        assert_ptr_equal(last_self, round % 2 ? nil : receiver);
        assert_int_equal(dlclose(plugin), 0);
        add_category_body(object_getClass(receiver), "rest", 3);
    }
}
