/* Loads compiled modules, which arrive in any order.
 *
 * A class needs its superclass; a category or a constant string needs its class. Whatever arrives
 * too early waits under the name that it needs. +load calls are held back while any class waits,
 * so that they meet whole hierarchies; the linker has made sure that each superclass will come. */
#include "runtime/abi/abi.h"
#include "runtime/base/fatal.h"
#include "runtime/base/sending.h"
#include "runtime/class/method.h"
#include "runtime/selector/selector.h"

#include <inttypes.h>
#include <stdlib.h>

/* Something to do with a class and a record, later. */
struct task {
    struct task *next;
    void (*run)(Class cls, void *record);
    Class cls;
    void *record;
};

struct queue {
    struct task *first;
    struct task *last;
};

struct awaited_class {
    const char *name;
    struct queue tasks;
};

/* What follows loading, most urgent first. These run the program's code, with no lock held. */
enum notice { CLASS_LOAD, CATEGORY_LOAD, LOAD_CALLBACK, NOTICE_KINDS };

void (*_objc_load_callback)(Class cls, Category category);

/* Under loading_mutex. */
static struct sendlab_map *awaited_classes;
static size_t waiting_class_count;
static struct queue notices[NOTICE_KINDS];

static void enqueue(struct queue *queue, struct task task)
{
    struct task *added = checked_calloc(1, sizeof *added);
    *added = task;
    *(queue->first ? &queue->last->next : &queue->first) = added;
    queue->last = added;
}

static bool dequeue(struct queue *queue, struct task *task)
{
    struct task *first = queue->first;
    if (!first)
        return false;
    *task = *first;
    queue->first = first->next;
    free(first);
    return true;
}

static struct awaited_class *find_awaited(const char *name)
{
    return map_get_named(awaited_classes, name, offsetof(struct awaited_class, name));
}

/* Calls `run` with the named class: now, or as soon as it has loaded. */
static void with_class(const char *name, void (*run)(Class, void *), void *record)
{
    Class cls = objc_lookUpClass(name);
    if (cls) {
        run(cls, record);
        return;
    }
    struct awaited_class *awaited = find_awaited(name);
    if (!awaited) {
        awaited = checked_calloc(1, sizeof *awaited);
        awaited->name = name;
        runtime_lock();
        sendlab_retire_unread(map_add_named(&awaited_classes, name, awaited));
        runtime_unlock();
    }
    enqueue(&awaited->tasks, (struct task){.run = run, .record = record});
}

static void release_waiters(Class cls)
{
    struct awaited_class *awaited = find_awaited(cls->name);
    if (!awaited)
        return;
    map_remove_named(awaited_classes, cls->name, awaited);
    for (struct task task; dequeue(&awaited->tasks, &task);)
        task.run(cls, task.record);
    free(awaited);
}

static void call_load(Class cls, void *method)
{
    IMP_AS(void (*)(Class, SEL), ((Method)method)->imp)(cls, SELECTOR("load"));
}

static void call_load_callback(Class cls, void *category)
{
    if (_objc_load_callback)
        _objc_load_callback(cls, category);
}

/* +load is taken from one list, so it is never inherited and no category hides another's. */
static void queue_notices(Class cls, Category category, struct objc_method_list *class_methods)
{
    const uintptr_t load = SELECTOR("load")->key;
    for (int32_t i = 0; class_methods && i < class_methods->count; i++)
        if (class_methods->methods[i].key == load)
            enqueue(&notices[category ? CATEGORY_LOAD : CLASS_LOAD],
                    (struct task){NULL, call_load, cls, &class_methods->methods[i]});
    enqueue(&notices[LOAD_CALLBACK], (struct task){NULL, call_load_callback, cls, category});
}

static bool next_notice(struct task *task)
{
    bool found = false;
    lock_take(&loading_mutex);
    for (size_t kind = 0; kind < NOTICE_KINDS && !found && waiting_class_count == 0; kind++)
        found = dequeue(&notices[kind], task);
    lock_release(&loading_mutex);
    return found;
}

static void load_class(Class superclass, void *record)
{
    Class cls = record;
    struct objc_method_list *class_methods = cls->isa->methods;
    runtime_lock();
    protocol_list_adopt(cls->protocols);
    class_adopt(cls, superclass);
    runtime_unlock();
    waiting_class_count--;
    queue_notices(cls, NULL, class_methods);
    release_waiters(cls);
}

static void attach_methods(Class cls, struct objc_method_list *list)
{
    if (!list)
        return;
    method_list_adopt(list);
    method_list_attach(cls, list);
    invalidate_methods(cls, SENDLAB_ALL_KEYS);
}

static void load_category(Class cls, void *record)
{
    Category category = record;
    runtime_lock();
    attach_methods(cls, category->instance_methods);
    attach_methods(cls->isa, category->class_methods);
    for (size_t i = category->protocols ? category->protocols->count : 0; i > 0; i--)
        protocol_attach(cls, category->protocols->protocols[i - 1]);
    runtime_unlock();
    queue_notices(cls, category, category->class_methods);
}

static void load_instances(Class cls, void *record)
{
    runtime_lock();
    for (id *instance = ((struct static_instances *)record)->instances; *instance; instance++) {
        if (cls == &protocol_class)
            protocol_adopt((struct objc_protocol *)*instance);
        else
            (*instance)->class_pointer = cls;
    }
    runtime_unlock();
}

static void load_symbols(const struct module_symbols *symbols)
{
    void *const *classes = symbols->definitions;
    void *const *categories = classes + symbols->class_count;
    struct static_instances **instances = categories[symbols->category_count];

    size_t selector_count = 0;
    while (symbols->selectors && symbols->selectors[selector_count].key)
        selector_count++;

    runtime_lock();
    selectors_expect_many();
    selectors_adopt(symbols->selectors, selector_count, sizeof *symbols->selectors);
    /* clang lists a module's protocols in a category of a class that never comes. */
    for (size_t i = 0; i < symbols->category_count; i++)
        protocol_list_adopt(((Category)categories[i])->protocols);
    runtime_unlock();

    waiting_class_count += symbols->class_count;
    for (size_t i = 0; i < symbols->class_count; i++) {
        const char *superclass_name = (const char *)((Class)classes[i])->superclass;
        if (superclass_name)
            with_class(superclass_name, load_class, classes[i]);
        else
            load_class(Nil, classes[i]);
    }
    for (size_t i = 0; i < symbols->category_count; i++)
        with_class(((Category)categories[i])->class_name, load_category, categories[i]);
    for (; instances && *instances; instances++)
        with_class((*instances)->class_name, load_instances, *instances);
}

void __objc_exec_class(struct objc_module *module)
{
    if (module->version != MODULE_VERSION || module->size != sizeof *module)
        runtime_fatal("sendlab: a module has ABI version %" PRIu64
                      ", not %d: compile it with gcc, or with "
                      "clang -fobjc-runtime=gcc",
                      module->version, MODULE_VERSION);
    builtin_classes_load();
    sendlab_keep_loaded(module);

    lock_take(&loading_mutex);
    load_symbols(module->symbols);
    lock_release(&loading_mutex);

    for (struct task task; next_notice(&task);)
        task.run(task.cls, task.record);
}
