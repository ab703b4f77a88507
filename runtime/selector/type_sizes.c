/* The public questions about one encoded type: its size, its extent and its members. */
#include "runtime/base/fatal.h"
#include "runtime/selector/type_parser.h"

#include <limits.h>
#include <stdint.h>
#include <string.h>
#include <sys/param.h>

static struct encoded_type sized_type(const char *text)
{
    const struct encoded_type type = type_parse_or_die(text);
    if (!type.sized)
        runtime_fatal("the type \"%.200s\" has no size: it is unknown, incomplete or huge", text);
    return type;
}

int objc_sizeof_type(const char *type)
{
    return (int)sized_type(type).size;
}

int objc_alignof_type(const char *type)
{
    return (int)sized_type(type).alignment;
}

int objc_aligned_size(const char *type)
{
    const struct encoded_type parsed = sized_type(type);
    return (int)round_up(parsed.size, parsed.alignment);
}

int objc_promoted_size(const char *type)
{
    return (int)round_up(sized_type(type).size, sizeof(void *));
}

/* 0 for a character that is no qualifier. */
static const uint8_t qualifier_flags[UCHAR_MAX + 1] = {
    [_C_CONST] = _F_CONST,   [_C_IN] = _F_IN,
    [_C_OUT] = _F_OUT,       [_C_INOUT] = _F_INOUT,
    [_C_BYCOPY] = _F_BYCOPY, [_C_BYREF] = _F_BYREF,
    [_C_ONEWAY] = _F_ONEWAY, [_C_GCINVISIBLE] = _F_GCINVISIBLE,
};

unsigned int objc_get_type_qualifiers(const char *type)
{
    unsigned int flags = 0;
    for (; qualifier_flags[(uint8_t)*type]; type++)
        flags |= qualifier_flags[(uint8_t)*type];
    return flags;
}

const char *objc_skip_type_qualifiers(const char *type)
{
    while (qualifier_flags[(uint8_t)*type])
        type++;
    return type;
}

const char *objc_skip_typespec(const char *type)
{
    return type_parse_or_die(type).end;
}

const char *objc_skip_offset(const char *type)
{
    type += *type == '+';
    type += *type == '-';
    return type + strspn(type, "0123456789");
}

const char *objc_skip_argspec(const char *type)
{
    return objc_skip_offset(objc_skip_typespec(type));
}

/* In a layout, `prev_type` is the current member and `type` the next. `record_size` and
 * `record_align` cover the members before the current one, in bytes. */
void objc_layout_structure(const char *type, struct objc_struct_layout *layout)
{
    const struct encoded_type record = sized_type(type);
    if (*record.code != _C_STRUCT_B && *record.code != _C_UNION_B)
        runtime_fatal("the type \"%.200s\" is no struct or union", type);
    *layout = (struct objc_struct_layout){
        .original_type = record.code, .type = record.inner, .record_align = 1};
}

BOOL objc_layout_structure_next_member(struct objc_struct_layout *layout)
{
    if (layout->prev_type) {
        const struct encoded_type member = type_parse_or_die(layout->prev_type);
        const size_t end =
            member_offset(*layout->original_type, layout->record_size, &member) + member.size;
        layout->record_size = (unsigned int)MAX(layout->record_size, end);
        layout->record_align = (unsigned int)MAX(layout->record_align, member.alignment);
        layout->prev_type = NULL;
    }
    if (ends_members(*layout->type))
        return NO;
    const bool named = *layout->type == '"';
    layout->prev_type = named ? strchr(layout->type + 1, '"') + 1 : layout->type;
    layout->type = objc_skip_typespec(layout->prev_type);
    return YES;
}

void objc_layout_structure_get_info(struct objc_struct_layout *layout, unsigned int *offset,
                                    unsigned int *alignment, const char **type)
{
    if (!layout->prev_type)
        runtime_fatal("the layout of \"%.200s\" is not at a member", layout->original_type);
    const struct encoded_type member = type_parse_or_die(layout->prev_type);
    if (offset)
        *offset = (unsigned int)member_offset(*layout->original_type, layout->record_size, &member);
    if (alignment)
        *alignment = (unsigned int)MAX(layout->record_align, member.alignment);
    if (type)
        *type = layout->prev_type;
}

void objc_layout_finish_structure(struct objc_struct_layout *layout, unsigned int *size,
                                  unsigned int *alignment)
{
    const struct encoded_type record = type_parse_or_die(layout->original_type);
    if (size)
        *size = (unsigned int)record.size;
    if (alignment)
        *alignment = (unsigned int)record.alignment;
}
