/* Formats numbers for plots, tables and sentences alike. */
#include "cli/base/format.h"

const char *interned(char *text)
{
    const char *kept = g_intern_string(text ? text : "");
    g_free(text);
    return kept;
}

const char *format_text(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return g_intern_string(text);
}

const char *on_one_line(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autoptr(GString) line = g_string_new(NULL);
    for (const char *next = valid; *next; next = g_utf8_next_char(next)) {
        /* XML has no place for the last two. */
        const gunichar character = g_utf8_get_char(next);
        const bool is_unfit =
            g_unichar_iscntrl(character) || character == 0xFFFE || character == 0xFFFF;
        g_string_append_unichar(line, is_unfit ? ' ' : character);
    }
    return g_intern_string(line->str);
}

const char *format_number(double value)
{
    const double size = fabs(value);
    if (size > 0 && size < 0.1)
        return format_text("%.*f", 1 - (int)floor(log10(size)), value);
    return format_text("%.*f", size == 0 || size >= 99.95 ? 0 : size >= 9.995 ? 1 : 2, value);
}

const char *format_bytes(double bytes)
{
    static const char *const units[] = {"B", "kB", "MB", "GB"};
    size_t unit = 0;
    for (; fabs(bytes) >= 999.5 && unit + 1 < G_N_ELEMENTS(units); unit++)
        bytes /= 1000;
    return format_text("%.3g %s", bytes, units[unit]);
}

const char *format_interval(struct estimate estimate)
{
    if (!(estimate.low < estimate.high))
        return "";
    return format_text("[%s, %s]", format_number(estimate.low), format_number(estimate.high));
}

const char *format_names(const GPtrArray *names, unsigned most)
{
    g_autoptr(GString) list = g_string_new(NULL);
    for (unsigned index = 0; index < MIN(names->len, most); index++)
        g_string_append_printf(list, "%s%s", index ? ", " : "", (const char *)names->pdata[index]);
    if (names->len > most)
        g_string_append_printf(list, " and %u more", names->len - most);
    return g_intern_string(list->str);
}
