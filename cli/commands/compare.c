/* `sendlab compare`: judge one stored run against another. */
#include "cli/gate/verdict.h"
#include "cli/model/folder.h"

static int compare(int argc, char **argv)
{
    const struct verdict_options options = verdict_read_options(argc, argv, NULL);
    if (argc - optind != 2)
        fail_usage("give two folders: the base's, then the new run's");

    const struct settings settings = settings_read(options.thresholds);
    struct comparison comparison = {
        .base_name = argv[optind], .new_name = argv[optind + 1], .settings = &settings};
    comparison.base = results_read(comparison.base_name);
    comparison.new = results_read(comparison.new_name);
    json_t *spent = json_object_get(comparison.base->manifest, "accepted");
    FOR_EACH_KEY (rows, spent)
        settings_spend(&settings, rows, json_text(spent, rows));
    return (int)comparison_conclude(&comparison, &options);
}

SENDLAB_COMMAND(.name = "compare", .summary = "Judge a stored run against another", .run = compare,
                .usage = "BASE_DIR NEW_DIR [OPTION]...\n\n" VERDICT_USAGE);
