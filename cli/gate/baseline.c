/* The committed baseline: the exact rows of one architecture and compiler. */
#include "cli/gate/side.h"

#include "cli/base/format.h"
#include "cli/build/subjects.h"

const char *baseline_name(const char *root)
{
    const json_t *catalogue = catalogue_of(root);
    g_autofree char *name =
        g_strdup_printf("%s-%s", json_text(json_object_get(catalogue, "machine"), "architecture"),
                        json_text(json_object_get(catalogue, "build"), "compiler"));
    g_strcanon(name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "._", '-');
    return format_text("baselines/%s", name);
}

/* It holds no date, commit or CPU, so a refresh changes only what the code changed. */
void baseline_write(struct results *results, const char *folder)
{
    if (!results->rows->len)
        fail(SETTINGS_FILE " has no exact rows for a baseline to hold");
    FOR_EACH (const struct row, row, results->rows)
        if (isnan(row->figure.value))
            fail("cannot measure %s: %s", row_name(row), row->note);
    json_object_set_new(results->manifest, "kind", json_string("baseline"));
    json_object_del(json_object_get(results->manifest, "machine"), "cpu");
    destination_publish(destination_claim(folder), results);
}
