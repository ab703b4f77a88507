/* A point is a back end with some of its parameters set, written NAME[P=V] or NAME[P=V Q=W]. */
#pragma once

#include "cli/model/subject.h"

#include <glib.h>

/* What a back end of that tree declares: [{name, summary, choices, default, value}]. */
const json_t *parameters_of(const char *root, const struct backend *backend);
/* One of those, in any letter case, or exit with the nearest. */
const json_t *parameter_named(const char *root, const struct backend *backend, const char *name);
/* As it would be typed; interned. */
const char *parameter_default(const json_t *parameter);
/* The values that it declares. The caller frees the array. */
GPtrArray *parameter_choices(const json_t *parameter);

/* The back end, which may be a point already, with one more parameter set. */
const struct backend *point_with(const char *root, const struct backend *backend, const char *name,
                                 const char *value);

/* What comes before the brackets, or all of it; interned. */
const char *point_base_name(const char *argument);
/* `base` with the settings in the argument's brackets, if it has any. */
const struct backend *point_parse(const char *root, const struct backend *base,
                                  const char *argument);
/* True unless it is a point that sets some parameter to another value than the default. */
bool has_defaults(const char *root, const struct backend *backend);
/* A user's back end without its assembly, named NAME-c. */
const struct backend *twin_of_file(const char *root, const struct backend *backend);
