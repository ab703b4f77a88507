/* Opening fresh copies of tests/runtime/plugin.c. */
#ifndef TESTS_RUNTIME_PLUGINS_H
#define TESTS_RUNTIME_PLUGINS_H

#include <objc/runtime.h>
#include <stdint.h>

#define HOST_NAME_MARK "the name of the host's class"
#define OWN_NAME_MARK "the name of the plug-in's class"

struct plugin {
    Class (*find_host)(void); /* As compiled code finds the receiver of a class message. */
    IMP (*lookup_at_site)(uint32_t site, id receiver, SEL selector);
};

/* Returns the handle. The plug-in defines a subclass of `host`, whose method -plugin returns its
 * name; or with an empty name, it has no module at all. */
void *open_plugin(Class host, const char *name, const struct plugin **plugin);

#endif
