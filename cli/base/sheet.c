/* Writing RFC 4180, and reading it as spreadsheets save it: with any of three separators, a decimal
 * point or comma, title rows, blank rows, and columns in any order and letter case. */
#include "cli/base/sheet.h"

#include "cli/base/command.h"
#include "cli/base/output.h"

#include <csv.h>
#include <errno.h>
#include <math.h>
#include <sys/stat.h>

enum { MOST_MEGABYTES = 256, MOST_COLUMNS = 16 };

#define ABSENT G_MAXUINT

static const char formula_starts[] = "=+-@'";

struct sheet {
    const char *path;
    const char *const *columns;
    void (*visit)(struct sheet *sheet, void *context);
    void *context;

    size_t line;
    GPtrArray *cells;           /* Of the row being read. */
    guint width;                /* Of the header; 0 until it has been seen. */
    guint places[MOST_COLUMNS]; /* Where each wanted column is. */
    const char *missing;        /* What the row most like a header lacked. */
    size_t most_columns_found;
    size_t point_line, comma_line; /* Where each decimal mark was last seen. */
    bool comma_is_decimal;         /* Some comma cannot have been between thousands. */
};

void sheet_add_text(GString *sheet, const char *text)
{
    g_autofree char *inert =
        g_strconcat(*text && strchr(formula_starts, *text) ? "'" : "", text, NULL);
    if (strpbrk(inert, ",;\"\t\r\n")) {
        const size_t start = sheet->len;
        const size_t size = csv_write(NULL, 0, inert, strlen(inert));
        g_string_set_size(sheet, start + size);
        csv_write(sheet->str + start, size, inert, strlen(inert));
    } else {
        g_string_append(sheet, inert);
    }
    g_string_append_c(sheet, ',');
}

void sheet_add_number(GString *sheet, double value)
{
    /* Counts stay exact. Seven digits are more than a timing has, and spreadsheets keep them. */
    if (isfinite(value))
        g_string_append_printf(sheet, value == floor(value) || fabs(value) >= 1e6 ? "%.0f" : "%.7g",
                               value);
    g_string_append_c(sheet, ',');
}

void sheet_end_row(GString *sheet)
{
    sheet->str[sheet->len - 1] = '\n';
}

char *read_text_file(const char *path)
{
    note_input(path);
    struct stat status;
    if (stat(path, &status) != 0)
        fail(STATUS_BAD_INPUT, "%s: %s", path, g_strerror(errno));
    if (status.st_size > (off_t)MOST_MEGABYTES << 20)
        fail(STATUS_BAD_INPUT, "%s is over the limit of %d MB", path, MOST_MEGABYTES);
    char *text = NULL;
    gsize length = 0;
    GError *error = NULL;
    if (!g_file_get_contents(path, &text, &length, &error))
        fail(STATUS_BAD_INPUT, "%s", error->message);
    if (!g_utf8_validate_len(text, length, NULL))
        fail(STATUS_BAD_INPUT, "%s is not UTF-8 text; save it as UTF-8", path);
    if (g_str_has_prefix(text, "\xEF\xBB\xBF"))
        memmove(text, text + 3, length - 2);
    if (!text[strspn(text, " \t\r\n")])
        fail(STATUS_BAD_INPUT, "%s is empty", path);
    return text;
}

void sheet_refuse(const struct sheet *sheet, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    const char *cause = g_strdup_vprintf(format, values);
    va_end(values);
    fail(STATUS_BAD_INPUT, "%s, line %zu: %s", sheet->path, sheet->line, cause);
}

const char *sheet_text(const struct sheet *sheet, size_t column)
{
    const guint place = sheet->places[column];
    const char *text = place == ABSENT ? "" : sheet->cells->pdata[place];
    return text[0] == '\'' && text[1] && strchr(formula_starts, text[1]) ? text + 1 : text;
}

double sheet_number(struct sheet *sheet, size_t column)
{
    const char *text = sheet_text(sheet, column);
    if (!*text)
        return NAN;
    g_autofree char *plain = g_strdelimit(g_strdup(text), ",", '.');
    char *end = NULL;
    const double value = g_ascii_strtod(plain, &end);
    if (*end || !isfinite(value) || text[strspn(text, "0123456789.,eE+-")])
        sheet_refuse(sheet, "the %s '%s' is not a plain number", sheet->columns[column], text);
    /* A spreadsheet shows, and saves, the count 123456789 as 1.23457E+08. */
    const size_t mantissa = strcspn(text, "eE");
    if (text[mantissa] && fabs(value) >= fmax(1e7, pow(10, (double)mantissa - 1)))
        sheet_refuse(sheet, "the %s '%s' has been rounded; format the column as a number",
                     sheet->columns[column], text);

    const char *comma = strchr(text, ',');
    if (comma) {
        sheet->comma_line = sheet->line;
        sheet->comma_is_decimal |= strlen(comma + 1) != 3 || text[0] == '0';
    } else if (strchr(text, '.')) {
        sheet->point_line = sheet->line;
    }
    if (sheet->comma_line && sheet->point_line)
        sheet_refuse(sheet,
                     "'%s' is ambiguous, since numbers on line %zu have a %s; save the file "
                     "without thousands separators",
                     text, comma ? sheet->point_line : sheet->comma_line,
                     comma ? "point" : "comma");
    return value;
}

static gboolean same_title(const void *cell, const void *column)
{
    const size_t length = strcspn(column, "?");
    return strlen(cell) == length && g_ascii_strncasecmp(cell, column, length) == 0;
}

static void try_as_header(struct sheet *sheet)
{
    const char *missing = NULL;
    size_t found = 0;
    for (size_t column = 0; sheet->columns[column]; column++) {
        if (g_ptr_array_find_with_equal_func(sheet->cells, sheet->columns[column], same_title,
                                             &sheet->places[column]))
            found++;
        else if (strchr(sheet->columns[column], '?'))
            sheet->places[column] = ABSENT;
        else if (!missing)
            missing = sheet->columns[column];
    }
    if (found > sheet->most_columns_found) {
        sheet->most_columns_found = found;
        sheet->missing = missing;
    }
    if (missing)
        return;
    sheet->width = sheet->cells->len;
    for (size_t column = 0; sheet->columns[column]; column++)
        for (guint place = 0; place < sheet->width; place++)
            if (place != sheet->places[column] &&
                same_title(sheet->cells->pdata[place], sheet->columns[column]))
                sheet_refuse(sheet, "two columns are named '%s'",
                             (const char *)sheet->cells->pdata[place]);
}

static void take_cell(void *text, size_t length, void *reader)
{
    const struct sheet *sheet = reader;
    g_ptr_array_add(sheet->cells, g_strstrip(g_strndup(text ? text : "", length)));
}

static void take_row(int terminator G_GNUC_UNUSED, void *reader)
{
    struct sheet *sheet = reader;
    guint filled = sheet->cells->len;
    while (filled > 0 && !*(const char *)sheet->cells->pdata[filled - 1])
        filled--;
    if (!sheet->width)
        try_as_header(sheet);
    else if (filled > sheet->width || (filled && sheet->cells->len < sheet->width))
        sheet_refuse(sheet, "%u cells, where the header has %u", sheet->cells->len, sheet->width);
    else if (filled)
        sheet->visit(sheet, sheet->context);
    g_ptr_array_set_size(sheet->cells, 0);
}

/* Returns false if no header was found with this separator. */
static bool read_with(struct sheet *sheet, const char *text, char separator)
{
    struct csv_parser parser;
    csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI);
    csv_set_delim(&parser, (unsigned char)separator);
    g_ptr_array_set_size(sheet->cells, 0);
    bool sound = true;
    for (sheet->line = 0; sound && *text;) {
        size_t length = strcspn(text, "\r\n");
        length += text[length] == '\r';
        length += text[length] == '\n';
        sheet->line++;
        sound = csv_parse(&parser, text, length, take_cell, take_row, sheet) == length;
        text += length;
    }
    sound = sound && csv_fini(&parser, take_cell, take_row, sheet) == 0;
    csv_free(&parser);
    if (sheet->width && !sound)
        sheet_refuse(sheet, "a quotation mark is out of place or never closed");
    return sheet->width != 0;
}

void sheet_read(const char *path, const char *const *columns,
                void (*visit)(struct sheet *sheet, void *context), void *context)
{
    g_autofree char *text = read_text_file(path);
    g_autoptr(GPtrArray) cells = g_ptr_array_new_with_free_func(g_free);
    struct sheet sheet = {.path = path,
                          .columns = columns,
                          .visit = visit,
                          .context = context,
                          .cells = cells,
                          .missing = columns[0]};
    if (!read_with(&sheet, text, ',') && !read_with(&sheet, text, ';') &&
        !read_with(&sheet, text, '\t'))
        fail(STATUS_BAD_INPUT,
             "%s has no header with the column '%s', between commas, semicolons or tabs", path,
             sheet.missing);
    sheet.line = sheet.comma_line;
    if (sheet.comma_line && !sheet.comma_is_decimal)
        sheet_refuse(&sheet, "the comma in a number may mark decimals or thousands; save the file "
                             "with decimal points");
}
