/* The runtime's functions, as the program now finds them.
 *
 * Each calls the real one first, with no lock held, since a lookup can run +initialize or a
 * resolver, which send, change classes and throw. So a send is written after the changes that it
 * caused. Threads' events are merged in the order in which they take the lock. */
#include "recording/recorders/objc/recorder.h"

#include <errno.h>
#include <pthread.h>

#define THREAD_LOCAL _Thread_local __attribute__((tls_model("initial-exec")))

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
/* A signal handler that sends while its thread holds the lock goes unrecorded. */
static THREAD_LOCAL bool inside;
/* The module that this thread is loading has brought classes that its +load may use. */
static THREAD_LOCAL bool loading;

static void start_once(void)
{
    const int saved_errno = errno;
    find_real_runtime();
    if (real.mutex)
        journal_claim();
    errno = saved_errno;
}

static const struct real_runtime *runtime(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, start_once);
    return &real;
}

struct critical_section {
    bool with_runtime;
    int saved_errno;
};

static bool enter(struct critical_section *section, bool with_runtime)
{
    if (!journal_is_ours() || inside)
        return false;
    inside = true;
    *section = (struct critical_section){with_runtime, errno};
    if (with_runtime)
        real.objc_mutex_lock(*real.mutex);
    pthread_mutex_lock(&lock);
    return true;
}

static void leave(const struct critical_section *section)
{
    pthread_mutex_unlock(&lock);
    if (section->with_runtime)
        real.objc_mutex_unlock(*real.mutex);
    errno = section->saved_errno;
    inside = false;
}

/* Catches up with the runtime by a function of hierarchy.c, which needs both locks. */
#define CATCH_UP(scan)                                                                             \
    do {                                                                                           \
        struct critical_section section;                                                           \
        if (enter(&section, true)) {                                                               \
            scan;                                                                                  \
            leave(&section);                                                                       \
        }                                                                                          \
    } while (0)

/* False if the class or the selector has not been written yet. */
static bool write_event(struct note_key step, SEL selector, uintptr_t answer)
{
    struct critical_section section;
    if (inside && journal_is_ours())
        journal_omit(JOURNAL_IN_HANDLERS);
    if (!enter(&section, false))
        return true;
    bool written = step_repeat(step);
    if (!written && hierarchy_knows((Class)step.subject, selector)) {
        step_add(step, answer);
        written = true;
    }
    leave(&section);
    return written;
}

static void record(enum journal_tag tag, const void *site, Class cls, SEL selector,
                   uintptr_t answer)
{
    journal_count_fork();
    if (loading) {
        loading = false;
        CATCH_UP(hierarchy_scan_all());
    }
    if (!selector)
        return;
    const struct note_key step = {tag, cls, site, selector->key};
    if (write_event(step, selector, answer))
        return;
    CATCH_UP(hierarchy_add_selector(selector));
    if (cls)
        CATCH_UP(hierarchy_scan_class(cls));
    write_event(step, selector, answer);
}

IMP objc_msg_lookup(id receiver, SEL selector)
{
    Class cls = object_getClass(receiver);
    const IMP imp = runtime()->objc_msg_lookup(receiver, selector);
    record(JOURNAL_SEND, __builtin_return_address(0), cls, selector, (uintptr_t)imp);
    return imp;
}

IMP objc_msg_lookup_super(struct objc_super *super, SEL selector)
{
    Class cls = super->self ? super->super_class : Nil;
    const IMP imp = runtime()->objc_msg_lookup_super(super, selector);
    record(JOURNAL_SUPER, __builtin_return_address(0), cls, selector, (uintptr_t)imp);
    return imp;
}

BOOL class_respondsToSelector(Class cls, SEL selector)
{
    const BOOL responds = runtime()->class_respondsToSelector(cls, selector);
    if (cls)
        record(JOURNAL_RESPONDS, __builtin_return_address(0), cls, selector, responds);
    return responds;
}

// NOLINTNEXTLINE(bugprone-reserved-identifier): the compiler calls it by this name.
void __objc_exec_class(void *module)
{
    loading = true;
    runtime()->__objc_exec_class(module);
    loading = false;
    CATCH_UP(hierarchy_scan_all());
}

void objc_registerClassPair(Class cls)
{
    runtime()->objc_registerClassPair(cls);
    if (cls)
        CATCH_UP(hierarchy_scan_class(cls));
}

BOOL class_addMethod(Class cls, SEL selector, IMP imp, const char *types)
{
    const BOOL added = runtime()->class_addMethod(cls, selector, imp, types);
    if (added)
        CATCH_UP(hierarchy_scan_side(cls));
    return added;
}

IMP method_setImplementation(Method method, IMP imp)
{
    const IMP old = runtime()->method_setImplementation(method, imp);
    CATCH_UP(hierarchy_scan_owner(method));
    return old;
}

void method_exchangeImplementations(Method first, Method second)
{
    runtime()->method_exchangeImplementations(first, second);
    CATCH_UP(hierarchy_scan_owner(first));
    CATCH_UP(hierarchy_scan_owner(second));
}

/* GCC replaces an inherited method in the ancestor that has it. */
IMP class_replaceMethod(Class cls, SEL selector, IMP imp, const char *types)
{
    const IMP old = runtime()->class_replaceMethod(cls, selector, imp, types);
    CATCH_UP(hierarchy_scan_ancestry(cls));
    return old;
}
