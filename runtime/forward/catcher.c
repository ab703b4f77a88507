/* Catchers, as libffi closures. */
#include "runtime/forward/signature.h"

#include "runtime/base/fatal.h"
#include "runtime/forward/last_stages.h"

#include <alloca.h>
#include <errno.h>
#include <string.h>
#include <sys/mman.h>

/* libffi wants a narrow integer widened to a whole register. */
static void return_result(const struct frame_slot *slot, const unsigned char *value, void *result)
{
    const unsigned short kind = slot->passing.type->type;
    const bool is_signed =
        kind == FFI_TYPE_SINT8 || kind == FFI_TYPE_SINT16 || kind == FFI_TYPE_SINT32;
    if (is_signed || kind == FFI_TYPE_UINT8 || kind == FFI_TYPE_UINT16 || kind == FFI_TYPE_UINT32) {
        const bool negative = is_signed && value[slot->size - 1] > INT8_MAX;
        memset(result, negative ? UINT8_MAX : 0, sizeof(ffi_arg));
    }
    memcpy(result, value, slot->size);
}

/* The invocation is on the stack, so a send allocates nothing and a throw leaks nothing. */
static void catch_message(ffi_cif *interface, void *result, void **values, void *context)
{
    struct signature *const signature = context;
    void *const memory = alloca(invocation_size(signature));
    struct invocation *const invocation = invocation_place(memory, signature);
    for (unsigned int index = 0; index < interface->nargs; index++) {
        const struct frame_piece piece = signature->pieces[index];
        memcpy(invocation->frame + piece.offset, values[index], piece.size);
    }
    forward_invocation((id)invocation);
    return_result(&signature->result, invocation->frame + signature->result.offset, result);
}

/* ffi_closure_alloc may hand out memory that is both writable and executable. This page is
 * written first, and only then made executable. */
static ffi_closure *map_closure(struct signature *signature)
{
    ffi_closure *const closure =
        mmap(NULL, sizeof *closure, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (closure == MAP_FAILED ||
        ffi_prep_closure_loc(closure, &signature->interface, catch_message, signature, closure) !=
            FFI_OK ||
        mprotect(closure, sizeof *closure, PROT_READ | PROT_EXEC) != 0)
        runtime_fatal("cannot make a page of code to forward \"%.200s\": %s", signature->types,
                      strerror(errno));
    return closure;
}

IMP catcher_for(struct signature *signature)
{
    IMP known = __atomic_load_n(&signature->catcher, __ATOMIC_ACQUIRE);
    if (known)
        return known;
    ffi_closure *const closure = map_closure(signature);
    if (__atomic_compare_exchange_n(&signature->catcher, &known, (IMP)closure, false,
                                    __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE))
        return (IMP)closure;
    munmap(closure, sizeof *closure);
    return known;
}
