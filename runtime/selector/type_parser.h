/* The one parser of type encodings. It allocates nothing and takes no lock. */
#pragma once

#include <objc/encoding.h>
#include <stdbool.h>

/* One type, as pointers into its encoding. */
struct encoded_type {
    const char *code; /* Its first character, after any field name and qualifiers. */
    const char *end;
    const char *inner; /* Its element or first member, if it has one. */
    bool sized;        /* False for an unknown, incomplete or huge type. */
    size_t size;
    size_t alignment;
    size_t bit_position; /* Of a bit-field, from the start of its struct. */
};

/* Reads the type at the start of `text`. Returns NULL, or a constant string that says what is
 * wrong with it. */
const char *type_parse(const char *text, struct encoded_type *type);

/* As type_parse, but ends the program on a problem. */
struct encoded_type type_parse_or_die(const char *text);

/* Where `member` goes in the struct or union that `opener` starts, given the bytes used so far. */
size_t member_offset(char opener, size_t used, const struct encoded_type *member);

static inline bool ends_members(char character)
{
    return character == _C_STRUCT_E || character == _C_UNION_E;
}

static inline size_t round_up(size_t size, size_t alignment)
{
    return (size + alignment - 1) / alignment * alignment;
}
