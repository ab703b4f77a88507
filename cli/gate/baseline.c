/* The committed baseline: the exact rows of one architecture and compiler. */
#include "cli/gate/side.h"

#include "cli/base/format.h"
#include "cli/base/output.h"
#include "cli/build/subjects.h"
#include "cli/model/folder.h"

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
void baseline_write(struct side *side, const struct settings *settings, const char *folder)
{
    json_t *manifest = side->results->manifest;
    json_object_set_new(manifest, "kind", json_string("baseline"));
    json_object_set_new(manifest, "accepted", acceptances_in(settings->file));
    json_object_del(json_object_get(manifest, "machine"), "cpu");
    destination_publish(destination_claim(folder), side->results);
}
