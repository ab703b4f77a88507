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
    return g_ascii_string_to_unsigned(is_hex ? text + 2 : text, is_hex ? 16 : 10, 0, UINT64_MAX,
                                      key, NULL);
}
