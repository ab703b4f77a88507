/* A journal is a line with the manifest, and then a line for each set as it is finished. */
#include "cli/model/destination.h"

#include "cli/base/command.h"
#include "cli/base/format.h"
#include "cli/base/output.h"
#include "cli/model/folder.h"

#include <errno.h>
#include <unistd.h>

/* Cuts off a line that was being written when the run ended. */
static char *read_whole_lines(const struct destination *destination)
{
    char *text = NULL;
    g_file_get_contents(destination->journal_path, &text, NULL, NULL);
    char *end = text ? strrchr(text, '\n') : NULL;
    if (end)
        end[1] = '\0';
    else
        g_clear_pointer(&text, g_free);
    return text;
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
        fail(STATUS_BAD_INPUT, "%s is not a journal that this sendlab can read; leave out --resume",
             destination->journal_path);
    json_object_update(results->manifest, manifest);
    results_parse_sets(results, sets, destination->journal_path, 2);
    return results;
}

static void append(const struct destination *destination, const char *text)
{
    for (size_t left = strlen(text); left;) {
        const ssize_t written = write(destination->journal, text, left);
        if (written < 0)
            fail(STATUS_BAD_INPUT, "cannot write %s: %s; make room, and go on with --resume",
                 destination->journal_path, g_strerror(errno));
        text += written;
        left -= (size_t)written;
    }
}

static void cut_to(const struct destination *destination, size_t length)
{
    if (ftruncate(destination->journal, (off_t)length) != 0)
        fail(STATUS_BAD_INPUT, "cannot write %s: %s", destination->journal_path, g_strerror(errno));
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
    g_autofree char *manifest = json_dumps(results->manifest, JSON_COMPACT);
    GString *text = g_string_new(manifest);
    g_string_append_c(text, '\n');
    g_autoptr(GList) workloads = g_hash_table_get_values(results->sets);
    for (const GList *link = workloads; link; link = link->next)
        FOR_EACH (const struct process_set, set, (const GPtrArray *)link->data)
            set_append_line(text, set);
    destination->header = g_string_free(text, FALSE);
}

void destination_keep(struct destination *destination, const struct process_set *set)
{
    g_autoptr(GString) text = g_string_new(destination->header);
    if (destination->header)
        cut_to(destination, 0);
    g_clear_pointer(&destination->header, g_free);
    set_append_line(text, set);
    append(destination, text->str);
}
