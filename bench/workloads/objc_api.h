/* The runtime's API, as the adapter of the runtime that is being measured leaves it. */
#pragma once

#include <sendlab/adapter.h>
#include <sendlab/category.h>
#include <sendlab/forwarding.h>

#ifdef BENCH_ADAPTER
/* A workload that calls one of these says that it needs the feature. */
#pragma weak sendlab_attach_category
#pragma weak sendlab_signature_with_types
#pragma weak sendlab_invocation_invoke_with_target
#else
SENDLAB_ADAPTER(.summary = "The same sites, calling the known method");
#endif

#ifndef SENDLAB_REGISTER_ONE_OF_MANY
#define SENDLAB_REGISTER_ONE_OF_MANY objc_registerClassPair
#endif
#ifndef SENDLAB_REPLACE_METHOD
#define SENDLAB_REPLACE_METHOD(cls, selector, imp)                                                 \
    class_replaceMethod(cls, selector, imp, BODY_TYPES)
#endif
