/* Turns a method's type encoding into a signature. */
#include "runtime/base/fatal.h"
#include "runtime/forward/signature.h"

#include <sendlab/forwarding.h>
#include <stdlib.h>
#include <string.h>

enum { INTEGER_REGISTERS = 6, VECTOR_REGISTERS = 8 }; /* For arguments, on x86-64. */

static const char *count_arguments(const char *types, size_t *count)
{
    size_t argspecs = 0;
    for (struct encoded_type type; *types; types = objc_skip_offset(type.end)) {
        const char *const problem = type_parse(types, &type);
        if (problem)
            return problem;
        if (argspecs++ > SENDLAB_MAX_ARGUMENTS)
            return "there are more than 256 arguments";
    }
    if (argspecs < 3)
        return "a method needs a result, self and _cmd, as in \"v@:\"";
    *count = argspecs - 1;
    return NULL;
}

/* Fills the slot from the argspec at `*cursor`, and gives it the next place in the frame. */
static const char *read_slot(struct signature *signature, const char **cursor,
                             struct frame_slot *slot)
{
    struct encoded_type type = type_parse_or_die(*cursor);
    const size_t length = (size_t)(type.end - *cursor);
    slot->type = memcpy(checked_calloc(length + 1, 1), *cursor, length);
    *cursor = objc_skip_offset(type.end);

    const bool is_result = slot == &signature->result;
    if (is_result && *type.code == _C_VOID) {
        slot->passing.type = &ffi_type_void;
        return NULL;
    }
    /* Compilers encode an array parameter as declared, but pass its address. */
    if (!is_result && *type.code == _C_ARY_B)
        type = type_parse_or_die("^v");

    slot->offset = signature->frame_size;
    slot->size = type.size;
    /* libffi reads and writes small values as whole registers, so slots are padded. */
    signature->frame_size += round_up(type.size, FRAME_ALIGNMENT);
    if (signature->frame_size > SENDLAB_MAX_FRAME_BYTES)
        return "the arguments and result take more than 256 KiB";
    return passing_describe(&type, &slot->passing);
}

static const char *read_slots(struct signature *signature)
{
    const char *cursor = signature->types;
    const char *problem = read_slot(signature, &cursor, &signature->result);
    for (size_t index = 0; !problem && index < signature->argument_count; index++)
        problem = read_slot(signature, &cursor, &signature->arguments[index]);
    if (problem)
        return problem;

    const bool receives = signature->arguments[0].passing.type == &ffi_type_pointer &&
                          signature->arguments[1].passing.type == &ffi_type_pointer;
    return receives ? NULL : "the first two arguments are not self and _cmd, as in \"v@:\"";
}

/* On x86-64, libffi 3.4.4 copies the whole of a struct into its first integer register, and from
 * the last such register that spills into the first floating-point argument. Passing the halves
 * of that one struct as two scalars puts them in the same registers without harm. */
static size_t find_struct_to_split(const struct signature *signature)
{
    unsigned int integers = signature->convention == RESULT_IN_MEMORY;
    unsigned int vectors = 0;
    for (size_t index = 0; ON_X86_64 && index < signature->argument_count; index++) {
        const struct passing *const passing = &signature->arguments[index].passing;
        if (integers + passing->integer_registers > INTEGER_REGISTERS ||
            vectors + passing->vector_registers > VECTOR_REGISTERS)
            continue;
        integers += passing->integer_registers;
        vectors += passing->vector_registers;
        if (integers == INTEGER_REGISTERS && passing->vector_registers &&
            passing->elements[0] == &ffi_type_uint8)
            return index;
    }
    return SIZE_MAX;
}

static const char *prepare_interface(struct signature *signature)
{
    const size_t capacity = signature->argument_count + 1;
    struct frame_piece *const pieces = signature->pieces = checked_calloc(capacity, sizeof *pieces);
    ffi_type **const types = signature->piece_types = checked_calloc(capacity, sizeof(ffi_type *));
    const size_t split = find_struct_to_split(signature);

    unsigned int count = 0;
    for (size_t index = 0; index < signature->argument_count; index++, count++) {
        const struct frame_slot *const slot = &signature->arguments[index];
        pieces[count] = (struct frame_piece){slot->offset, slot->size};
        types[count] = slot->passing.type;
        if (index == split) {
            pieces[count].size = EIGHTBYTE;
            types[count++] = &ffi_type_uint64;
            pieces[count] = (struct frame_piece){slot->offset + EIGHTBYTE, slot->size - EIGHTBYTE};
            types[count] = slot->passing.elements[EIGHTBYTE];
        }
    }
    const ffi_status status = ffi_prep_cif(&signature->interface, FFI_DEFAULT_ABI, count,
                                           signature->result.passing.type, types);
    return status == FFI_OK ? NULL : "libffi refuses these types";
}

struct signature *signature_build(const char *types, const char **problem)
{
    size_t count;
    *problem = count_arguments(types, &count);
    if (*problem)
        return NULL;

    struct signature *const signature =
        checked_calloc(1, sizeof *signature + count * sizeof(struct frame_slot));
    signature->types = checked_strdup(types);
    signature->convention = result_convention_of(types);
    signature->argument_count = count;
    *problem = read_slots(signature);
    if (!*problem)
        *problem = prepare_interface(signature);
    if (!*problem)
        return signature;
    signature_destroy(signature);
    return NULL;
}

void signature_destroy(struct signature *signature)
{
    for (size_t index = 0; index < signature->argument_count; index++)
        free(signature->arguments[index].type);
    free(signature->result.type);
    free(signature->pieces);
    free(signature->piece_types);
    free(signature->types);
    free(signature);
}
