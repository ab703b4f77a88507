/* A ledger has a line for each file, as sha256sum writes it. The line goes in before the file does,
 * so a command that is killed leaves no file unaccounted for. */
#include "cli/base/ledger.h"

#include "cli/base/command.h"
#include "cli/base/format.h"
#include "cli/base/lists.h"
#include "cli/base/output.h"

#include <unistd.h>

#define LEDGER ".sendlab.written"

static const char *line_for(const char *digest, const char *name)
{
    return format_text("%s  %s\n", digest, name);
}

static void adopt(GString *ledger, const char *folder, const char *name)
{
    const char *digest = file_digest(format_text("%s/%s", folder, name));
    if (*digest)
        g_string_append(ledger, line_for(digest, name));
}

/* A stored run may have no ledger. Its page names its plots. */
static void adopt_report(GString *ledger, const char *folder)
{
    g_autofree char *page = NULL;
    if (!g_file_get_contents(format_text("%s/report.html", folder), &page, NULL, NULL) ||
        !strstr(page, "<title>sendlab report</title>"))
        return;
    for (const char *const *name = WORDS("report.html", "tables/tables.md", "tables/tables.tex");
         *name; name++)
        adopt(ledger, folder, *name);
    g_auto(GStrv) parts =
        g_regex_split_simple("<code>(plots/[\\w.-]+)\\.svg</code>", page, G_REGEX_RAW, 0);
    for (char **stem = parts + 1; *stem && stem[1]; stem += 2)
        for (const char *const *kind = WORDS("svg", "png", "pdf", "csv", "gnuplot"); *kind; kind++)
            adopt(ledger, folder, format_text("%s.%s", *stem, *kind));
}

static GString *ledger_of(const char *folder)
{
    static GData *known;
    GString *ledger = g_datalist_get_data(&known, folder);
    if (ledger)
        return ledger;
    g_autofree char *text = NULL;
    g_file_get_contents(format_text("%s/" LEDGER, folder), &text, NULL, NULL);
    ledger = g_string_new(text);
    if (!text)
        adopt_report(ledger, folder);
    g_datalist_set_data(&known, folder, ledger);
    return ledger;
}

bool ledger_owns(const char *folder, const char *name)
{
    const char *path = format_text("%s/%s", folder, name), *digest = file_digest(path);
    return *digest && !g_file_test(path, G_FILE_TEST_IS_SYMLINK) && !is_input(path) &&
           strstr(ledger_of(folder)->str, line_for(digest, name));
}

void ledger_write(const char *folder, const char *name, const char *contents, ssize_t length)
{
    const char *path = format_text("%s/%s", folder, name);
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, contents, length);
    if (g_str_equal(file_digest(path), digest))
        return;
    if ((g_file_test(path, G_FILE_TEST_EXISTS) || g_file_test(path, G_FILE_TEST_IS_SYMLINK)) &&
        !ledger_owns(folder, name))
        fail("will not replace %s, which is not as sendlab wrote it; move it away, or choose "
             "another folder",
             path);
    GString *ledger = g_string_append(ledger_of(folder), line_for(digest, name));
    write_file(format_text("%s/" LEDGER, folder), ledger->str, (ssize_t)ledger->len);
    write_file(path, contents, length);
}

void ledger_clear(const char *folder)
{
    g_auto(GStrv) lines = g_strsplit(ledger_of(folder)->str, "\n", -1);
    for (char **line = lines; *line; line++) {
        const char *name = strstr(*line, "  ") ? strstr(*line, "  ") + 2 : "";
        if (g_str_has_prefix(name, "../") || strstr(name, "/../") || !ledger_owns(folder, name))
            continue;
        unlink(format_text("%s/%s", folder, name));
        if (strchr(name, '/'))
            rmdir(format_text("%s/%.*s", folder, (int)strcspn(name, "/"), name));
    }
    g_string_truncate(ledger_of(folder), 0);
    unlink(format_text("%s/" LEDGER, folder));
}
