/* Asks addr2line, which comes with the compiler, about native sites. */
#include "recording/import/sources.h"

#include <stdbool.h>
#include <string.h>

enum {
    BATCH = 4096,          /* Addresses on one command line. */
    MOST_PART_BYTES = 200, /* So that a whole name stays within a trace's limit. */
};

static const char *offset_in(const char *site)
{
    return strrchr(site, '+');
}

/* Two lines for each site: its function, and FILE:LINE. Fewer if the module cannot be read. */
static GStrv ask(const char *module, char *const *sites, guint count)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, "addr2line", "--functions", "--basenames", "--exe", module,
                            NULL);
    for (guint index = 0; index < count; index++) {
        /* A return address may be on the line after its call. */
        char call[24];
        g_snprintf(call, sizeof call, "%" G_GINT64_MODIFIER "x",
                   g_ascii_strtoull(offset_in(sites[index]), NULL, 16) - 1);
        g_strv_builder_add(builder, call);
    }
    g_auto(GStrv) arguments = g_strv_builder_end(builder);
    g_autofree char *output = NULL;
    g_spawn_sync(NULL, arguments, NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_STDERR_TO_DEV_NULL, NULL,
                 NULL, &output, NULL, NULL, NULL);
    return g_strsplit(output ? output : "", "\n", 0);
}

static char *name_site(const char *site, char *function, char *position)
{
    const char *place = strrchr(site, '/') ? strrchr(site, '/') + 1 : site;
    const char *colon = position ? strrchr(position, ':') : NULL;
    const guint64 line = colon ? g_ascii_strtoull(colon + 1, NULL, 10) : 0;
    if (!line)
        return g_strdup(place);
    return g_strdup_printf(
        "%s;%.*s;%.*s:%" G_GUINT64_FORMAT, place, MOST_PART_BYTES, g_strdelimit(function, ";", ','),
        (int)MIN(colon - position, MOST_PART_BYTES), g_strdelimit(position, ";", ','), line);
}

static void name_module(void *module, void *members, void *sites)
{
    const GPtrArray *all = members;
    for (guint first = 0; first < all->len; first += BATCH) {
        char *const *batch = (char *const *)all->pdata + first;
        const guint count = MIN(BATCH, all->len - first);
        g_auto(GStrv) lines = *(const char *)module ? ask(module, batch, count) : NULL;
        const bool answered = lines && g_strv_length(lines) == 2 * count + 1;
        for (size_t index = 0; index < count; index++)
            g_hash_table_insert(
                sites, g_strdup(batch[index]),
                answered ? name_site(batch[index], lines[2 * index], lines[2 * index + 1])
                         : name_site(batch[index], NULL, NULL));
    }
}

void sources_name_sites(GHashTable *sites)
{
    g_autoptr(GHashTable) modules =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, sites);
    for (void *site; g_hash_table_iter_next(&iterator, &site, NULL);) {
        const char *offset = offset_in(site);
        g_autofree char *module = g_strndup(site, offset ? (size_t)(offset - (char *)site) : 0);
        if (!g_hash_table_contains(modules, module))
            g_hash_table_insert(modules, g_strdup(module), g_ptr_array_new());
        g_ptr_array_add(g_hash_table_lookup(modules, module), site);
    }
    g_hash_table_foreach(modules, name_module, sites);
}

GStrv sources_split(const char *site)
{
    static GRegex *form;
    if (!form)
        form = g_regex_new("^(.*);([^;]*);([^;]*):([0-9]+)$", 0, 0, NULL);
    /* An escaped control character stays escaped. */
    g_autofree char *plain = g_uri_unescape_string(site, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    const char *text =
        plain && g_utf8_validate(plain, -1, NULL) && !g_regex_match_simple("\\p{Cc}", plain, 0, 0)
            ? plain
            : site;
    const bool known = g_regex_match(form, text, 0, &match);
    GStrv parts = g_new0(char *, SOURCE_PARTS + 1);
    for (int part = 0; part < SOURCE_PARTS; part++)
        parts[part] = known ? g_match_info_fetch(match, part + 1) : g_strdup(part ? "" : text);
    return parts;
}
