/* Reads a type encoding by recursive descent, working out size and alignment on the way. */
#include "runtime/selector/type_parser.h"

#include "runtime/base/fatal.h"

#include <limits.h>
#include <string.h>
#include <sys/param.h>

enum { MAX_DEPTH = 128 };

/* Sizes must fit the API's int after rounding. Numbers saturate, so products cannot overflow. */
static const size_t size_limit = INT_MAX - 15;

static const unsigned char scalar_sizes[UCHAR_MAX + 1] = {
    [_C_CHR] = 1,     [_C_UCHR] = 1,     [_C_BOOL] = 1,     [_C_VOID] = 1, [_C_SHT] = 2,
    [_C_USHT] = 2,    [_C_INT] = 4,      [_C_UINT] = 4,     [_C_FLT] = 4,  [_C_LNG] = 8,
    [_C_ULNG] = 8,    [_C_LNG_LNG] = 8,  [_C_ULNG_LNG] = 8, [_C_DBL] = 8,  [_C_ID] = 8,
    [_C_CLASS] = 8,   [_C_SEL] = 8,      [_C_CHARPTR] = 8,  [_C_ATOM] = 8, [_C_LNG_DBL] = 16,
    [_C_INT128] = 16, [_C_UINT128] = 16,
};
_Static_assert(sizeof(long) == 8 && sizeof(long double) == 16, "scalar_sizes is for LP64");

static const char *parse(const char *text, int depth, struct encoded_type *type);

static void set_size(struct encoded_type *type, size_t size, size_t alignment)
{
    type->sized = type->sized && size <= size_limit;
    type->size = type->sized ? size : 0;
    type->alignment = alignment;
}

static bool read_number(const char **cursor, size_t *number)
{
    const char *const start = *cursor;
    for (*number = 0; **cursor >= '0' && **cursor <= '9'; ++*cursor)
        *number = MIN(*number * 10 + (size_t)(**cursor - '0'), UINT_MAX);
    return *cursor != start;
}

static bool accept(const char **cursor, char expected)
{
    if (**cursor != expected)
        return false;
    ++*cursor;
    return true;
}

static const char *skip_quoted(const char **cursor)
{
    if (!accept(cursor, '"'))
        return NULL;
    *cursor = strchrnul(*cursor, '"');
    return accept(cursor, '"') ? NULL : "a quoted name is not closed";
}

/* Reads the type at `type->end` as the element of `type`, which takes on its size. */
static const char *parse_element(int depth, struct encoded_type *type)
{
    struct encoded_type element;
    const char *const problem = parse(type->end, depth + 1, &element);
    type->inner = type->end;
    type->end = element.end;
    type->sized = element.sized;
    set_size(type, element.size, element.alignment);
    return problem;
}

static const char *parse_array(int depth, struct encoded_type *type)
{
    size_t count;
    if (!read_number(&type->end, &count))
        return "an array has no length";
    const char *const problem = parse_element(depth, type);
    if (problem)
        return problem;
    set_size(type, count * type->size, type->alignment);
    return accept(&type->end, _C_ARY_E) ? NULL : "an array is not closed";
}

static const char *parse_vector(int depth, struct encoded_type *type)
{
    size_t size;
    size_t alignment;
    if (!accept(&type->end, _C_ARY_B) || !read_number(&type->end, &size) ||
        !accept(&type->end, ',') || !read_number(&type->end, &alignment) || alignment == 0)
        return "a vector lacks its size or alignment";
    const char *const problem = parse_element(depth, type);
    if (problem)
        return problem;
    set_size(type, size, alignment);
    return accept(&type->end, _C_ARY_E) ? NULL : "a vector is not closed";
}

/* Its size is the number of bytes that it touches. */
static const char *parse_bit_field(int depth, struct encoded_type *type)
{
    size_t width;
    if (!read_number(&type->end, &type->bit_position) || !*type->end ||
        !strchr("cCsSiIlLqQtTB", *type->end) || parse_element(depth, type) ||
        !read_number(&type->end, &width))
        return "a bit-field lacks its position, type or width";
    set_size(type, (type->bit_position % CHAR_BIT + width + CHAR_BIT - 1) / CHAR_BIT,
             type->alignment);
    return NULL;
}

size_t member_offset(char opener, size_t used, const struct encoded_type *member)
{
    if (opener == _C_UNION_B)
        return 0;
    if (*member->code == _C_BFLD)
        return member->bit_position / CHAR_BIT;
    return round_up(used, member->alignment);
}

static const char *parse_members(int depth, struct encoded_type *type)
{
    size_t used = 0;
    size_t alignment = 1;
    type->inner = type->end;
    while (*type->end && !ends_members(*type->end)) {
        struct encoded_type member;
        const char *const problem = parse(type->end, depth + 1, &member);
        if (problem)
            return problem;
        const size_t member_end = member_offset(*type->code, used, &member) + member.size;
        used = MAX(used, member_end);
        alignment = MAX(alignment, member.alignment);
        type->sized = type->sized && member.sized && *member.code != _C_VOID;
        type->end = member.end;
    }
    set_size(type, round_up(used, alignment), alignment);
    const char closer = *type->code == _C_STRUCT_B ? _C_STRUCT_E : _C_UNION_E;
    return accept(&type->end, closer) ? NULL : "a struct or union is not closed";
}

/* A C++ name may hold any character between angle brackets. */
static const char *skip_tag(const char *cursor)
{
    for (size_t brackets = 0; *cursor && (brackets || !strchr("={}()", *cursor)); cursor++) {
        if (*cursor == '<')
            brackets++;
        else if (*cursor == '>' && brackets)
            brackets--;
    }
    return cursor;
}

/* With no '=', the text is members if it reads as such, and else an incomplete type's name. */
static const char *parse_record(int depth, struct encoded_type *type)
{
    const char *const after_tag = skip_tag(type->end);
    if (*after_tag == '=')
        type->end = after_tag + 1;
    const char *const problem = parse_members(depth, type);
    if (!problem || *after_tag != (*type->code == _C_STRUCT_B ? _C_STRUCT_E : _C_UNION_E))
        return problem;
    *type = (struct encoded_type){.code = type->code, .end = after_tag + 1, .alignment = 1};
    return NULL;
}

static const char *parse_scalar(struct encoded_type *type)
{
    const size_t size = scalar_sizes[(unsigned char)*type->code];
    if (size == 0)
        return "a character is no type's code";
    set_size(type, size, size);
    /* An object may be marked as a block, or followed by its class's name. */
    return *type->code == _C_ID && !accept(&type->end, _C_UNDEF) ? skip_quoted(&type->end) : NULL;
}

static const char *parse(const char *text, int depth, struct encoded_type *type)
{
    *type = (struct encoded_type){.code = text, .end = text, .sized = true, .alignment = 1};
    if (depth > MAX_DEPTH)
        return "types are nested more than 128 deep";
    const char *problem = skip_quoted(&text);
    if (problem)
        return problem;
    type->code = objc_skip_type_qualifiers(text);
    if (!*type->code)
        return "a type is missing at the end";
    type->end = type->code + 1;

    switch (*type->code) {
    case _C_UNDEF:
        type->sized = false;
        return NULL;
    case _C_PTR:
        problem = parse_element(depth, type);
        type->sized = true;
        set_size(type, sizeof(void *), _Alignof(void *));
        return problem;
    case _C_COMPLEX:
        problem = parse_element(depth, type);
        set_size(type, 2 * type->size, type->alignment);
        return problem;
    case _C_ATOMIC:
        return parse(type->end, depth + 1, type);
    case _C_BFLD:
        return parse_bit_field(depth, type);
    case _C_ARY_B:
        return parse_array(depth, type);
    case _C_VECTOR:
        return parse_vector(depth, type);
    case _C_STRUCT_B:
    case _C_UNION_B:
        return parse_record(depth, type);
    default:
        return parse_scalar(type);
    }
}

const char *type_parse(const char *text, struct encoded_type *type)
{
    return parse(text, 0, type);
}

struct encoded_type type_parse_or_die(const char *text)
{
    struct encoded_type type;
    const char *const problem = type_parse(text, &type);
    if (problem)
        runtime_fatal("bad type encoding \"%.200s\": %s", text, problem);
    return type;
}
