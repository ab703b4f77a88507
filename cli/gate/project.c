/* Finding the settings, files and traces of the project that is judged. */
#include "cli/gate/side.h"

#include "cli/base/format.h"
#include "cli/base/output.h"
#include "cli/build/choice.h"
#include "cli/build/points.h"

/* A file on the command line is relative to the current folder, and one in the settings to the top
 * of the repository. */
const char *word_from_the_top(struct project project, const char *word)
{
    const char *path = NULL, *file = point_base_name(split_path(word, '/', &path));
    if (!project.is_users || !is_file_argument(file))
        return word;
    g_autofree char *given = g_path_get_dirname(file), *name = g_path_get_basename(file);
    g_autofree char *folder = resolve_path(given);
    if (!is_within(folder, project.folder))
        fail(STATUS_BAD_INPUT, "%s is not in the repository at %s", file, project.folder);
    return format_text(".%s/%s%s", folder + strlen(project.folder), name, word + strlen(file));
}

struct settings project_settings(struct project project, const char *file)
{
    const char *own = format_text("%s/" SETTINGS_FILE, project.folder);
    const bool has_none = !file && !g_file_test(own, G_FILE_TEST_EXISTS);
    if (has_none)
        notice("%s has no " SETTINGS_FILE ", so sendlab's thresholds and workloads apply",
               project.folder);
    const struct settings settings = settings_read(has_none ? NULL : file ? file : own);
    if (has_none)
        g_array_set_size(settings.acceptances, 0);
    for (enum method method = 0; project.is_users && method < METHODS; method++)
        FOR_EACH_ELEMENT (struct selection, selection, settings.selections[method]) {
            const char *trace = format_text("%s/%s", project.folder, selection->workloads);
            if (g_file_test(trace, G_FILE_TEST_IS_REGULAR))
                selection->workloads = trace;
        }
    return settings;
}
