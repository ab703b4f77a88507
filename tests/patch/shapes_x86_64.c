/* What is fused, what is only redirected and what is left alone on x86-64, and that each is right
 * even for code that no compiler would emit. */
#include "tests/patch/support.h"

#ifdef __x86_64__
#include <execinfo.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <ucontext.h>
#include <unistd.h>

typedef intptr_t site(id receiver, SEL selector, id self, SEL cmd, IMP other);
site receiver_last, selector_last, through_got, long_last_move, relative_last_move, reads_stack,
    across_pages, reads_global, writes_stack, writes_saved_register, copies_method, uses_r11,
    branches, other_last_move, short_last_move, stack_last_move, through_variable,
    through_jump_to_variable, through_tail_call, two_readings, tail_call, with_entrances;
extern const char after_lookup[];

SEL global_cmd, *stack_cmd;
int entrance;
IMP (*lookup_variable)(id, SEL) = objc_msg_lookup;

static id understudy;
static SEL work_selector, other_cmd;

static intptr_t send_at(site *place, id receiver)
{
    return place(receiver, work_selector, understudy, other_cmd, NULL);
}

static void prepare(void)
{
    understudy = worker(9);
    work_selector = sel_registerName("work");
    other_cmd = sel_registerName("rest");
}

static void assert_sends(site *place, id receiver, intptr_t number)
{
    assert_int_equal(send_at(place, receiver), number);
    assert_ptr_equal(last_self, understudy);
    assert_ptr_equal(last_selector, place == relative_last_move ? (SEL)&global_cmd : other_cmd);
}

static void assert_verdict(enum sendlab_verdict verdict, site *const *places)
{
    prepare();
    id first = worker(1), second = worker(2);
    for (uint64_t count = 1; *places; places++, count++) {
        for (uint32_t i = 0; i < PLENTY_OF_SENDS / 10; i++)
            assert_sends(*places, first, 1);
        assert_int_equal(sendlab_patch_report().verdicts[verdict], count);
        assert_int_equal(IS_ANSWERED(send_at(*places, first)), verdict < SENDLAB_FIRST_REFUSAL);
        assert_sends(*places, worker(3), 3);
        assert_sends(*places, second, 2);
        assert_sends(*places, second, 2);
        assert_int_equal(send_at(*places, nil), 0);
    }
}

#define VERDICT_TEST(name, verdict, ...)                                                           \
    TEST_ONCE(name)                                                                                \
    {                                                                                              \
        assert_verdict(verdict, (site *const[]){__VA_ARGS__, NULL});                               \
    }

VERDICT_TEST(moves_are_fused, SENDLAB_SITE_FUSED, receiver_last, selector_last, through_got,
             long_last_move, relative_last_move, reads_stack, across_pages)
VERDICT_TEST(a_set_up_that_cannot_run_twice_is_not_fused, SENDLAB_UNFUSED_SET_UP, reads_global,
             writes_stack, writes_saved_register, copies_method, uses_r11)
VERDICT_TEST(a_branch_is_not_fused, SENDLAB_UNFUSED_NO_CALL, branches, tail_call)
VERDICT_TEST(an_unsuitable_last_move_is_not_fused, SENDLAB_UNFUSED_LAST_MOVE, other_last_move,
             short_last_move, stack_last_move)
VERDICT_TEST(a_call_that_may_go_elsewhere_is_left_alone, SENDLAB_REFUSED_OTHER_CALL,
             through_variable, through_jump_to_variable, through_tail_call)
VERDICT_TEST(a_call_with_two_readings_is_left_alone, SENDLAB_REFUSED_AMBIGUOUS, two_readings)

TEST_ONCE(code_outside_any_file_is_left_alone)
{
    prepare();
    /* push %rax; call *%rdx; pop %rcx; ret */
    static const uint8_t code[] = {0x50, 0xff, 0xd2, 0x59, 0xc3};
    void *const page = mmap(NULL, 4096, PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    memcpy(page, code, sizeof code);
    assert_int_equal(mprotect(page, 4096, PROT_READ | PROT_EXEC), 0);
    id receiver = worker(1);
    for (uint32_t i = 0; i < PLENTY_OF_SENDS; i++)
        ((IMP(*)(id, SEL, void *))page)(receiver, work_selector, objc_msg_lookup);
    assert_int_equal(sendlab_patch_report().verdicts[SENDLAB_REFUSED_NO_FILE], 1);
}

TEST_ONCE(a_jump_into_a_fused_site_calls_what_it_brought)
{
    prepare();
    id receiver = worker(1);
    WARM(send_at(with_entrances, receiver));
    assert_int_equal(sendlab_patch_report().verdicts[SENDLAB_SITE_FUSED], 1);
    for (entrance = 0; entrance < 3; entrance++) {
        assert_int_equal(with_entrances(receiver, work_selector, receiver, other_cmd, body(7)), 7);
        assert_ptr_equal(last_self, receiver);
        assert_ptr_equal(last_selector, other_cmd);
    }
}

static bool saw_the_lookup;

static void change_arguments(Class self, SEL selector)
{
    (void)self;
    global_cmd = *stack_cmd = selector;
    void *frames[16];
    for (int i = backtrace(frames, COUNT(frames)); i-- > 0;)
        saw_the_lookup |= frames[i] == after_lookup;
}

TEST_ONCE(initialize_still_runs_inside_the_lookup_and_before_the_set_up)
{
    prepare();
    site *const places[] = {reads_global, reads_stack, with_entrances};
    id receiver = worker(1);
    for (size_t i = 0; i < COUNT(places); i++) {
        WARM(send_at(places[i], receiver));
        id fresh = worker(2);
        ADD_METHOD(meta(object_getClass(fresh)), "initialize", change_arguments, "v@:");
        assert_int_equal(send_at(places[i], fresh), 2);
        assert_string_equal(sel_getName(last_selector), i < 2 ? "initialize" : "rest");
    }
    assert_true(saw_the_lookup);
}

TEST_ONCE(nil_at_a_fused_site_follows_the_selectors_types)
{
    prepare();
    id receiver = worker(1);
    WARM(send_at(receiver_last, receiver));
    SEL in_memory = sel_registerTypedName("work", "{large=[4q]}@:");
    assert_ptr_equal(receiver_last(nil, in_memory, understudy, NULL, NULL), understudy);
    assert_null(receiver_last(nil, sel_registerTypedName("work", "@@:"), understudy, NULL, NULL));
}

enum { TRAP_FLAG = 0x100, STEPS = 48 };

static id stepped_receiver;
static int steps_left;
static bool swizzles;

static void on_step(int signal_number, siginfo_t *info, void *context)
{
    (void)signal_number, (void)info;
    if (steps_left-- > 0)
        return;
    ((ucontext_t *)context)->uc_mcontext.gregs[REG_EFL] &= ~TRAP_FLAG;
    if (swizzles)
        method_setImplementation(method_of(object_getClass(stepped_receiver), "work"), body(2));
    WARM(send_at(selector_last, stepped_receiver));
}

/* The send stops after each of its instructions in turn, and the site is rewritten meanwhile. */
static void stop_at_every_step(void)
{
    sigaction(SIGTRAP, &(struct sigaction){.sa_sigaction = on_step, .sa_flags = SA_SIGINFO}, NULL);
    for (int steps = 0; steps < STEPS; steps++) {
        const pid_t child = fork();
        if (child == 0) {
            const uint64_t rewrites = sendlab_patch_report().rewrites;
            steps_left = steps;
            __builtin_ia32_writeeflags_u64(__builtin_ia32_readeflags_u64() | TRAP_FLAG);
            const intptr_t result = send_at(selector_last, stepped_receiver);
            assert_in_range(result, 1, 1 + swizzles);
            assert_ptr_equal(last_self, understudy);
            assert_sends(selector_last, stepped_receiver, 1 + swizzles);
            assert_int_equal(sendlab_patch_report().rewrites, rewrites + 1);
            _exit(0);
        }
        assert_succeeds(child);
    }
}

TEST_ONCE(a_send_may_be_stopped_anywhere_while_its_site_is_rewritten)
{
    prepare();
    stepped_receiver = worker(1);
    assert_sends(selector_last, stepped_receiver, 1);
    stop_at_every_step();
    WARM(send_at(selector_last, stepped_receiver));
    swizzles = true;
    stop_at_every_step();
}
#endif
