/* `sendlab convert`: between a trace's binary and text forms. */
#include "cli/base/command.h"
#include "cli/build/trace_argument.h"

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

static int convert(int argc, char **argv)
{
    static const struct option options[] = {{"to", required_argument, NULL, 't'}, {0}};
    const char *to = NULL;
    while (next_option(argc, argv, options) != -1)
        to = optarg;
    if (argc - optind != 2)
        fail_usage("give a trace and the file to write");
    const char *out = argv[optind + 1];
    const enum trace_form form = choose_form(to, out);

    g_autoptr(GError) error = NULL;
    struct trace *trace = trace_from_argument(argv[optind]);
    if (!trace_save(trace, form, out, &error))
        fail(STATUS_BAD_INPUT, "%s", error->message);
    trace_free(trace);
    return STATUS_FINE;
}

SENDLAB_COMMAND(.name = "convert", .summary = "Turn a trace into plain text, or back",
                .usage = "[--to text|binary] TRACE FILE\n\n"
                         "TRACE is a file in either form, or the name of a shipped trace.\n\n"
                         "  --to FORM   the form of FILE (default: text if it ends in .txt)\n",
                .run = convert);
