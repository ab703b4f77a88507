/* An adapter lets sendlab measure a runtime that it did not build. It is one C file, which is put
 * ahead of each workload and call site when they are compiled for that runtime.
 *
 * They call the functions of <objc/runtime.h> and <objc/message.h>, and take an object's first word
 * to be its class. Where the runtime differs, the adapter defines a macro with the function's name,
 * or one of those below. Its own functions must be static inline. To rename a function, define
 * that macro before including this file. The lookups can only be renamed, so that nothing of the
 * adapter is on the path of a send. A workload that calls what the runtime lacks gets empty rows.
 *
 *   SENDLAB_SENDS                          sites call objc_msgSend, and not objc_msg_lookup
 *   SENDLAB_REGISTER_ONE_OF_MANY(cls)      objc_registerClassPair for a large set-up, which may
 *                                          leave work to the first send
 *   SENDLAB_REPLACE_METHOD(cls, sel, imp)  replaces the class's own method, as a trace does
 */
#ifndef SENDLAB_ADAPTER_H
#define SENDLAB_ADAPTER_H

#ifndef SENDLAB_ONLY_FACTS
#include <objc/message.h>
#include <objc/runtime.h>
#endif
#include <stdbool.h>

struct sendlab_adapter {
    const char *summary;
    bool lacks_resolver;          /* It never sends +resolveInstanceMethod: by itself. */
    bool root_metaclass_is_apart; /* A root class does not answer its own instance methods. */

    /* Only for the adapters that come with sendlab. */
    const char *name;
    const char *library;  /* How the name of its file starts. */
    const char *mark;     /* A symbol that it exports, and no other runtime. */
    const char *variable; /* The one that names its prefix, or NULL if GCC finds it. */
};

/* Once, at the end of the file. */
#define SENDLAB_ADAPTER(...)                                                                       \
    static const struct sendlab_adapter sendlab_adapter                                            \
        __attribute__((used, aligned(8), section("sendlab_adapters"))) = {__VA_ARGS__}

#endif
