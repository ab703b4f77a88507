/* A table as LaTeX. One that is too wide or too long for a page becomes several, each of which
 * repeats the columns that name a row. */
#include "cli/base/table.h"

#include "cli/base/format.h"

/* What a page of the article class holds at \footnotesize. A heading may take several lines. */
enum { PAGE_CHARACTERS = 84, PAGE_ROWS = 36, COLUMN_GAP = 3, LEAST_FIGURES = 30 };

struct part {
    unsigned keys; /* The leading columns, which are in every part. */
    unsigned first_column, end_column, first_row, end_row;
};

static void append_latex(GString *out, const char *text)
{
    static const char *const spellings[UCHAR_MAX + 1] = {['\\'] = "\\textbackslash{}",
                                                         ['~'] = "\\textasciitilde{}",
                                                         ['^'] = "\\textasciicircum{}",
                                                         ['<'] = "\\textless{}",
                                                         ['>'] = "\\textgreater{}",
                                                         ['|'] = "\\textbar{}",
                                                         ['`'] = "\\textasciigrave{}",
                                                         ['"'] = "\\texttt{\"}",
                                                         ['['] = "{[}",
                                                         [']'] = "{]}",
                                                         ['*'] = "{*}"};
    for (text = on_one_line(text); *text; text++) {
        const char *spelling = spellings[(unsigned char)*text];
        if (spelling)
            g_string_append(out, spelling);
        else if (strchr("&%$#_{}", *text))
            g_string_append_printf(out, "\\%c", *text);
        else if (text[0] == '-' && text[1] == '-')
            g_string_append(out, "-{}");
        else
            g_string_append_c(out, *text);
    }
}

static size_t column_width(const struct table *table, unsigned column)
{
    g_auto(GStrv) words = g_strsplit(table_at(table, 0, column)->text, " ", -1);
    size_t width = 0;
    for (char **word = words; *word; word++)
        width = MAX(width, strlen(*word));
    for (unsigned row = 1; row <= table_row_count(table); row++)
        width = MAX(width, strlen(table_cell_text(table_at(table, row, column))));
    return width + COLUMN_GAP;
}

static bool has_column(const struct part *part, unsigned column)
{
    return column < part->keys || (column >= part->first_column && column < part->end_column);
}

static void write_heading(const struct table_cell *cell, GString *out)
{
    g_auto(GStrv) words = g_strsplit(cell->text, " ", cell->is_number ? -1 : 1);
    g_string_append_printf(out, "\\shortstack[%c]{", cell->is_number ? 'r' : 'l');
    for (char **word = words; *word; word++) {
        append_latex(out, *word);
        g_string_append(out, word[1] ? "\\strut\\\\" : "\\strut");
    }
    g_string_append_c(out, '}');
}

static void write_row(const struct table *table, const struct part *part, unsigned row, bool *noted,
                      GString *out)
{
    for (unsigned column = 0; column < part->end_column; column++) {
        const struct table_cell *cell = table_at(table, row, column);
        if (!has_column(part, column))
            continue;
        if (row == 0)
            write_heading(cell, out);
        else
            append_latex(out, table_cell_text(cell));
        if (cell->note)
            g_string_append_printf(out, "\\textsuperscript{%u}", cell->note);
        noted[cell->note] = true;
        g_string_append(out, column + 1 < part->end_column ? " & " : " \\\\\n");
    }
}

static void write_part(const struct table *table, const struct part *part, GString *out)
{
    const bool is_first = part->first_column == part->keys && part->first_row == 1;
    g_autofree bool *noted = g_new0(bool, table->notes->len + 1);
    g_string_append(out, "\\begin{table}[htbp]\n\\centering\\footnotesize\n\\caption{");
    append_latex(out, table->title);
    g_string_append(out, is_first ? ". " : ", continued.");
    append_latex(out, is_first ? table->caption : "");
    g_string_append(out, "}\n\\begin{adjustbox}{max width=\\linewidth, max "
                         "totalheight=0.8\\textheight}\n\\begin{tabular}{");
    for (unsigned column = 0; column < part->end_column; column++)
        if (has_column(part, column))
            g_string_append_c(out, table_at(table, 0, column)->is_number ? 'r' : 'l');
    g_string_append(out, "}\n\\toprule\n");
    write_row(table, part, 0, noted, out);
    g_string_append(out, "\\midrule\n");
    for (unsigned row = part->first_row; row < part->end_row; row++)
        write_row(table, part, row, noted, out);
    g_string_append(out, "\\bottomrule\n\\end{tabular}\n\\end{adjustbox}\n");
    for (unsigned note = 1; note <= table->notes->len; note++) {
        if (!noted[note])
            continue;
        g_string_append_printf(out, "\\par\\textsuperscript{%u}", note);
        append_latex(out, table->notes->pdata[note - 1]);
        g_string_append_c(out, '\n');
    }
    g_string_append(out, "\\end{table}\n\n");
}

void table_write_latex(const struct table *table, GString *out)
{
    const unsigned rows = table_row_count(table) + 1;
    struct part part = {0};
    size_t key_width = 0;
    while (part.keys < table->column_count && !table_at(table, 0, part.keys)->is_number)
        key_width += column_width(table, part.keys++);
    unsigned parts = 0;
    part.end_column = part.keys;
    do {
        part.first_column = part.end_column;
        size_t width = MIN(key_width, PAGE_CHARACTERS - LEAST_FIGURES);
        while (part.end_column < table->column_count &&
               ((width += column_width(table, part.end_column)) <= PAGE_CHARACTERS ||
                part.end_column == part.first_column))
            part.end_column++;
        for (part.first_row = 1; part.first_row < MAX(rows, 2); part.first_row += PAGE_ROWS) {
            part.end_row = MIN(rows, part.first_row + PAGE_ROWS);
            write_part(table, &part, out);
            parts++;
        }
    } while (part.end_column < table->column_count);
    /* LaTeX can keep only so many tables waiting for a page. */
    if (parts > 1)
        g_string_append(out, "\\clearpage\n\n");
}
