/* tiny: a small object runtime that has nothing to do with sendlab, and stands for yours. */
#ifndef TINY_H
#define TINY_H

#include <stdbool.h>
#include <stddef.h>

struct tiny_class;
struct tiny_name;
typedef void (*tiny_function)(void);

/* A class is an object too, and its class holds the class methods. */
struct tiny_object {
    struct tiny_class *cls;
};

struct tiny_super {
    struct tiny_object *self;
    struct tiny_class *start;
};

const struct tiny_name *tiny_intern(const char *text);
struct tiny_class *tiny_subclass(struct tiny_class *parent);
struct tiny_object *tiny_new(struct tiny_class *cls, size_t extra_bytes);

/* False if the class has a method of that name already. */
bool tiny_define(struct tiny_class *cls, const struct tiny_name *name, tiny_function function);
/* Returns the former function, or NULL. */
tiny_function tiny_redefine(struct tiny_class *cls, const struct tiny_name *name,
                            tiny_function function);
bool tiny_understands(struct tiny_class *cls, const struct tiny_name *name);

/* The function to call with the receiver, the name and the arguments. For NULL it returns 0. */
tiny_function tiny_lookup(struct tiny_object *self, const struct tiny_name *name);
tiny_function tiny_lookup_super(const struct tiny_super *super, const struct tiny_name *name);

#endif
