/* This file is linked into the workers and into the command. */
#include "bench/worker/figures.h"

#include <glib.h>
#include <math.h>

void add_metric(json_t *metrics, const char *name, double value, const char *unit,
                const char *source, const char *note)
{
    g_autofree char *text = g_utf8_make_valid(note, -1);
    json_array_append_new(metrics,
                          json_pack("{ss so? ss ss ss}", "metric", name, "value", json_real(value),
                                    "unit", unit, "source", source, "note", text));
}

void add_patch_metric(json_t *metrics, const char *name, double value, double sends,
                      const char *source)
{
    g_autofree char *sites = g_strconcat("sites_", name, NULL);
    /* A workload's own set-up and its forwarding send too, so the share errs on the low side. */
    if (g_str_equal(name, "unanswered"))
        add_metric(metrics, "stub_share", (sends - fmin(value, sends)) / sends, "ratio", source,
                   sends > 0 ? "" : "it made no send");
    else if (g_str_equal(name, "nanoseconds"))
        add_metric(metrics, "patching_time", value / 1e6, "ms", "clock", "one run");
    else if (g_str_has_suffix(name, "bytes"))
        add_metric(metrics, name, value, "bytes", source,
                   g_str_equal(name, "stub_bytes") ? "varies with where the code is loaded" : "");
    else if (!g_str_equal(name, "rewrites"))
        add_metric(metrics, sites, value, "count", source, "");
}

const char *file_digest(const char *path)
{
    g_autoptr(GMappedFile) file =
        g_file_test(path, G_FILE_TEST_IS_REGULAR) ? g_mapped_file_new(path, FALSE, NULL) : NULL;
    g_autoptr(GBytes) bytes = file ? g_mapped_file_get_bytes(file) : NULL;
    g_autofree char *digest = bytes ? g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, bytes) : NULL;
    return g_intern_string(digest ? digest : "");
}
