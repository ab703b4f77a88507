/* `sendlab convert`: between a trace's binary and text forms, and from a table of calls. */
#include "cli/base/lines.h"
#include "cli/base/options.h"
#include "cli/base/output.h"
#include "cli/build/workloads.h"
#include "cli/model/call_sheet.h"

static bool is_table(const char *path)
{
    return g_regex_match_simple("\\.[ct]sv(\\.zst|\\.gz)?\\z", path, G_REGEX_CASELESS | G_REGEX_RAW,
                                0);
}

/* Frees `whole`. */
static struct trace *part_of(struct trace *whole, const char *only, const char *source)
{
    GError *error = NULL;
    struct trace *part = trace_filter(
        whole, g_str_equal(only, "queries") ? TRACE_QUERIES : TRACE_ALL_BUT_QUERIES, &error);
    if (!part)
        fail("%s: %s", source, error->message);
    trace_free(whole);
    return part;
}

static int convert(void)
{
    const char *to = NULL, *from = NULL, *only = NULL;
    g_autoptr(GPtrArray) columns = g_ptr_array_new();
    char **operands = read_flags(
        FLAGS({"from=csv|trace", "what SOURCE is (csv if it ends in .csv or .tsv)", .text = &from},
              {"columns=LIST", "a table's own titles, as site=pc,class=receiver", .list = columns},
              {"to=text|binary", "the form of FILE (text if it ends in .txt)", .text = &to},
              {"only=sends|queries", "keep only these, to time them apart", .text = &only}),
        NULL);
    if (g_strv_length(operands) != 2)
        fail_usage("give a trace and the file to write");
    const char *source = operands[0], *out = operands[1];
    const bool from_table = from ? g_str_equal(from, "csv") : is_table(source);
    const bool to_text =
        to ? g_str_equal(to, "text") : g_regex_match_simple("(?i)\\.txt\\z", out, G_REGEX_RAW, 0);
    if (is_table(out) && !to)
        fail_usage("a trace cannot be written as a table; give the table first and then the trace");

    if (!from_table && g_str_equal(source, "-"))
        fail_usage("only a table can come from standard input; give --from csv");
    if (!from_table && columns->len)
        fail_usage("--columns is for a table; give --from csv");

    claim_output(out);
    struct trace *trace =
        from_table ? call_sheet_read(source, columns) : trace_from_argument(source);
    if (only)
        trace = part_of(trace, only, input_name(source));
    /* A table says which of its lookups fail. */
    if (!from_table)
        warn_if_unanswered(trace, source);
    trace_save(trace, to_text ? TRACE_TEXT : TRACE_BINARY, out);
    trace_free(trace);
    return STATUS_FINE;
}

SENDLAB_COMMAND(
        .name = "convert", .summary = "Turn a trace into text or back, or import a CSV of calls",
        .run = convert, .operands = "SOURCE FILE",
        .details =
            "SOURCE is a trace in either form, the name of a shipped trace, or a table\n"
            "with the columns site, class and selector, and maybe owner, superclass, event,\n"
            "class_key and selector_key. A table may be compressed with zstd or gzip, and\n"
            "- is standard input.");
