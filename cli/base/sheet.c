/* Writing RFC 4180, and reading it as spreadsheets save it: with any of three separators, a decimal
 * point or comma, title rows, blank rows, and columns in any order and letter case. */
#include "cli/base/sheet.h"

#include "cli/base/command.h"
#include "cli/base/lines.h"
#include "cli/base/output.h"

#include <csv.h>
#include <errno.h>
#include <math.h>
#include <sys/stat.h>

enum { MOST_MEGABYTES = 256, MOST_COLUMNS = 16 };

#define ABSENT G_MAXUINT

static const char formula_starts[] = "=+-@'";

static const char separators[] = {',', ';', '\t'};

/* Until one of them finds the header, each separator has a reading of its own. */
struct reading {
    struct sheet *sheet;
    struct csv_parser parser;
    bool is_broken;
    GString *text;  /* The cells of the row being read, each ending in NUL. */
    GArray *starts; /* Of each in `text`. */
};

struct sheet {
    const char *path;
    const char *const *columns;
    void (*visit)(struct sheet *sheet, void *context);
    bool (*knows)(const char *line, size_t length, void *context);
    void *context;

    size_t line;
    bool has_text, was_offered;
    size_t unread_bytes; /* Since the last row under the header, or the start. */
    struct reading readings[sizeof separators];
    struct reading *chosen;     /* NULL until the header has been seen. */
    guint width;                /* Of the header. */
    guint places[MOST_COLUMNS]; /* Where each wanted column is. */
    const char *missing;        /* What the row most like a header lacked. */
    size_t most_columns_found;
    size_t point_line, comma_line; /* Where each decimal mark was last seen. */
    bool comma_is_decimal;         /* Some comma cannot have been between thousands. */
};

static void add_texts(GString *sheet, const char *const *texts)
{
    for (; texts && *texts; texts++) {
        g_autofree char *inert =
            g_strconcat(**texts && strchr(formula_starts, **texts) ? "'" : "", *texts, NULL);
        const size_t start = sheet->len, size = csv_write(NULL, 0, inert, strlen(inert));
        if (strpbrk(inert, ",;\"\t\r\n"))
            csv_write(g_string_set_size(sheet, start + size)->str + start, size, inert,
                      strlen(inert));
        else
            g_string_append(sheet, inert);
        g_string_append_c(sheet, ',');
    }
}

void sheet_add_row(GString *sheet, const char *const *first, const double *numbers, size_t count,
                   const char *const *last)
{
    add_texts(sheet, first);
    for (size_t index = 0; index < count; index++) {
        /* Counts stay exact. Seven digits are more than a timing has, and spreadsheets keep them.
         */
        const double value = numbers[index];
        const bool is_whole = value == floor(value) || fabs(value) >= 1e6;
        if (isfinite(value))
            g_string_append_printf(sheet, is_whole ? "%.0f" : "%.7g", value);
        g_string_append_c(sheet, ',');
    }
    add_texts(sheet, last);
    sheet->str[sheet->len - 1] = '\n';
}

static void require_small(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        fail("%s: %s", path, g_strerror(errno));
    if (status.st_size > (off_t)MOST_MEGABYTES << 20)
        fail("%s is over the limit of %d MB", path, MOST_MEGABYTES);
}

char *read_text_file(const char *path)
{
    note_input(path);
    require_small(path);
    char *text = NULL;
    gsize length = 0;
    GError *error = NULL;
    if (!g_file_get_contents(path, &text, &length, &error))
        fail("%s", error->message);
    if (!g_utf8_validate_len(text, length, NULL))
        fail("%s is not UTF-8 text; save it as UTF-8", path);
    if (g_str_has_prefix(text, "\xEF\xBB\xBF"))
        memmove(text, text + 3, length - 2);
    if (!text[strspn(text, " \t\r\n")])
        fail("%s is empty", path);
    return text;
}

void sheet_refuse(const struct sheet *sheet, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    const char *cause = g_strdup_vprintf(format, values);
    va_end(values);
    fail("%s, line %zu: %s", sheet->path, sheet->line, cause);
}

static const char *cell_at(const struct reading *row, guint place)
{
    return row->text->str + g_array_index(row->starts, size_t, place);
}

const char *sheet_text(const struct sheet *sheet, size_t column)
{
    const guint place = sheet->places[column];
    const char *text = place == ABSENT ? "" : cell_at(sheet->chosen, place);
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

bool sheet_is_title(const char *cell, const char *column)
{
    static const char joiners[] = " _-";
    for (;; cell++, column++) {
        cell += strspn(cell, joiners);
        column += strspn(column, joiners);
        if (!*column || (column[0] == '?' && !column[1]))
            return !*cell;
        if (g_ascii_tolower(*cell) != g_ascii_tolower(*column))
            return false;
    }
}

/* The first place from `first` on that has the column's title. */
static guint find_title(const struct reading *row, const char *column, guint first)
{
    for (guint place = first; place < row->starts->len; place++)
        if (sheet_is_title(cell_at(row, place), column))
            return place;
    return ABSENT;
}

static void try_as_header(struct sheet *sheet, struct reading *row)
{
    const char *missing = NULL;
    size_t found = 0;
    for (size_t column = 0; sheet->columns[column]; column++) {
        sheet->places[column] = find_title(row, sheet->columns[column], 0);
        if (sheet->places[column] != ABSENT)
            found++;
        else if (!missing && !g_str_has_suffix(sheet->columns[column], "?"))
            missing = sheet->columns[column];
    }
    if (found > sheet->most_columns_found) {
        sheet->most_columns_found = found;
        sheet->missing = missing;
    }
    if (missing)
        return;
    sheet->chosen = row;
    sheet->width = row->starts->len;
    for (size_t column = 0; sheet->columns[column]; column++) {
        const guint place = sheet->places[column];
        if (place != ABSENT && find_title(row, sheet->columns[column], place + 1) != ABSENT)
            sheet_refuse(sheet, "two columns are named '%s'", cell_at(row, place));
    }
}

static void take_cell(void *cell, size_t length, void *reading)
{
    const struct reading *row = reading;
    const char *text = cell;
    for (; length && g_ascii_isspace(*text); length--)
        text++;
    while (length && g_ascii_isspace(text[length - 1]))
        length--;
    g_array_append_val(row->starts, row->text->len);
    g_string_append_len(row->text, text, (gssize)length);
    g_string_append_c(row->text, '\0');
}

static void take_row(int terminator G_GNUC_UNUSED, void *reading)
{
    struct reading *row = reading;
    struct sheet *sheet = row->sheet;
    guint filled = row->starts->len;
    while (filled > 0 && !*cell_at(row, filled - 1))
        filled--;
    if (!sheet->chosen)
        try_as_header(sheet, row);
    else if (filled > sheet->width || (filled && row->starts->len < sheet->width))
        sheet_refuse(sheet, "%u cells, where the header has %u", row->starts->len, sheet->width);
    else if (filled)
        sheet->visit(sheet, sheet->context);
    if (sheet->chosen)
        sheet->unread_bytes = 0;
    g_string_truncate(row->text, 0);
    g_array_set_size(row->starts, 0);
}

static _Noreturn void refuse_unread(const struct sheet *sheet)
{
    if (sheet->chosen)
        sheet_refuse(sheet, "a quotation mark is out of place or never closed");
    if (!sheet->has_text)
        fail("%s is empty", sheet->path);
    fail("%s has no header with the column '%s', between commas, semicolons or tabs", sheet->path,
         sheet->missing);
}

/* A NULL line is the end of the input. */
static void parse(struct sheet *sheet, const char *line, size_t length)
{
    for (struct reading *row = sheet->readings; row < sheet->readings + sizeof separators; row++)
        if (!row->is_broken && (!sheet->chosen || sheet->chosen == row))
            row->is_broken =
                line ? csv_parse(&row->parser, line, length, take_cell, take_row, row) != length
                     : csv_fini(&row->parser, take_cell, take_row, row) != 0;
    if (sheet->chosen ? sheet->chosen->is_broken : !line)
        refuse_unread(sheet);
}

static void take_line(const char *line, size_t length, size_t number, void *reader)
{
    struct sheet *sheet = reader;
    sheet->line = number;
    sheet->was_offered = sheet->knows && sheet->chosen && !sheet->unread_bytes;
    if (sheet->was_offered && sheet->knows(line, length, sheet->context))
        return;
    sheet->has_text = sheet->has_text || strspn(line, " \t\r\n") < length;
    if (sheet->unread_bytes > MOST_LINE_BYTES)
        refuse_unread(sheet);
    sheet->unread_bytes += length;
    parse(sheet, line, length);
}

bool sheet_row_was_offered(const struct sheet *sheet)
{
    return sheet->was_offered;
}

void sheet_stream(const char *path, const char *const *columns,
                  void (*visit)(struct sheet *sheet, void *context),
                  bool (*knows)(const char *line, size_t length, void *context), void *context)
{
    struct sheet sheet = {.path = input_name(path),
                          .columns = columns,
                          .visit = visit,
                          .knows = knows,
                          .context = context,
                          .missing = columns[0]};
    for (size_t index = 0; index < sizeof separators; index++) {
        struct reading *row = &sheet.readings[index];
        *row = (struct reading){.sheet = &sheet,
                                .text = g_string_new(NULL),
                                .starts = g_array_new(FALSE, FALSE, sizeof(size_t))};
        csv_init(&row->parser, CSV_STRICT | CSV_STRICT_FINI);
        csv_set_delim(&row->parser, (unsigned char)separators[index]);
    }
    lines_read(path, take_line, &sheet);
    parse(&sheet, NULL, 0);
    for (size_t index = 0; index < sizeof separators; index++) {
        csv_free(&sheet.readings[index].parser);
        g_string_free(sheet.readings[index].text, TRUE);
        g_array_unref(sheet.readings[index].starts);
    }
    sheet.line = sheet.comma_line;
    if (sheet.comma_line && !sheet.comma_is_decimal)
        sheet_refuse(&sheet, "the comma in a number may mark decimals or thousands; save the file "
                             "with decimal points");
}

void sheet_read(const char *path, const char *const *columns,
                void (*visit)(struct sheet *sheet, void *context), void *context)
{
    require_small(path);
    sheet_stream(path, columns, visit, NULL, context);
}
