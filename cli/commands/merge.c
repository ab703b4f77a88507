/* `sendlab merge`: join the shards of a run, and set different machines side by side. */
#include "cli/analysis/merge.h"
#include "cli/base/format.h"
#include "cli/base/output.h"
#include "cli/commands/run_options.h"

static int merge(void)
{
    const char *out = NULL, *typed_names = NULL;
    char **operands =
        read_flags(FLAGS({"names=A,B", "a machine's name for each folder (its CPU's model)",
                          .text = &typed_names},
                         out_flag(&out)),
                   NULL);
    const guint count = g_strv_length(operands);
    if (!out || !*out || !count)
        fail_usage("give the folders to merge, and --out DIR");
    g_auto(GStrv) names = typed_names ? g_strsplit(typed_names, ",", -1) : NULL;
    if (names && (g_strv_length(names) != count || !g_utf8_validate(typed_names, -1, NULL) ||
                  g_strv_contains((const char *const *)names, "")))
        fail_usage("--names needs one name for each of the %u folders", count);
    const struct destination *destination = destination_claim(out);

    bool lacks_shard = false;
    struct results *merged = merge_runs(operands, names, &lacks_shard);
    if (is_input(format_text("%s/manifest.json", out)))
        fail("will not write %s: it is one of the runs to merge", out);
    conclude_run(merged, destination);
    return lacks_shard ? STATUS_FINDING : STATUS_FINE;
}

SENDLAB_COMMAND(.name = "merge", .summary = "Join shards, and set machines side by side",
                .run = merge, .operands = "DIR... --out DIR",
                .details =
                    "Folders of one name are joined. The exit status is 1 if a shard is missing.");
