/* `sendlab report`: plots, tables and a page from a stored run. */
#include "cli/report/report.h"
#include "cli/base/format.h"
#include "cli/base/options.h"

#include <stdio.h>

static const double LEAST_WIDTH = 2.5, LEAST_HEIGHT = 1.25, MOST_INCHES = 20;

static void parse_size(const char *text, struct figure_form *form)
{
    g_auto(GStrv) parts =
        g_regex_split_simple("^(\\d*\\.?\\d+)(?:x(\\d*\\.?\\d+))? ?(in|cm|mm|pt)$", text,
                             G_REGEX_CASELESS | G_REGEX_RAW, 0);
    if (g_strv_length(parts) <= 3)
        fail_usage("--size takes WIDTH or WIDTHxHEIGHT and then in, cm, mm or pt, such as "
                   "3.3x2.2in, not '%s'",
                   text);
    const char unit = g_ascii_tolower(*parts[3]);
    const double per_inch = unit == 'i' ? 1 : unit == 'c' ? 2.54 : unit == 'm' ? 25.4 : 72.27;
    form->width = g_ascii_strtod(parts[1], NULL) / per_inch;
    form->height = g_ascii_strtod(parts[2], NULL) / per_inch;
    if (form->width < LEAST_WIDTH || (*parts[2] && form->height < LEAST_HEIGHT) ||
        MAX(form->width, form->height) > MOST_INCHES)
        fail_usage("--size must be from %gx%gin to %gx%gin", LEAST_WIDTH, LEAST_HEIGHT, MOST_INCHES,
                   MOST_INCHES);
}

static int run_report(void)
{
    const char *size = NULL, *format = NULL;
    struct report_options options = {.subjects = g_ptr_array_new(), .labels = g_ptr_array_new()};
    const struct flag *flags = FLAGS(
        {"brief", "only report.html and the SVG plots, as a run leaves them",
         .given = &options.is_brief},
        {"only=PLOT", "draw just this plot, such as time-geomean-traces", .text = &options.only},
        {"export=FORMAT", "print it for bencher or github-action-benchmark", .text = &format},
        {"out=DIR",
         "write plots/ and tables/ there, for a paper, with these:", .text = &options.out},
        {"subjects=A,B:P", "only these back ends, or one path of each", .list = options.subjects},
        {"label=A=TEXT", "call a subject this; repeat it for more", .texts = options.labels},
        {"size=WxH", "such as 3.3x2.2in or 85mm, with text of 7 points", .text = &size},
        {"no-title", "leave out the title and the lines beneath it",
         .given = &options.form.is_untitled});
    char **operands = read_flags(flags, NULL);
    if (g_strv_length(operands) != 1)
        fail_usage("give one results folder");
    if (size)
        parse_size(size, &options.form);
    const char *out = options.out;
    const bool has_paper_options =
        size || options.subjects->len || options.labels->len || options.form.is_untitled;
    if (format && (options.is_brief || options.only || has_paper_options || (out && !*out)))
        fail_usage("--export goes only with --out FILE");
    if (format) {
        report_export(operands[0], format, out);
        return STATUS_FINE;
    }
    if (out ? !*out : has_paper_options)
        fail_usage("--out DIR must say where a paper's figures go");
    if (out && options.is_brief)
        fail_usage("--brief does not go with --out");

    g_autoptr(GError) error = NULL;
    if (!report_write(operands[0], options, &error))
        fail("%s", error->message);
    const char *written = options.only ? format_text("plots/%s.svg", options.only)
                          : out        ? "plots"
                                       : "report.html";
    g_autofree char *first = g_build_filename(out ? out : operands[0], written, NULL);
    puts(first);
    return STATUS_FINE;
}

SENDLAB_COMMAND(.name = "report", .summary = "Write a run's plots, tables and report.html",
                .run = run_report, .operands = "DIR",
                .details =
                    "Writes into DIR: report.html, plots/ as SVG, PNG and PDF with their data and\n"
                    "gnuplot scripts, and tables/ as Markdown and LaTeX. With --export it\n"
                    "writes only JSON, to standard output or to the file that --out names.");
