/* Builds tables and writes them. Every cell passes through its format's escaping. */
#include "cli/base/table.h"

#include "cli/base/format.h"

#include <stdio.h>
#include <string.h>

struct table *table_new(const char *caption)
{
    struct table *table = g_new(struct table, 1);
    *table = (struct table){.caption = caption,
                            .cells = g_array_new(false, false, sizeof(struct table_cell)),
                            .notes = g_ptr_array_new()};
    return table;
}

struct table *table_add(GPtrArray *tables, const char *section, const char *title,
                        const char *caption)
{
    struct table *table = table_new(caption);
    table->section = section;
    table->title = title;
    g_ptr_array_add(tables, table);
    return table;
}

void table_cell(struct table *table, struct table_cell cell, const char *note)
{
    if (note && *note) {
        note = g_intern_string(note);
        if (!g_ptr_array_find(table->notes, note, &cell.note)) {
            cell.note = table->notes->len;
            g_ptr_array_add(table->notes, (void *)note);
        }
        cell.note++;
    }
    g_array_append_val(table->cells, cell);
}

void table_text(struct table *table, const char *text)
{
    table_cell(table, (struct table_cell){.text = text}, NULL);
}

void table_texts(struct table *table, ...)
{
    va_list texts;
    va_start(texts, table);
    for (const char *text = NULL; (text = va_arg(texts, const char *));)
        table_text(table, text);
    va_end(texts);
}

void table_number(struct table *table, double number, const char *text)
{
    table_cell(table, (struct table_cell){.text = text, .is_number = true, .number = number}, NULL);
}

void table_heading(struct table *table, const char *text, bool is_number)
{
    table->column_count++;
    table_cell(table, (struct table_cell){.text = text, .is_number = is_number}, NULL);
}

void table_headings(struct table *table, const char *sides, ...)
{
    va_list texts;
    va_start(texts, sides);
    for (const char *side = sides; *side; side++)
        table_heading(table, va_arg(texts, const char *), *side == 'r');
    va_end(texts);
}

const struct table_cell *table_at(const struct table *table, unsigned row, unsigned column)
{
    return &g_array_index(table->cells, struct table_cell, row * table->column_count + column);
}

unsigned table_row_count(const struct table *table)
{
    g_assert(table->column_count > 0);
    return table->cells->len / table->column_count - 1;
}

void html_append(GString *out, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_markup_vprintf_escaped(format, arguments);
    va_end(arguments);
    g_string_append(out, text);
}

static void write_html_cell(const struct table_cell *cell, GString *out)
{
    g_string_append(out, cell->is_number ? "<td class=number" : "<td");
    if (cell->is_number && isfinite(cell->number))
        html_append(out, " data-value=%.8g", cell->number);
    g_string_append_c(out, '>');
    if (cell->colour)
        html_append(out, "<i style=\"background:%s\"></i>", cell->colour);
    html_append(out, "%s", cell->text);
    if (cell->interval && *cell->interval)
        html_append(out, " <small>%s</small>", cell->interval);
    if (cell->remark && *cell->remark)
        html_append(out, " <small class=remark>%s</small>", cell->remark);
    if (cell->note)
        html_append(out, "<sup>%u</sup>", cell->note);
}

void table_write_html(const struct table *table, GString *out)
{
    g_assert(table->column_count > 0);
    g_string_append(out, "<div class=scroll tabindex=0><table><thead><tr>");
    for (unsigned index = 0; index < table->cells->len; index++) {
        const struct table_cell *cell = &g_array_index(table->cells, struct table_cell, index);
        if (index < table->column_count) {
            html_append(out, "<th scope=col%s><button>%s</button>",
                        cell->is_number ? " class=number" : "", cell->text);
            continue;
        }
        if (index % table->column_count == 0)
            g_string_append(out, index == table->column_count ? "\n<tbody><tr>" : "\n<tr>");
        write_html_cell(cell, out);
    }
    html_append(out, "\n</table></div>\n<p class=caption>%s</p>\n<ol class=notes>", table->caption);
    FOR_EACH (const char, note, table->notes)
        html_append(out, "<li>%s", note);
    g_string_append(out, "</ol>\n");
}

const char *table_cell_text(const struct table_cell *cell)
{
    if (cell->interval && *cell->interval)
        return format_text("%s %s", cell->text, cell->interval);
    return cell->remark && *cell->remark ? format_text("%s (%s)", cell->text, cell->remark)
                                         : cell->text;
}

/* In characters, not bytes. */
static int width_at(const struct table *table, unsigned row, unsigned column)
{
    return (int)g_utf8_strlen(table_cell_text(table_at(table, row, column)), -1);
}

static void print_rows(const struct table *table, unsigned rows)
{
    g_autofree int *widths = g_new0(int, table->column_count);
    for (unsigned row = 0; row <= rows; row++)
        for (unsigned column = 0; column < table->column_count; column++)
            widths[column] = MAX(widths[column], width_at(table, row, column));
    for (unsigned row = 0; row <= rows; row++) {
        g_autoptr(GString) line = g_string_new(NULL);
        for (unsigned column = 0; column < table->column_count; column++) {
            const int slack = widths[column] - width_at(table, row, column);
            const int before = table_at(table, 0, column)->is_number ? slack : 0;
            g_string_append_printf(line, "  %*s%s%*s", before, "",
                                   table_cell_text(table_at(table, row, column)), slack - before,
                                   "");
        }
        puts(on_one_line(g_strchomp(line->str)));
    }
    if (rows < table_row_count(table))
        printf("  and %u more\n", table_row_count(table) - rows);
    putchar('\n');
}

void table_print(const struct table *table, unsigned most_rows)
{
    printf("%s\n\n", table->caption);
    if (table_row_count(table))
        print_rows(table, MIN(table_row_count(table), most_rows));
    FOR_EACH (const char, note, table->notes)
        puts(note);
}

void table_print_brief(const struct table *table)
{
    if (!table_row_count(table))
        return;
    if (*table->caption)
        puts(table->caption);
    print_rows(table, table_row_count(table));
}

static void append_markdown(GString *out, const char *text)
{
    for (text = on_one_line(text); *text; text++) {
        if (strchr("\\`*_[<>|&#~$", *text))
            g_string_append_c(out, '\\');
        g_string_append_c(out, *text);
    }
}

void table_write_markdown(const struct table *table, GString *out)
{
    g_string_append(out, "## ");
    append_markdown(out, table->title);
    g_string_append(out, "\n\n");
    append_markdown(out, table->caption);
    g_string_append(out, "\n\n");
    for (unsigned index = 0; table_row_count(table) && index < table->cells->len; index++) {
        const struct table_cell *cell = &g_array_index(table->cells, struct table_cell, index);
        g_string_append(out, "| ");
        append_markdown(out, table_cell_text(cell));
        if (cell->note)
            g_string_append_printf(out, " (note %u)", cell->note);
        g_string_append(out, (index + 1) % table->column_count ? " " : " |\n");
        if (index + 1 != table->column_count)
            continue;
        for (unsigned column = 0; column < table->column_count; column++)
            g_string_append(out, table_at(table, 0, column)->is_number ? "|--:" : "|---");
        g_string_append(out, "|\n");
    }
    for (unsigned index = 0; index < table->notes->len; index++) {
        g_string_append_printf(out, "\n%u. ", index + 1);
        append_markdown(out, table->notes->pdata[index]);
    }
    g_string_append(out, table->notes->len ? "\n\n" : "\n");
}
