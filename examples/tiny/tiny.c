/* Each class has a direct-mapped cache of pointers to methods. A method never moves, so a hit needs
 * no lock. For trying the gate, -DTINY_SLOW=N adds N instructions to each lookup, and -DTINY_WRONG
 * makes a hit forget to compare names. */
#include "tiny.h"

#include <pthread.h>
#include <search.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifndef TINY_SLOW
#define TINY_SLOW 0
#endif
#ifdef TINY_WRONG
enum { COMPARES_NAMES = false };
#else
enum { COMPARES_NAMES = true };
#endif

enum { SLOTS = 128 };

struct tiny_name {
    const char *text;
    uint32_t slot;
};

struct method {
    const struct tiny_name *name;
    tiny_function _Atomic function;
    struct method *next;
};

struct tiny_class {
    struct tiny_object object;
    struct tiny_class *parent, *next_in_use;
    struct method *methods;
    bool is_in_use;
    struct method *_Atomic cache[SLOTS];
};

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static struct tiny_class *classes_in_use;

static void *allocate(size_t size)
{
    void *block = calloc(1, size);
    if (!block)
        abort();
    return block;
}

static int compare_names(const void *left, const void *right)
{
    return strcmp(((const struct tiny_name *)left)->text, ((const struct tiny_name *)right)->text);
}

const struct tiny_name *tiny_intern(const char *text)
{
    static void *names;
    static uint32_t count;
    pthread_mutex_lock(&mutex);
    struct tiny_name **node = tfind(&(struct tiny_name){text, 0}, &names, compare_names);
    struct tiny_name *name = node ? *node : allocate(sizeof *name);
    if (!node) {
        *name = (struct tiny_name){strdup(text), count++ % SLOTS};
        if (!name->text || !tsearch(name, &names, compare_names))
            abort();
    }
    pthread_mutex_unlock(&mutex);
    return name;
}

struct tiny_class *tiny_subclass(struct tiny_class *parent)
{
    struct tiny_class *cls = allocate(2 * sizeof *cls), *meta = cls + 1;
    cls->object.cls = meta->object.cls = meta;
    cls->parent = parent;
    meta->parent = parent ? parent->object.cls : cls;
    return cls;
}

struct tiny_object *tiny_new(struct tiny_class *cls, size_t extra_bytes)
{
    struct tiny_object *object = allocate(sizeof *object + extra_bytes);
    object->cls = cls;
    return object;
}

static struct method *own_method(const struct tiny_class *cls, const struct tiny_name *name)
{
    struct method *method = cls->methods;
    while (method && method->name != name)
        method = method->next;
    return method;
}

static tiny_function define(struct tiny_class *cls, const struct tiny_name *name,
                            tiny_function function, bool replaces)
{
    pthread_mutex_lock(&mutex);
    struct method *method = own_method(cls, name);
    const tiny_function former = method ? method->function : NULL;
    if (!method) {
        method = allocate(sizeof *method);
        *method = (struct method){name, function, cls->methods};
        cls->methods = method;
        for (struct tiny_class *each = classes_in_use; each; each = each->next_in_use)
            each->cache[name->slot] = NULL;
    } else if (replaces) {
        method->function = function;
    }
    pthread_mutex_unlock(&mutex);
    return former;
}

bool tiny_define(struct tiny_class *cls, const struct tiny_name *name, tiny_function function)
{
    return !define(cls, name, function, false);
}

tiny_function tiny_redefine(struct tiny_class *cls, const struct tiny_name *name,
                            tiny_function function)
{
    return define(cls, name, function, true);
}

static struct method *search_and_fill(struct tiny_class *cls, const struct tiny_name *name)
{
    pthread_mutex_lock(&mutex);
    struct method *method = NULL;
    for (const struct tiny_class *owner = cls; owner && !method; owner = owner->parent)
        method = own_method(owner, name);
    if (method)
        cls->cache[name->slot] = method;
    if (!cls->is_in_use) {
        cls->is_in_use = true;
        cls->next_in_use = classes_in_use;
        classes_in_use = cls;
    }
    pthread_mutex_unlock(&mutex);
    return method;
}

bool tiny_understands(struct tiny_class *cls, const struct tiny_name *name)
{
    return search_and_fill(cls, name) != NULL;
}

__attribute__((noinline)) static tiny_function miss(struct tiny_class *cls,
                                                    const struct tiny_name *name)
{
    const struct method *method = search_and_fill(cls, name);
    if (!method) {
        fprintf(stderr, "tiny: nothing understands %s\n", name->text);
        abort();
    }
    return method->function;
}

static inline tiny_function find(struct tiny_class *cls, const struct tiny_name *name)
{
    __asm__ volatile(".rept %c0; nop; .endr" : : "i"(TINY_SLOW));
    const struct method *method = cls->cache[name->slot];
    return method && (!COMPARES_NAMES || method->name == name) ? method->function : miss(cls, name);
}

static uintptr_t return_zero(void)
{
    return 0;
}

tiny_function tiny_lookup(struct tiny_object *self, const struct tiny_name *name)
{
    return self ? find(self->cls, name) : (tiny_function)return_zero;
}

tiny_function tiny_lookup_super(const struct tiny_super *super, const struct tiny_name *name)
{
    return super->self ? find(super->start, name) : (tiny_function)return_zero;
}
