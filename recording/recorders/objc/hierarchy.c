/* Compares the runtime's classes with what has been written, and writes the differences.
 *
 * Reading the structures, and not the arguments of each call, gets categories, shadowed methods and
 * GCC's own rules for replacing right. Its reflection calls are no use: they run +initialize. */
#include "recording/recorders/objc/recorder.h"

/* Until this bit of `info` is set, the superclass word holds a name. */
enum { LINKS_RESOLVED = 1 << 3 };

static struct note_key side_key(Class side)
{
    return (struct note_key){.topic = NOTE_SIDE, .subject = side};
}

static struct note_key selector_key(SEL selector)
{
    return (struct note_key){.topic = NOTE_SELECTOR, .selector = selector->key};
}

bool hierarchy_knows(Class cls, SEL selector)
{
    return (!cls || note_find(side_key(cls))) && note_find(selector_key(selector));
}

void hierarchy_add_selector(SEL selector)
{
    const char *name = note_find(selector_key(selector)) ? NULL : real.sel_getName(selector);
    if (!name)
        return;
    note_make(selector_key(selector));
    journal_write((struct journal_record){.tag = JOURNAL_SELECTOR, .key = selector->key}, name);
}

/* A note's number is the last scan that met it, so a second meeting is with a shadowed method. */
static void scan_method(Class side, Method method, uint64_t scan)
{
    // NOLINTNEXTLINE(performance-no-int-to-ptr): GCC keeps a selector where we keep its key.
    SEL selector = (SEL)method->key;
    if (!selector)
        return;
    hierarchy_add_selector(selector);
    note_make((struct note_key){.topic = NOTE_OWNER, .subject = method})->value = side;
    struct note *note = note_make((struct note_key){NOTE_METHOD, side, NULL, selector->key});
    if (note->number == scan)
        return;
    if (!note->number || note->value != (const void *)method->imp)
        journal_write((struct journal_record){.tag = JOURNAL_METHOD,
                                              .cls = (uintptr_t)side,
                                              .key = selector->key,
                                              .imp = (uintptr_t)method->imp},
                      "");
    note->number = scan;
    note->value = (const void *)method->imp;
}

void hierarchy_scan_side(Class side)
{
    static uint64_t scans;
    struct note *note = note_find(side_key(side));
    if (!note)
        return;
    note->value = side->methods;
    scans++;
    for (struct objc_method_list *list = side->methods; list; list = list->next)
        for (int32_t index = 0; index < list->count; index++)
            scan_method(side, &list->methods[index], scans);
}

void hierarchy_scan_owner(Method method)
{
    const struct note *note = note_find((struct note_key){.topic = NOTE_OWNER, .subject = method});
    if (note)
        hierarchy_scan_side((Class)note->value);
}

void hierarchy_scan_ancestry(Class side)
{
    for (; side; side = side->info & LINKS_RESOLVED ? side->superclass : Nil)
        hierarchy_scan_side(side);
}

/* GCC puts each new list first, so a side with the same first list has gained nothing. */
static void scan_if_grown(Class side)
{
    if (note_make(side_key(side))->value != side->methods)
        hierarchy_scan_side(side);
}

/* False while an ancestor has yet to be loaded. */
// NOLINTNEXTLINE(misc-no-recursion): as deep as the hierarchy.
static bool scan_class(Class cls)
{
    if (!note_find(side_key(cls))) {
        Class superclass = cls->superclass;
        if (superclass && !(cls->info & LINKS_RESOLVED))
            superclass = real.objc_lookUpClass((const char *)superclass);
        if (cls->superclass && !(superclass && scan_class(superclass)))
            return false;
        journal_write((struct journal_record){.tag = JOURNAL_CLASS,
                                              .cls = (uintptr_t)cls,
                                              .metaclass = (uintptr_t)cls->isa,
                                              .superclass = (uintptr_t)superclass},
                      cls->name);
    }
    scan_if_grown(cls);
    scan_if_grown(cls->isa);
    return true;
}

void hierarchy_scan_class(Class side)
{
    /* A metaclass has its class's name. A class that is not registered cannot be sent to. */
    Class cls = real.objc_lookUpClass(side->name);
    if (cls)
        scan_class(cls);
}

void hierarchy_scan_all(void)
{
    /* More than a trace may have, so that too many are refused and not dropped. */
    static Class classes[1 << 17];
    const int count = real.objc_getClassList(classes, sizeof classes / sizeof(Class));
    for (int index = 0; index < count; index++)
        scan_class(classes[index]);
}
