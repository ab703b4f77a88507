/* A figure is a gnuplot script under construction, with what a page needs to present it. */
#pragma once

#include "cli/base/lists.h"

#include <stdbool.h>

/* Layouts count in pixels, for text that is 12 high. */
enum { FIGURE_WIDTH = 760, FIGURE_LINE = 17 };

#define FIGURE_MUTED "textcolor rgb '#666666'"

enum figure_format { FIGURE_SVG, FIGURE_PNG, FIGURE_PDF };

/* The plotting area's distance from each edge. */
struct margins {
    int left, right, top, bottom;
};

/* How all figures are set. A paper's may have a size, and no title. */
struct figure_form {
    double width, height; /* In inches, or 0 for the usual. */
    bool is_untitled;
};

/* For the figures that are added from now on. */
void figure_set_form(struct figure_form form);

struct figure {
    const char *name;    /* The stem of its files. */
    const char *section; /* The heading under which the report shows it. */
    const char *title;
    const char *subtitle;
    const char *naming; /* How to read its labels, if that needs saying. */
    const char *caption;
    int width, height; /* Until the frame, the height is the one asked for, or 0. */
    struct margins margins;
    GString *script;
    GString *layers; /* The clauses of its `plot` command. */
    unsigned block_count;
    GString *key; /* Entries that wait for the frame. */
    int key_width, key_lines;
    GString *data; /* What it shows, as CSV. */
    char *svg;     /* Once it has been drawn. */
};

/* Appends a figure to `figures`. It lives as long as the process. `name` may be any text. */
struct figure *figure_add(GPtrArray *figures, const char *name, const char *section,
                          const char *title);

void figure_command(struct figure *figure, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Adds a symbol to the key, which is beneath the subtitle. */
void figure_key(struct figure *figure, int point, const char *colour, const char *text);

/* The height of the title and of the lines beneath it. */
int figure_heading_height(const struct figure *figure);

/* Fixes the size, and draws the title, subtitle and key. */
void figure_frame(struct figure *figure, int height, struct margins margins);

/* Draws `text` at a pixel counted from the top left corner. `style` is gnuplot's. */
void figure_text(struct figure *figure, double x, double y, const char *text, const char *style);

/* An estimate of the pixels that `text` takes. */
int figure_text_width(const char *text);

/* `text`, cut short with an ellipsis if it would not fit. */
const char *figure_fit(const char *text, int width);

/* `text` as at most `most` lines, of which the last may be cut short. The caller frees the array.
 */
GPtrArray *figure_wrap(const char *text, int width, unsigned most);

/* Adds a layer of `count` rows of `columns` numbers, drawn as `format` says. NaN is a gap. */
void figure_layer(struct figure *figure, const double *numbers, size_t count, size_t columns,
                  const char *format, ...) G_GNUC_PRINTF(5, 6);

/* Draws it into `folder`, with `prefix` before its name. Beside a PDF go NAME.csv, and
 * NAME.gnuplot, which holds its own numbers and draws that PDF. */
bool figure_write(struct figure *figure, enum figure_format format, const char *folder,
                  const char *prefix, GError **error);
