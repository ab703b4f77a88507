/* A journal is a line with the manifest, and then a line for each set as it is finished. That of a
 * finished run which is resumed opens with all the run's sets, and counts only once it has them. */
#include "cli/model/destination.h"

#include "cli/base/command.h"
#include "cli/base/format.h"
#include "cli/base/output.h"
#include "cli/model/folder.h"

#include <errno.h>
#include <unistd.h>

#define INHERITED "inherited_bytes"

/* Cuts off a line that was being written when the run ended. NULL if there is no journal. */
static char *read_whole_lines(const struct destination *destination)
{
    g_autofree char *text = NULL;
    g_file_get_contents(destination->journal_path, &text, NULL, NULL);
    char *end = text ? strrchr(text, '\n') : NULL;
    if (!end)
        return NULL;
    end[1] = '\0';
    const char *sets = strchr(text, '\n') + 1;
    g_autoptr(json_t) manifest = json_loadb(text, (size_t)(sets - text), 0, NULL);
    return (json_int_t)strlen(sets) < json_integer_value(json_object_get(manifest, INHERITED))
               ? NULL
               : g_steal_pointer(&text);
}

struct results *destination_recall(const struct destination *destination)
{
    g_autofree char *text = read_whole_lines(destination);
    if (!text)
        return g_file_test(format_text("%s/manifest.json", destination->folder), G_FILE_TEST_EXISTS)
                   ? results_read(destination->folder)
                   : NULL;
    char *sets = text;
    struct results *results = results_new();
    g_autoptr(json_t) manifest = json_loads(strsep(&sets, "\n"), 0, NULL);
    if (json_integer_value(json_object_get(manifest, "format")) != RESULTS_FORMAT)
        fail("%s is not a journal that this sendlab can read; leave out --resume",
             destination->journal_path);
    json_object_update(results->manifest, manifest);
    results_parse_sets(results, sets, destination->journal_path, 2);
    return results;
}

static void cut_to(const struct destination *destination, size_t length)
{
    if (ftruncate(destination->journal, (off_t)length) != 0)
        fail_to_write(destination->journal_path, errno);
}

void destination_begin(struct destination *destination, const struct results *results,
                       bool is_resumed)
{
    g_autofree char *present = read_whole_lines(destination);
    say_if_interrupted("sendlab: interrupted; the same command with --resume goes on from here\n");
    if (present && is_resumed) {
        cut_to(destination, strlen(present));
        return;
    }
    if (present)
        notice(
            "starting afresh, in place of an unfinished run into %s that --resume would go on from",
            destination->folder);
    g_autoptr(GString) sets = g_string_new("");
    g_autoptr(GList) workloads = g_hash_table_get_values(results->sets);
    for (const GList *link = workloads; link; link = link->next)
        FOR_EACH (const struct process_set, set, (const GPtrArray *)link->data)
            set_append_line(sets, set);
    g_autoptr(json_t) manifest = json_copy(results->manifest);
    json_object_set_new(manifest, INHERITED, json_integer((json_int_t)sets->len));
    g_autofree char *line = json_dumps(manifest, JSON_COMPACT);
    destination->header = g_strconcat(line, "\n", sets->str, NULL);
}

void destination_keep(struct destination *destination, const struct process_set *set)
{
    g_autoptr(GString) text = g_string_new(destination->header);
    if (destination->header)
        cut_to(destination, 0);
    g_clear_pointer(&destination->header, g_free);
    set_append_line(text, set);
    if (dprintf(destination->journal, "%s", text->str) < 0)
        fail("cannot write %s: %s; make room, and go on with --resume", destination->journal_path,
             g_strerror(errno));
}
