/* Other programs' names and numbers, as a trace holds them. */
#include "recording/format/builder.h"
#include "recording/format/payload.h"

char *trace_escape_name(const char *text)
{
    static const char marks[] = "!\"#$&'()*+,/:;<=>?@[\\]^`{|}";
    g_autofree char *readable = g_uri_escape_string(text, marks, TRUE);
    if (trace_check_name(readable, NULL))
        return g_steal_pointer(&readable);
    return *text ? g_uri_escape_string(text, marks, FALSE) : g_strdup("%");
}

bool trace_parse_key(const char *text, uint64_t *key)
{
    const bool is_hex = text[0] == '0' && (text[1] == 'x' || text[1] == 'X');
    const char *digits = is_hex ? text + 2 : text;
    *key = 0;
    for (const char *at = digits; *at; at++) {
        const bool is_decimal = *at >= '0' && *at <= '9';
        const int digit = is_decimal ? *at - '0' : is_hex ? g_ascii_xdigit_value(*at) : -1;
        if (digit < 0 || __builtin_mul_overflow(*key, is_hex ? 16 : 10, key) ||
            __builtin_add_overflow(*key, digit, key))
            return false;
    }
    return *digits;
}
