/* From the command line to the files that hold the verdicts. */
#include "cli/commands/verdict_options.h"

#include "cli/base/output.h"

char **verdict_read_options(struct verdict_options *options, const struct flag *own)
{
    const struct flag *flags = FLAGS(
        {"thresholds=FILE", "in place of " SETTINGS_FILE, .text = &options->thresholds},
        {"all", "print the rows that did not change too", .given = &options->all},
        {"strict", "fail on a row that could not be decided", .given = &options->strict},
        {"markdown=FILE", "write the verdicts for a pull request", .text = &options->markdown},
        {"junit=FILE", "write them as JUnit XML", .text = &options->junit},
        {"csv=FILE", "write them as CSV", .text = &options->csv});
    char **operands = read_flags(own, flags);
    claim_output(options->markdown);
    claim_output(options->junit);
    claim_output(options->csv);
    return operands;
}

/* Frees the text. */
static void write_if_asked(const char *path, char *text)
{
    if (path)
        write_file(path, text, -1);
    g_free(text);
}

enum status comparison_conclude(struct comparison *comparison,
                                const struct verdict_options *options)
{
    comparison->is_strict = options->strict;
    comparison_judge(comparison);
    write_if_asked(options->markdown, comparison_print(comparison, options->all));
    write_if_asked(options->junit, comparison_as_junit(comparison));
    write_if_asked(options->csv, comparison_as_csv(comparison));
    return comparison_status(comparison);
}
