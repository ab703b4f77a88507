/* Builds gnuplot scripts and runs them. gnuplot is given numbers and quoted labels only: it is no
 * CSV reader, and it treats some strings and file names as commands. */
#include "cli/report/figure.h"

#include "cli/base/child.h"
#include "cli/base/format.h"
#include "cli/base/ledger.h"
#include "cli/base/output.h"

#include <string.h>

#define FONT "Helvetica"
#define WORD_JOINER "\u2060" /* It has no width. */

/* Fixed names, so that gnuplot never sees a path that a user chose. */
#define SCRIPT ".script"
#define IMAGE ".image"

/* At a size of its own a figure has text of 7 points, and otherwise of 9. */
static const double USUAL_PIXELS_PER_INCH = 96, SIZED_PIXELS_PER_INCH = 96 * 9 / 7.0;

enum { MOST_LINES = 3 };

static struct figure_form form;

void figure_set_form(struct figure_form wanted)
{
    form = wanted;
}

struct figure *figure_add(GPtrArray *figures, const char *name, const char *section,
                          const char *title)
{
    /* The digest keeps apart names that differ only in characters unfit for a file name. */
    enum { LONGEST_NAME = 100 };
    g_autofree char *plain = g_strcanon(g_strndup(name, LONGEST_NAME),
                                        G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-_.", '_');
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA1, name, -1);

    struct figure *figure = g_new(struct figure, 1);
    *figure = (struct figure){
        .name = g_str_equal(plain, name) ? g_intern_string(name)
                                         : format_text("%s-%.6s", plain, digest),
        .section = section,
        .subtitle = "",
        .naming = "",
        .caption = "",
        .title = title,
        .width = form.width > 0 ? (int)lround(form.width * SIZED_PIXELS_PER_INCH) : FIGURE_WIDTH,
        .height = (int)lround(form.height * SIZED_PIXELS_PER_INCH),
        .data = g_string_new(NULL),
        .script = g_string_new(NULL),
        .key = g_string_new(NULL),
        .layers = g_string_new(NULL),
    };
    g_ptr_array_add(figures, figure);
    return figure;
}

/* Any text as a gnuplot string that is drawn as typed. Nothing else may carry a user's text into
 * a script. A newline would end the string, and the rest of the label would be a command. */
static const char *as_string(const char *text)
{
    const char *line = on_one_line(text);
    g_autoptr(GString) quoted = g_string_new(NULL);
    for (const char *next = line; *next; next++) {
        /* gnuplot takes a doubled apostrophe as one only after some other character. */
        if (*next == '\'' && (next == line || next[-1] == '\''))
            g_string_append(quoted, WORD_JOINER);
        g_string_append_c(quoted, *next);
        if (*next == '\'')
            g_string_append_c(quoted, '\'');
        /* gnuplot would decode these two as character codes. */
        if (g_str_has_prefix(next, "&#x") || g_str_has_prefix(next, "\\U+"))
            g_string_append(quoted, WORD_JOINER);
    }
    return format_text("'%s'", quoted->str);
}

void figure_command(struct figure *figure, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(figure->script, format, arguments);
    va_end(arguments);
    g_string_append_c(figure->script, '\n');
}

void figure_text(struct figure *figure, double x, double y, const char *text, const char *style)
{
    figure_command(figure, "set label %s at screen %.5f, %.5f front %s", as_string(text),
                   x / figure->width, 1 - y / figure->height, style);
}

/* Helvetica's widths, roughly. */
static double character_width(const char *character)
{
    if (strchr("fijlrtI.,:;'[]()-/ ", *character))
        return 3.6;
    if (strchr("mwMW%@", *character))
        return 10.4;
    if (g_unichar_iswide(g_utf8_get_char_validated(character, -1)))
        return 12;
    return g_ascii_isupper(*character) ? 8.5 : 6.8;
}

int figure_text_width(const char *text)
{
    double width = 0;
    for (const char *next = text; *next; next = g_utf8_find_next_char(next, NULL))
        width += character_width(next);
    return (int)ceil(width);
}

const char *figure_fit(const char *text, int width)
{
    if (figure_text_width(text) <= width)
        return text;
    g_autofree char *start = g_utf8_make_valid(text, MIN((gssize)strlen(text), width));
    while (*start && figure_text_width(start) > width - 12)
        *g_utf8_prev_char(start + strlen(start)) = '\0';
    return format_text("%s…", start);
}

GPtrArray *figure_wrap(const char *text, int width, unsigned most)
{
    GPtrArray *lines = g_ptr_array_new();
    while (*text) {
        const char *end = text + strlen(text);
        if (lines->len + 1 < most && figure_text_width(text) > width)
            for (const char *space = strchr(text + 1, ' ');
                 space &&
                 figure_text_width(format_text("%.*s", (int)(space - text), text)) <= width;
                 space = strchr(space + 1, ' '))
                end = space;
        g_ptr_array_add(lines,
                        (void *)figure_fit(format_text("%.*s", (int)(end - text), text), width));
        text = *end ? end + 1 : end;
    }
    return lines;
}

void figure_key(struct figure *figure, int point, const char *colour, const char *text)
{
    if (!figure->key_lines || figure->key_width + figure_text_width(text) + 32 > figure->width) {
        figure->key_width = 0;
        figure->key_lines++;
    }
    const double x = (16.0 + figure->key_width) / figure->width;
    const char *y = format_text("key_height - %d*key_line", figure->key_lines - 1);
    g_string_append_printf(figure->key,
                           "set label '' at screen %.5f, %s point pt %d ps 0.8*mark lw 1.3 "
                           "lc rgb '%s'\nset label %s at screen %.5f, %s\n",
                           x, y, point, colour, as_string(text), x + 9.0 / figure->width, y);
    figure->key_width += figure_text_width(text) + 32;
}

/* The title's text is larger, and bold. */
static GPtrArray *title_lines(const struct figure *figure)
{
    return figure_wrap(figure->title, (figure->width - 20) * 4 / 5, MOST_LINES);
}

/* Where the height is given, only the first sentence of each text may take a second line. */
static GPtrArray *subtitle_lines(const struct figure *figure)
{
    GPtrArray *lines = g_ptr_array_new();
    const char *const texts[] = {figure->subtitle, figure->naming};
    for (size_t index = 0; index < G_N_ELEMENTS(texts); index++) {
        g_autofree char *text = g_strdup(texts[index]);
        while (form.height > 0 && figure_text_width(text) > figure->width - 20 &&
               strstr(text, ". "))
            g_strrstr(text, ". ")[1] = '\0';
        g_ptr_array_extend_and_steal(lines, figure_wrap(text, figure->width - 20, MOST_LINES));
    }
    return lines;
}

static int titles_height(const struct figure *figure)
{
    enum { TOP_MARGIN = 10 };
    g_autoptr(GPtrArray) title = title_lines(figure), subtitle = subtitle_lines(figure);
    return TOP_MARGIN +
           (form.is_untitled ? 0 : (int)(title->len + subtitle->len) * FIGURE_LINE + TOP_MARGIN);
}

int figure_heading_height(const struct figure *figure)
{
    return titles_height(figure) + (figure->key_lines ? figure->key_lines * FIGURE_LINE + 4 : 0);
}

void figure_frame(struct figure *figure, int height, struct margins margins)
{
    figure->height = height;
    figure->margins = margins;
    const double width = figure->width;
    figure_command(figure,
                   "set margins screen %.5f, screen %.5f, screen %.5f, screen %.5f\n"
                   "set border 3 lc rgb '#666666'\n"
                   "set tics out nomirror scale 0.5, 0 textcolor rgb '#222222'\n"
                   "set xtics offset 0, 0.3\nset ytics offset 0.4, 0\n"
                   "set grid back lt 1 lw 0.6 lc rgb '#e2e2e2'\n"
                   "set errorbars small\n"
                   "unset key",
                   margins.left / width, 1 - margins.right / width, margins.bottom / (double)height,
                   1 - margins.top / (double)height);
    figure_command(figure, "key_height = %.5f\nkey_line = %.5f\n%s",
                   1 - titles_height(figure) / (double)height, FIGURE_LINE / (double)height,
                   figure->key->str);
    if (form.is_untitled)
        return;
    g_autoptr(GPtrArray) title = title_lines(figure), subtitle = subtitle_lines(figure);
    int y = 0;
    FOR_EACH (const char, line, title)
        figure_text(figure, 10, (y += FIGURE_LINE) - 1, line, "font '" FONT " Bold,14'");
    FOR_EACH (const char, line, subtitle)
        figure_text(figure, 10, y += FIGURE_LINE, line, FIGURE_MUTED);
}

void figure_layer(struct figure *figure, const double *numbers, size_t count, size_t columns,
                  const char *format, ...)
{
    figure_command(figure, "$block%u << END", ++figure->block_count);
    for (size_t index = 0; index < count * columns; index++)
        g_string_append_printf(figure->script, "%.8g%c",
                               isfinite(numbers[index]) ? numbers[index] : NAN,
                               (index + 1) % columns ? ' ' : '\n');
    figure_command(figure, "END");

    g_string_append_printf(figure->layers, ", $block%u ", figure->block_count);
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(figure->layers, format, arguments);
    va_end(arguments);
}

/* Each terminal has its own units for the page, text and symbols; these make the three look alike.
 */
static const char *terminal_commands(const struct figure *figure, enum figure_format format)
{
    const int width = figure->width, height = figure->height;
    const double density = form.width > 0 ? SIZED_PIXELS_PER_INCH : USUAL_PIXELS_PER_INCH;
    const double scale = USUAL_PIXELS_PER_INCH / density;
    switch (format) {
    case FIGURE_PNG:
        return format_text("mark = 2.5\nset terminal pngcairo size %d, %d fontscale 1.5 "
                           "linewidth 2.6",
                           2 * width, 2 * height);
    case FIGURE_PDF:
        return format_text("mark = %.3f\nset terminal pdfcairo size %.3f, %.3f "
                           "fontscale %.4f linewidth %.3f",
                           1.1 * scale, width / density, height / density, 0.5625 * scale, scale);
    default:
        return format_text("mark = 1\nset terminal svg size %d, %d dynamic", width, height);
    }
}

static char *whole_script(const struct figure *figure, enum figure_format format, const char *image)
{
    return g_strdup_printf(
        "set encoding utf8\n%s noenhanced font '" FONT ",12' background '#ffffff'\n"
        "set output '%s'\n%splot NaN%s\n",
        terminal_commands(figure, format), image, figure->script->str, figure->layers->str);
}

static bool run_gnuplot(const struct figure *figure, const char *folder, GError **error)
{
    /* -d skips the user's start-up file. */
    g_autofree char *complaint = NULL;
    const int status = child_run(&(struct child){
        .arguments = WORDS("gnuplot", "-d", SCRIPT), .folder = folder, .errors = &complaint});
    if (status == CHILD_NOT_STARTED)
        g_set_error(error, G_SPAWN_ERROR, G_SPAWN_ERROR_NOENT,
                    "plots need gnuplot; on Debian: sudo apt-get install gnuplot-nox");
    else if (status != 0)
        g_set_error(error, G_SPAWN_ERROR, G_SPAWN_ERROR_FAILED, "gnuplot could not draw %s: %s",
                    figure->name, g_strstrip(complaint));
    return status == 0;
}

bool figure_write(struct figure *figure, enum figure_format format, const char *folder,
                  const char *prefix, GError **error)
{
    static const char *const extensions[] = {"svg", "png", "pdf"};
    static const char *scratch;
    scratch = scratch ? scratch : stage_folder(NULL);
    g_autofree char *script = whole_script(figure, format, IMAGE), *drawn = NULL;
    write_file(format_text("%s/" SCRIPT, scratch), script, -1);
    size_t size = 0;
    if (!run_gnuplot(figure, scratch, error) ||
        !g_file_get_contents(format_text("%s/" IMAGE, scratch), &drawn, &size, error))
        return false;
    g_autoptr(GString) image = g_string_new_len(drawn, (gssize)size);
    const char *stem = format_text("%s%s", prefix, figure->name);
    if (format == FIGURE_SVG) {
        /* gnuplot leaves this sequence in text, where XML forbids it. */
        g_string_replace(image, "]]>", "]]&gt;", 0);
        figure->svg = g_strdup(image->str);
    }
    ledger_write(folder, format_text("%s.%s", stem, extensions[format]), image->str,
                 (ssize_t)image->len);
    if (format == FIGURE_PDF) {
        g_autofree char *source = whole_script(figure, format, format_text("%s.pdf", figure->name));
        ledger_write(folder, format_text("%s.gnuplot", stem), source, -1);
        ledger_write(folder, format_text("%s.csv", stem), figure->data->str, -1);
    }
    return true;
}
