/* The runtime API, from the headers of the runtime that is being measured. */
#ifndef BENCH_PEERS_OBJC_API_H
#define BENCH_PEERS_OBJC_API_H

#ifdef BENCH_PEER_HEADER
#include BENCH_PEER_HEADER
#else
#include <objc/message.h>
#include <objc/runtime.h>
#endif

/* objc_registerClassPair for a large set-up. It may leave work to the first send, so that must not
 * be timed. */
#ifndef REGISTER_ONE_OF_MANY
#define REGISTER_ONE_OF_MANY objc_registerClassPair
#endif

#endif
