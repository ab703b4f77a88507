/* Describes encoded types to libffi, and says how results come back.
 *
 * libffi knows no unions, arrays or bit-fields. But both ABIs place a record by its size and by
 * the kinds of scalar in each eightbyte, so each record is described as a flat one that is placed
 * the same way. */
#include "runtime/forward/passing.h"

#include "runtime/forward/forward.h"

#include <limits.h>
#include <sys/param.h>

/* AArch64 passes up to four members of one floating type in vector registers. */
enum { MAX_UNIFORM_MEMBERS = 4, LARGEST_UNIFORM = MAX_UNIFORM_MEMBERS * sizeof(long double) };

enum scalar_kind {
    KIND_INTEGER = 1 << 0,
    KIND_FLOAT = 1 << 1,
    KIND_DOUBLE = 1 << 2,
    KIND_LONG_DOUBLE = 1 << 3,
    KIND_VECTOR = 1 << 4,
};

/* Sets of scalar_kind. Empty for a type so large that its contents do not matter. */
struct contents {
    unsigned int anywhere;
    unsigned int in_eightbyte[LARGEST_UNIFORM / EIGHTBYTE];
};

static enum scalar_kind kind_of(char code)
{
    switch (code) {
    case _C_FLT:
        return KIND_FLOAT;
    case _C_DBL:
        return KIND_DOUBLE;
    case _C_LNG_DBL:
        return KIND_LONG_DOUBLE;
    case _C_VECTOR:
        return KIND_VECTOR;
    default:
        return KIND_INTEGER;
    }
}

static void gather(const struct encoded_type *type, size_t offset, struct contents *contents)
{
    if (type->size == 0)
        return;
    if (*type->code == _C_STRUCT_B || *type->code == _C_UNION_B) {
        size_t used = 0;
        for (const char *next = type->inner; !ends_members(*next);) {
            const struct encoded_type member = type_parse_or_die(next);
            const size_t start = member_offset(*type->code, used, &member);
            gather(&member, offset + start, contents);
            used = MAX(used, start + member.size);
            next = member.end;
        }
    } else if (*type->code == _C_ARY_B || *type->code == _C_COMPLEX) {
        const struct encoded_type element = type_parse_or_die(type->inner);
        for (size_t start = 0; start < type->size; start += element.size)
            gather(&element, offset + start, contents);
    } else {
        contents->anywhere |= kind_of(*type->code);
        for (size_t byte = offset; byte < offset + type->size; byte++)
            contents->in_eightbyte[byte / EIGHTBYTE] |= kind_of(*type->code);
    }
}

static struct contents contents_of(const struct encoded_type *type)
{
    struct contents contents = {0};
    if (type->size <= LARGEST_UNIFORM)
        gather(type, 0, &contents);
    return contents;
}

/* By a set of kinds with no vector in it. NULL unless that is one floating kind alone. */
static ffi_type *const floating_types[KIND_VECTOR] = {
    [KIND_FLOAT] = &ffi_type_float,
    [KIND_DOUBLE] = &ffi_type_double,
    [KIND_LONG_DOUBLE] = &ffi_type_longdouble,
};

/* NULL for a type that is neither an integer nor a pointer. */
static ffi_type *const integer_types[UCHAR_MAX + 1] = {
    [_C_CHR] = &ffi_type_sint8,       [_C_UCHR] = &ffi_type_uint8,
    [_C_BOOL] = &ffi_type_uint8,      [_C_SHT] = &ffi_type_sint16,
    [_C_USHT] = &ffi_type_uint16,     [_C_INT] = &ffi_type_sint32,
    [_C_UINT] = &ffi_type_uint32,     [_C_LNG] = &ffi_type_uint64,
    [_C_ULNG] = &ffi_type_uint64,     [_C_LNG_LNG] = &ffi_type_uint64,
    [_C_ULNG_LNG] = &ffi_type_uint64, [_C_ID] = &ffi_type_pointer,
    [_C_CLASS] = &ffi_type_pointer,   [_C_SEL] = &ffi_type_pointer,
    [_C_PTR] = &ffi_type_pointer,     [_C_CHARPTR] = &ffi_type_pointer,
    [_C_ATOM] = &ffi_type_pointer,
};

/* x86-64 gives an eightbyte with no integer in it a vector register. */
static void describe_eightbytes(size_t size, const struct contents *contents,
                                struct passing *passing)
{
    ffi_type **element = passing->elements;
    for (size_t start = 0; start < size; start += EIGHTBYTE) {
        const size_t length = MIN(size - start, EIGHTBYTE);
        if (ON_X86_64 && !(contents->in_eightbyte[start / EIGHTBYTE] & KIND_INTEGER)) {
            *element++ = length == EIGHTBYTE ? &ffi_type_double : &ffi_type_float;
            passing->vector_registers++;
        } else {
            for (size_t byte = 0; byte < length; byte++)
                *element++ = &ffi_type_uint8;
            passing->integer_registers++;
        }
    }
}

static bool is_complex_long_double(const struct encoded_type *type)
{
    return *type->code == _C_COMPLEX && *type->inner == _C_LNG_DBL;
}

static const char *describe_by_contents(const struct encoded_type *type, struct passing *passing)
{
    const struct contents contents = contents_of(type);
    if (contents.anywhere & KIND_VECTOR || type->alignment > _Alignof(long double))
        return "libffi cannot pass a vector";

    /* libffi keeps a size that is already set, whatever the elements add up to. */
    passing->record = (ffi_type){.size = type->size,
                                 .alignment = (unsigned short)type->alignment,
                                 .type = FFI_TYPE_STRUCT,
                                 .elements = passing->elements};
    passing->type = &passing->record;

    ffi_type *const uniform = floating_types[contents.anywhere];
    if (uniform && type->size == uniform->size) {
        passing->type = uniform;
        passing->vector_registers = uniform != &ffi_type_longdouble;
    } else if (is_complex_long_double(type)) {
        passing->type = &ffi_type_complex_longdouble;
    } else if (!ON_X86_64 && uniform && type->size <= MAX_UNIFORM_MEMBERS * uniform->size) {
        for (size_t index = 0; index < type->size / uniform->size; index++)
            passing->elements[index] = uniform;
    } else if (type->size > LARGEST_IN_REGISTERS) {
        passing->elements[0] = &ffi_type_uint8;
        /* AArch64 passes its address, which libffi 3.4.4 would align as the record itself. */
        if (!ON_X86_64)
            passing->record.alignment = EIGHTBYTE;
    } else if (type->alignment > EIGHTBYTE) {
        return "libffi cannot pass a 128-bit integer, or a small union with a long double";
    } else {
        describe_eightbytes(type->size, &contents, passing);
    }
    return NULL;
}

const char *passing_describe(const struct encoded_type *type, struct passing *passing)
{
    *passing = (struct passing){.type = integer_types[(unsigned char)*type->code]};
    if (passing->type) {
        passing->integer_registers = 1;
        return NULL;
    }
    if (!type->sized)
        return "a type is unknown, incomplete or huge, so it can be passed only by pointer";
    if (type->size == 0)
        return "libffi cannot pass an empty struct";
    if (*type->code == _C_VOID || *type->code == _C_BFLD || *type->code == _C_ARY_B)
        return "void is no argument, an array no result, and a lone bit-field neither";
    return describe_by_contents(type, passing);
}

enum result_convention result_convention_of(const char *types)
{
    struct encoded_type type;
    if (!ON_X86_64 || !types || type_parse(types, &type) || type.size < LARGEST_IN_REGISTERS)
        return RESULT_IN_REGISTERS;
    if (is_complex_long_double(&type))
        return RESULT_PAIR_ON_X87;

    /* A vector wider than 16 bytes is taken to be in a register, as it is with AVX. */
    if (type.size > LARGEST_IN_REGISTERS)
        return *type.code == _C_VECTOR ? RESULT_IN_REGISTERS : RESULT_IN_MEMORY;
    const struct contents contents = contents_of(&type);
    if (contents.anywhere == KIND_LONG_DOUBLE)
        return RESULT_ON_X87;

    /* A long double that shares a union is in memory, unless integers overlay both its halves. */
    const bool overlaid = contents.in_eightbyte[0] & contents.in_eightbyte[1] & KIND_INTEGER;
    return contents.anywhere & KIND_LONG_DOUBLE && !overlaid ? RESULT_IN_MEMORY
                                                             : RESULT_IN_REGISTERS;
}
