/* A SendlabSignature: a method's types, laid out as a frame and prepared for libffi. */
#pragma once

#include "runtime/forward/forward.h"
#include "runtime/forward/passing.h"

enum { FRAME_ALIGNMENT = 16 };

/* The result or one argument, and its place in an invocation's frame. */
struct frame_slot {
    char *type;
    size_t offset;
    size_t size;
    struct passing passing;
};

/* The bytes of the frame that libffi sees as one argument; nearly always a whole slot. */
struct frame_piece {
    size_t offset;
    size_t size;
};

/* Constant once made, but for `catcher`. */
struct signature {
    Class isa;
    struct signature *next; /* In its bucket. */
    char *types;
    enum result_convention convention;
    size_t frame_size;

    ffi_cif interface;
    ffi_type **piece_types;
    struct frame_piece *pieces;
    IMP catcher; /* See catcher_for. */

    struct frame_slot result;
    size_t argument_count;
    struct frame_slot arguments[];
};

/* Ends the program unless the object is a signature. */
struct signature *signature_from(id object);

/* As sendlab_signature_with_types, but a problem ends the program. */
id signature_or_die(const char *types);

/* NULL past the last argument. */
static inline const struct frame_slot *signature_argument(const struct signature *signature,
                                                          size_t index)
{
    return index < signature->argument_count ? &signature->arguments[index] : NULL;
}

/* Makes a new signature with no class yet, or returns NULL and sets `*problem`. */
struct signature *signature_build(const char *types, const char **problem);
void signature_destroy(struct signature *signature);

/* An IMP that packs its arguments into an invocation and forwards that. It is made on first use,
 * and holds no state, so any send may use it. */
IMP catcher_for(struct signature *signature);

/* A SendlabInvocation: one message's arguments and result, laid out by its signature. */
struct invocation {
    Class isa;
    struct signature *signature;
    bool on_heap;
    _Alignas(FRAME_ALIGNMENT) unsigned char frame[];
};

static inline size_t invocation_size(const struct signature *signature)
{
    return sizeof(struct invocation) + signature->frame_size;
}

/* Makes invocation_size bytes of aligned memory into an invocation whose frame is all zeros. */
struct invocation *invocation_place(void *memory, struct signature *signature);
