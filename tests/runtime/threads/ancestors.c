/* A thread that is stopped in a class's ancestor, while another moves the class away and disposes
 * of that ancestor. */
#include "tests/runtime/harness/fixtures.h"
#include "tests/runtime/harness/sites.h"

#include <sendlab/inspect.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>

enum { PAGE_BYTES = 64 * 1024 };

static Class root, child;

/* With two variables and a method, and between a grandparent of its own and the child. */
static void adopt_child(void)
{
    Class parent = objc_allocateClassPair(new_class(root, NULL), "Parent", 0);
    class_addIvar(parent, "first", 8, 3, "q");
    class_addIvar(parent, "second", 8, 3, "q");
    objc_registerClassPair(parent);
    add_body(parent, "other", 2);
    if (child)
        class_setSuperclass(child, parent);
    else
        child = new_class(parent, NULL);
}

static void *replace_ancestors(void *unused)
{
    for (int round = 0; round < 3; round++) {
        Class parent = class_getSuperclass(child), grandparent = class_getSuperclass(parent);
        class_setSuperclass(child, root);
        objc_disposeClassPair(parent);
        objc_disposeClassPair(grandparent);
        sendlab_reclaim();
        if (round == 2)
            break;
        adopt_child();
        assert_reaches(&(struct objc_object){child}, "work", 1);
    }
    return unused;
}

static int loads_to_go;

static void overtake_in_time(void)
{
    if (--loads_to_go == 0)
        join_thread(start_thread(replace_ancestors, NULL));
    __asm__ volatile("" ::: "memory");
}

TEST_ONCE(a_probe_outlasts_the_ancestors_that_it_reads)
{
    path_under_test = PATH_INLINE;
    root = new_class(Nil, NULL);
    add_body(root, "work", 1);
    for (int loads = 1; loads_to_go == 0; loads++) {
        child = Nil;
        adopt_child();
        const struct message message =
            message_to(&(struct objc_object){child}, sel_registerName("work"));
        deliver(message);
        loads_to_go = loads;
        const IMP found =
            probe_step_by_step(message.site, child, message.selector, overtake_in_time);
        assert_true(!found || found == body(1));
        loads_to_go = loads_to_go < 0 ? 0 : loads_to_go;
    }
}

static char *forbidden_name;

static void overtake_at_fault(int signal_number)
{
    (void)signal_number;
    join_thread(start_thread(replace_ancestors, NULL));
    mprotect(forbidden_name, PAGE_BYTES, PROT_READ);
}

/* The search is stopped where it first compares a name, which is in the parent. */
TEST_ONCE(a_search_without_the_lock_outlasts_them_too)
{
    root = new_class(Nil, NULL);
    add_body(root, "work", 1);
    adopt_child();
    forbidden_name =
        mmap(NULL, PAGE_BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    memcpy(forbidden_name, "absent", sizeof "absent");
    mprotect(forbidden_name, PAGE_BYTES, PROT_NONE);
    sigaction(SIGSEGV, &(struct sigaction){.sa_handler = overtake_at_fault}, NULL);
    assert_null(class_getInstanceVariable(child, forbidden_name));
    assert_ptr_equal(class_getSuperclass(child), root);
}
