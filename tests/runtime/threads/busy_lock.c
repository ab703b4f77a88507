/* Sends finish while the lock is held, and from signal handlers wherever they interrupt. */
#include "tests/runtime/harness/fixtures.h"
#include "tests/runtime/harness/sites.h"

#include <sendlab/category.h>
#include <sendlab/inspect.h>
#include <signal.h>
#include <sys/mman.h>

enum { SELECTORS = 100, PAGE_BYTES = 64 * 1024 };

static Class cls;
static id object;
static SEL selectors[SELECTORS], absent;

static void prepare(void)
{
    Class root = new_class(Nil, NULL);
    for (uint32_t i = 0; i < SELECTORS; i++) {
        selectors[i] = numbered_selector(i);
        class_addMethod(root, selectors[i], body(i), BODY_TYPES);
    }
    absent = sel_registerName("absent");
    catch_missing_methods();
    object = new_instance(cls = new_class(root, "Busy"));
    assert_reaches(object, "s0", 0);
}

static void *send_everything(void *unused)
{
    for (intptr_t i = 0; i < SELECTORS; i++)
        assert_int_equal(deliver(message_to(object, selectors[i])), i);
    assert_int_equal(deliver(message_to(object, absent)), MISSING);
    assert_false(class_respondsToSelector(cls, absent));
    assert_ptr_equal(objc_getClass("Busy"), cls);
    return unused;
}

static struct sendlab_method *forbidden;
static void (*while_locked)(void);

static void handle_fault(int signal_number)
{
    (void)signal_number;
    while_locked();
    mprotect(forbidden, PAGE_BYTES, PROT_READ);
}

/* A category is read under the lock, so one that cannot be read yet stops this thread there. */
static void run_with_the_lock_held(void (*function)(void))
{
    prepare();
    while_locked = function;
    forbidden = mmap(NULL, PAGE_BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    *forbidden = (struct sendlab_method){selectors[1], body(200), BODY_TYPES};
    mprotect(forbidden, PAGE_BYTES, PROT_NONE);
    sigaction(SIGSEGV, &(struct sigaction){.sa_handler = handle_fault}, NULL);
    const uint64_t misses = sendlab_read_counts().misses;
    sendlab_attach_category(cls, forbidden, 1);
    assert_int_equal(sendlab_read_counts().misses, misses);
    assert_reaches(object, "s1", 200);
}

static void send_here(void)
{
    send_everything(NULL);
}

TEST(a_handler_may_send_while_its_own_thread_holds_the_lock)
{
    run_with_the_lock_held(send_here);
}

static void send_on_another_thread(void)
{
    join_thread(start_thread(send_everything, NULL));
}

TEST(a_send_does_not_wait_for_the_holder_of_the_lock)
{
    run_with_the_lock_held(send_on_another_thread);
}

static int loads_to_go;

static void grow_the_tables(int signal_number)
{
    (void)signal_number;
    send_everything(NULL);
}

static void interrupt_in_time(void)
{
    if (--loads_to_go == 0)
        raise(SIGUSR2);
}

/* A lone thread frees tables at once, but not one that the interrupted probe is reading. */
TEST_ONCE(a_handlers_misses_spare_the_probe_that_it_interrupted)
{
    static char other_stack[PAGE_BYTES];
    sigaltstack(&(stack_t){.ss_sp = other_stack, .ss_size = sizeof other_stack}, NULL);
    prepare();
    path_under_test = PATH_INLINE;
    static const int flags[] = {0, SA_NODEFER, SA_ONSTACK};
    for (size_t i = 0; i < COUNT(flags); i++) {
        sigaction(SIGUSR2, &(struct sigaction){.sa_handler = grow_the_tables, .sa_flags = flags[i]},
                  NULL);
        for (int loads = 1; loads <= 6; loads++) {
            Class fresh = new_class(cls, NULL);
            object_setClass(object, fresh);
            const struct message message = message_to(object, selectors[0]);
            deliver(message);
            loads_to_go = loads;
            const IMP found =
                probe_step_by_step(message.site, fresh, selectors[0], interrupt_in_time);
            assert_true(!found || found == body(0));
        }
    }
}
