/* `sendlab convert`: between a trace's binary and text forms, and from a table of calls. */
#include "cli/base/command.h"
#include "cli/base/output.h"
#include "cli/build/trace_argument.h"
#include "cli/model/call_sheet.h"
#include "recording/format/trace.h"

static enum trace_form choose_form(const char *option, const char *out)
{
    if (!option) {
        g_autofree char *lowered = g_ascii_strdown(out, -1);
        return g_str_has_suffix(lowered, ".txt") ? TRACE_TEXT : TRACE_BINARY;
    }
    if (!g_str_equal(option, "text") && !g_str_equal(option, "binary"))
        fail_usage("--to takes text or binary, not '%s'", option);
    return g_str_equal(option, "text") ? TRACE_TEXT : TRACE_BINARY;
}

static bool is_table(const char *option, const char *path)
{
    if (!option) {
        g_autofree char *lowered = g_ascii_strdown(path, -1);
        return g_str_has_suffix(lowered, ".csv") || g_str_has_suffix(lowered, ".tsv");
    }
    if (!g_str_equal(option, "csv") && !g_str_equal(option, "trace"))
        fail_usage("--from takes csv or trace, not '%s'", option);
    return g_str_equal(option, "csv");
}

/* Frees `whole`. */
static struct trace *part_of(struct trace *whole, const char *only, const char *source)
{
    if (!g_str_equal(only, "sends") && !g_str_equal(only, "queries"))
        fail_usage("--only takes sends or queries, not '%s'", only);
    GError *error = NULL;
    struct trace *part = trace_filter(
        whole, g_str_equal(only, "queries") ? TRACE_QUERIES : TRACE_ALL_BUT_QUERIES, &error);
    if (!part)
        fail(STATUS_BAD_INPUT, "%s: %s", source, error->message);
    trace_free(whole);
    return part;
}

static int convert(int argc, char **argv)
{
    const char *to = NULL, *from = NULL, *only = NULL;
    read_flags(argc, argv,
               FLAGS({"to", .text = &to}, {"from", .text = &from}, {"only", .text = &only}), NULL);
    if (argc - optind != 2)
        fail_usage("give a trace and the file to write");
    const char *out = argv[optind + 1];
    const enum trace_form form = choose_form(to, out);

    if (is_table(NULL, out) && !to)
        fail_usage("a trace cannot be written as a table; give the table first and then the trace");

    claim_output(out);
    struct trace *trace = is_table(from, argv[optind]) ? call_sheet_read(argv[optind])
                                                       : trace_from_argument(argv[optind]);
    if (only)
        trace = part_of(trace, only, argv[optind]);
    warn_if_unanswered(trace, argv[optind]);
    trace_save(trace, form, out);
    trace_free(trace);
    return STATUS_FINE;
}

SENDLAB_COMMAND(.name = "convert",
                .summary = "Turn a trace into text or back, or import a CSV of calls",
                .usage =
                    "[--from csv|trace] [--to text|binary] [--only sends|queries] SOURCE FILE\n\n"
                    "SOURCE is a trace in either form, the name of a shipped trace, or a table\n"
                    "with the columns site, class and selector, and maybe owner and superclass.\n\n"
                    "  --from FORM   what SOURCE is (default: csv if it ends in .csv or .tsv)\n"
                    "  --to FORM     the form of FILE (default: text if it ends in .txt)\n"
                    "  --only KIND   keep only the sends or the queries, to time them apart\n",
                .run = convert);
