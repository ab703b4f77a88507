/* report.html: one file that loads nothing, so that it can be mailed or attached to a build. */
#include "cli/report/content.h"

#define EMBED(symbol, file)                                                                        \
    __asm__(".pushsection .rodata\n" #symbol ": .incbin \"" file "\"\n.byte 0\n.popsection");      \
    extern const char(symbol)[] __attribute__((visibility("hidden")))

EMBED(page_style, "cli/report/page.css");
EMBED(page_script, "cli/report/page.js");

static const char *const sections[] = {
    SECTION_FINDING, SECTION_CAUTIONS, SECTION_EXPLANATION, SECTION_MACHINES, SECTION_TIME,
    SECTION_MEMORY,  SECTION_COUNTERS, SECTION_SWEEP,       SECTION_CURVES,   SECTION_PREDICTION,
    SECTION_TABLES,  SECTION_SUBJECTS, SECTION_SETTING};

static const char glossary[] =
    "<dl>\n"
    "<dt>floor<dd>The same call sites, calling a method that is already known: no lookup at all. "
    "It is a baseline and not a limit, since a branch on the class can help the processor to "
    "predict.\n"
    "<dt>bound<dd>On traces: each method is called directly, from a site of its own. No dispatch "
    "can do less.\n"
    "<dt>peer<dd>A runtime that ships, such as gcc, run on the same workload.\n";

/* The first item of a section is open; a run may have a hundred more. */
static void open_item(GString *out, const char *title)
{
    html_append(out, "<details%s><summary>%s</summary>\n", out->len ? "" : " open", title);
}

/* As an image and not inline, since gnuplot gives every SVG the same element ids. */
static void write_figure(GString *out, const struct figure *figure)
{
    g_autofree char *encoded = g_base64_encode((const guchar *)figure->svg, strlen(figure->svg));
    open_item(out, figure->title);
    html_append(out,
                "<figure><img width=%d height=%d alt=\"%s\" "
                "src=\"data:image/svg+xml;base64,%s\">\n"
                "<figcaption>%s<br><code>plots/%s.svg</code></figcaption></figure></details>\n",
                figure->width, figure->height, figure->title, encoded, figure->caption,
                figure->name);
}

static void write_advice(GString *out, const struct report *report)
{
    FOR_EACH_ELEMENT (const struct advice, advice, report->advice) {
        html_append(out, "<p class=advice>%s</p>\n<ul>\n", advice->headline);
        for (char **reason = advice->reasons; *reason; reason++)
            html_append(out, "<li>%s\n", *reason);
        g_string_append(out, "</ul>\n");
    }
}

static void write_section(GString *out, const struct report *report, const char *section)
{
    const bool is_finding = g_str_equal(section, SECTION_FINDING);
    const bool is_setting = g_str_equal(section, SECTION_SETTING);
    const bool folds = !is_finding && !is_setting && !g_str_equal(section, SECTION_EXPLANATION) &&
                       !g_str_equal(section, SECTION_SUBJECTS);
    if (is_finding)
        write_advice(out, report);
    for (unsigned index = 0; is_finding && index < report->sentences->len; index++)
        html_append(out, "<p class=finding>%s</p>\n",
                    (const char *)report->sentences->pdata[index]);
    if (is_setting)
        html_append(out, "<p>To reproduce this run:</p>\n<pre>%s</pre>\n",
                    reproducing_commands(report->view));

    FOR_EACH (const struct figure, figure, report->figures)
        if (figure->svg && g_str_equal(figure->section, section))
            write_figure(out, figure);
    FOR_EACH (const struct table, table, report->tables) {
        if (!g_str_equal(table->section, section))
            continue;
        /* A caution is read at once, and its rows only by who wants them. */
        if (g_str_equal(section, SECTION_CAUTIONS))
            html_append(out, "<p>%s</p>\n", table->caption);
        if (folds)
            open_item(out, table->title);
        table_write_html(table, out);
        if (folds)
            g_string_append(out, "</details>\n");
    }
    if (!is_finding)
        return;
    g_string_append(out, glossary);
    for (const char *const *name = path_names(); *name; name++)
        html_append(out, "<dt>%s<dd>%s\n", *name, path_named(*name)->meaning);
    FOR_EACH (const struct subject, subject, report->view->subjects) {
        const char *summary = is_floor(subject) ? NULL : first_description(report, subject);
        if (summary)
            html_append(out, "<dt>%s<dd>%s\n", base_name(subject), summary);
    }
    g_string_append(out, "</dl>\n");
}

GString *page_html(const struct report *report)
{
    g_autoptr(GString) links = g_string_new(NULL);
    g_autoptr(GString) body = g_string_new(NULL);
    for (size_t index = 0; index < G_N_ELEMENTS(sections); index++) {
        g_autoptr(GString) section = g_string_new(NULL);
        write_section(section, report, sections[index]);
        if (section->len == 0)
            continue;
        html_append(links, "<a href=#section%zu>%s</a>\n", index, sections[index]);
        g_string_append_printf(body, "<h2 id=section%zu>%s</h2>\n%s", index, sections[index],
                               section->str);
    }

    const struct results *results = report->view->results;
    GString *page = g_string_new(NULL);
    g_string_printf(page,
                    "<!doctype html>\n<html lang=en>\n<meta charset=utf-8>\n"
                    "<meta name=viewport content=\"width=device-width, initial-scale=1\">\n"
                    "<title>sendlab report</title>\n<style>\n%s</style>\n"
                    "<h1>Objective-C message dispatch</h1>\n",
                    page_style);
    html_append(page, "<p class=caption>Measured by sendlab %s, %s.%s</p>\n",
                results_text(results, "version"), results_text(results, "date"),
                json_is_true(json_object_get(results->manifest, "quick"))
                    ? " This was a quick run: repeat it in full before you quote it."
                    : "");
    g_string_append_printf(page, "<nav>\n%s</nav>\n%s<script>\n%s</script>\n</html>\n", links->str,
                           body->str, page_script);
    return page;
}
