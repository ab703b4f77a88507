/* Aligning cells by their characters, not their bytes. */
#include "cli/base/columns.h"

#include <stdio.h>

GPtrArray *columns_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
}

void columns_add(GPtrArray *table, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    g_autofree char *line = g_strdup_vprintf(format, values);
    va_end(values);
    for (char *place = line; *place; place++)
        if (g_ascii_iscntrl(*place) && *place != '\t')
            *place = '?';
    g_ptr_array_add(table, g_strsplit(line, "\t", -1));
}

void columns_print(const GPtrArray *table, const char *sides)
{
    const size_t columns = strlen(sides);
    glong *widths = g_new0(glong, columns);
    for (guint line = 0; line < table->len; line++) {
        char **cells = table->pdata[line];
        for (size_t column = 0; column < columns && cells[column]; column++)
            widths[column] = MAX(widths[column], g_utf8_strlen(cells[column], -1));
    }
    for (guint line = 0; line < table->len; line++) {
        char **cells = table->pdata[line];
        g_autoptr(GString) text = g_string_new("");
        for (size_t column = 0; column < columns && cells[column]; column++) {
            const int slack = (int)(widths[column] - g_utf8_strlen(cells[column], -1));
            const int before = sides[column] == 'r' ? slack : 0;
            g_string_append_printf(text, "  %*s%s%*s", before, "", cells[column], slack - before,
                                   "");
        }
        puts(g_strchomp(text->str));
    }
    putchar('\n');
    g_free(widths);
}
