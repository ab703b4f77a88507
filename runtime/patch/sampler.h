/* Between the messengers in asm/ARCH/patching/ and the sampler. */
#ifndef RUNTIME_PATCH_SAMPLER_H
#define RUNTIME_PATCH_SAMPLER_H

#include "runtime/forward.h"

#include <objc/message.h>

/* Each send that reaches a messenger takes one from this. Below zero, it comes to one of these. */
extern _Thread_local int32_t sends_before_sample __attribute__((tls_model("initial-exec")));

IMP sample_lookup(id receiver, SEL selector);
IMP sample_lookup_super(struct objc_super *super, SEL selector);
/* Called as messenger_miss is, from a frame that has a frame pointer. */
IMP sample_send(id *receiver, SEL selector, Class cls, enum result_convention entry);
IMP sample_send_super(id *receiver, SEL selector, Class cls, enum result_convention entry);

/* In assembly. */
IMP uncounted_lookup(id receiver, SEL selector);
IMP uncounted_lookup_super(struct objc_super *super, SEL selector);

#endif
