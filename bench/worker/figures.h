/* What a worker and the command both make, and must make alike. */
#pragma once

#include <jansson.h>

/* NaN is an empty value. */
void add_metric(json_t *metrics, const char *name, double value, const char *unit,
                const char *source, const char *note);
/* Adds the metric for one figure of a patch report, by its name in SENDLAB_PATCH_REPORT. */
void add_patch_metric(json_t *metrics, const char *name, double value, double sends,
                      const char *source);

/* The SHA-256 of a regular file, interned; "" for anything else. */
const char *file_digest(const char *path);
