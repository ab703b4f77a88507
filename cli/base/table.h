/* A table that is written the same on the terminal and as HTML, Markdown and LaTeX. */
#pragma once

#include "cli/base/lists.h"

#include <stdbool.h>

/* Strings are interned. */
struct table_cell {
    const char *text;
    const char *interval; /* Follows the text, in grey. */
    const char *remark;   /* Goes beneath it. */
    const char *colour;   /* Of a swatch before it. */
    bool is_number;
    double number; /* What it sorts by; NaN comes last. */
    unsigned note; /* Counts from 1. */
};

struct table {
    const char *section;
    const char *title;
    const char *caption;
    unsigned column_count;
    GArray *cells; /* Row by row, the heading first. */
    GPtrArray *notes;
};

/* A table lives as long as the process. The second also appends it to `tables`. */
struct table *table_new(const char *caption);
struct table *table_add(GPtrArray *tables, const char *section, const char *title,
                        const char *caption);

/* Every heading comes before the first cell. */
void table_heading(struct table *table, const char *text, bool is_number);
/* One heading for each letter of `sides`: 'l' for text, and 'r' for numbers. */
void table_headings(struct table *table, const char *sides, ...);

void table_text(struct table *table, const char *text);
void table_texts(struct table *table, ...) G_GNUC_NULL_TERMINATED;
void table_number(struct table *table, double number, const char *text);
/* `note` is NULL, or goes beneath the table. */
void table_cell(struct table *table, struct table_cell cell, const char *note);

/* Row 0 is the heading, which is not counted. */
const struct table_cell *table_at(const struct table *table, unsigned row, unsigned column);
unsigned table_row_count(const struct table *table);
/* With its interval or its remark. */
const char *table_cell_text(const struct table_cell *cell);

/* On standard output: the caption, the first rows and the notes. */
void table_print(const struct table *table, unsigned most_rows);
/* The same for a short caption, with no line between it and the rows; nothing if there are none. */
void table_print_brief(const struct table *table);
void table_write_html(const struct table *table, GString *out);
void table_write_markdown(const struct table *table, GString *out);
void table_write_latex(const struct table *table, GString *out);

/* Like g_string_append_printf, but every argument is escaped. */
void html_append(GString *out, const char *format, ...) G_GNUC_PRINTF(2, 3);
