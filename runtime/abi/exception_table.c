/* The format is the Itanium C++ ABI's language-specific data area, with a class's name where C++
 * has a type: a header, the call sites in order of address, chains of clauses, and the types,
 * which are numbered backwards from their end. */
#include "runtime/abi/exception_table.h"
#include "runtime/base/fatal.h"

#include <string.h>

/* DWARF's pointer encodings: a format, what the value is relative to, and an indirection. */
enum {
    FORMAT_POINTER = 0x00,
    FORMAT_ULEB128 = 0x01,
    FORMAT_UDATA2 = 0x02,
    FORMAT_UDATA4 = 0x03,
    FORMAT_UDATA8 = 0x04,
    FORMAT_SIGNED = 0x08,
    FORMAT_WIDTH_MASK = 0x07,
    BASE_ITSELF = 0x10,
    BASE_MASK = 0x70,
    ENCODING_INDIRECT = 0x80,
    ENCODING_OMITTED = 0xff,
};

static uint64_t extend_sign(uint64_t value, size_t bits)
{
    return bits < 64 && value >> (bits - 1) ? value | ~UINT64_C(0) << bits : value;
}

static uint64_t read_leb128(const uint8_t **cursor, bool is_signed)
{
    uint64_t value = 0;
    size_t bits = 0;
    for (bool more = true; more; bits += 7) {
        const uint8_t byte = *(*cursor)++;
        value |= bits < 64 ? (uint64_t)(byte & 0x7f) << bits : 0;
        more = byte & 0x80;
    }
    return is_signed ? extend_sign(value, bits) : value;
}

static size_t fixed_width(uint8_t encoding)
{
    static const uint8_t widths[FORMAT_WIDTH_MASK + 1] = {
        [FORMAT_POINTER] = 8, [FORMAT_UDATA2] = 2, [FORMAT_UDATA4] = 4, [FORMAT_UDATA8] = 8};
    if (!widths[encoding & FORMAT_WIDTH_MASK])
        runtime_fatal("sendlab: an exception table uses the unknown format %#x", encoding);
    return widths[encoding & FORMAT_WIDTH_MASK];
}

static uintptr_t read_encoded(const uint8_t **cursor, uint8_t encoding)
{
    _Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "a short value fills the low bytes");
    const uint8_t *const start = *cursor;
    uint64_t value = 0;
    if ((encoding & FORMAT_WIDTH_MASK) == FORMAT_ULEB128) {
        value = read_leb128(cursor, encoding & FORMAT_SIGNED);
    } else {
        const size_t width = fixed_width(encoding);
        memcpy(&value, start, width);
        *cursor += width;
        if (encoding & FORMAT_SIGNED)
            value = extend_sign(value, 8 * width);
    }
    if (value == 0)
        return 0;
    if ((encoding & BASE_MASK) == BASE_ITSELF)
        value += (uintptr_t)start;
    else if (encoding & BASE_MASK)
        runtime_fatal("sendlab: an exception table uses the unknown base %#x", encoding);
    return encoding & ENCODING_INDIRECT ? *(const uintptr_t *)value : value;
}

bool call_site_find(struct _Unwind_Context *frame, struct call_site *site)
{
    /* One clause: number 0, and none after it. */
    static const uint8_t only_cleanup[] = {0, 0};

    const uint8_t *cursor = (const uint8_t *)_Unwind_GetLanguageSpecificData(frame);
    if (!cursor)
        return false;
    const uintptr_t function = _Unwind_GetRegionStart(frame);
    int interrupted = 0;
    uintptr_t place = _Unwind_GetIPInfo(frame, &interrupted) - function;
    /* A return address lies just past its call, perhaps in the next site. */
    if (!interrupted)
        place--;

    const uint8_t pad_encoding = *cursor++;
    const uintptr_t pads =
        pad_encoding == ENCODING_OMITTED ? function : read_encoded(&cursor, pad_encoding);
    *site = (struct call_site){.type_encoding = *cursor++};
    if (site->type_encoding != ENCODING_OMITTED) {
        const uint64_t distance = read_leb128(&cursor, false);
        site->types_end = cursor + distance;
    }
    const uint8_t site_encoding = *cursor++;
    const uint64_t sites_size = read_leb128(&cursor, false);
    const uint8_t *const clauses = cursor + sites_size;

    while (cursor < clauses) {
        const uintptr_t start = read_encoded(&cursor, site_encoding);
        const uintptr_t length = read_encoded(&cursor, site_encoding);
        const uintptr_t pad = read_encoded(&cursor, site_encoding);
        const uint64_t first_clause = read_leb128(&cursor, false);
        if (place - start < length) {
            site->landing_pad = pads + pad;
            site->next_clause = first_clause ? clauses + first_clause - 1 : only_cleanup;
            return pad != 0;
        }
    }
    return false;
}

bool call_site_next_clause(struct call_site *site, struct clause *clause)
{
    const uint8_t *cursor = site->next_clause;
    if (!cursor)
        return false;
    *clause = (struct clause){.number = (int64_t)read_leb128(&cursor, true)};
    const uint8_t *const link = cursor;
    const int64_t distance = (int64_t)read_leb128(&cursor, true);
    site->next_clause = distance ? link + distance : NULL;

    if (clause->number > 0) {
        cursor = site->types_end - (size_t)clause->number * fixed_width(site->type_encoding);
        clause->class_name = (const char *)read_encoded(&cursor, site->type_encoding);
    }
    return true;
}
