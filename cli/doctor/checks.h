/* What `sendlab doctor` looks at. Each check appends findings. */
#pragma once

#include "cli/base/lists.h"

#include <jansson.h>

/* The texts live as long as the process. */
struct diagnosis {
    const char *topic;
    const char *fact;
    const char *cure; /* NULL if nothing is lacking. */
};

/* `diagnoses` is an array of struct diagnosis. */
void diagnose(GArray *diagnoses, const char *topic, const char *cure, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

/* `catalogue` is a worker's --describe, and `root` the folder that holds proc/ and sys/. */
void check_abilities(GArray *diagnoses, const json_t *catalogue, const char *root);
void check_settings(GArray *diagnoses, const json_t *catalogue, const char *root);
/* Takes a few seconds. */
void check_noise(GArray *diagnoses);

/* A small file under `root`, trimmed, or "" if it cannot be read. Never freed. */
const char *read_setting(const char *root, const char *name);
