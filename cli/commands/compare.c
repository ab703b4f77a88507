/* `sendlab compare`: judge one stored run against another. */
#include "cli/commands/verdict_options.h"
#include "cli/model/folder.h"

static int compare(void)
{
    struct verdict_options options = {0};
    char **operands = verdict_read_options(&options, NULL);
    if (g_strv_length(operands) != 2)
        fail_usage("give two folders: the base's, then the new run's");

    const struct settings settings = settings_read(options.thresholds);
    struct comparison comparison = {
        .base_name = operands[0], .new_name = operands[1], .settings = &settings};
    comparison.base = results_read(comparison.base_name);
    comparison.new = results_read(comparison.new_name);
    json_t *spent = json_object_get(comparison.base->manifest, "accepted");
    FOR_EACH_KEY (rows, spent)
        settings_spend(&settings, rows, json_text(spent, rows));
    return (int)comparison_conclude(&comparison, &options);
}

SENDLAB_COMMAND(.name = "compare", .summary = "Judge a stored run against another", .run = compare,
                .operands = "BASE_DIR NEW_DIR");
