/* How this machine passes a value of an encoded type, put in libffi's terms. */
#pragma once

#include "runtime/selector/type_parser.h"

#include <ffi.h>

#ifdef __x86_64__
enum { ON_X86_64 = true };
#else
enum { ON_X86_64 = false };
#endif

enum { EIGHTBYTE = 8, LARGEST_IN_REGISTERS = 2 * EIGHTBYTE };

/* It points into itself, so it must not move. */
struct passing {
    ffi_type *type;
    /* What it takes on x86-64, if that many are left. */
    unsigned int integer_registers;
    unsigned int vector_registers;

    ffi_type record;
    ffi_type *elements[LARGEST_IN_REGISTERS + 1];
};

/* Returns NULL, or a constant string that says why the type cannot be passed. */
const char *passing_describe(const struct encoded_type *type, struct passing *passing);
