/* A run's folder (docs/formats.md). */
#pragma once

#include "cli/model/results.h"

/* Exits with status 2, naming the file, the line and the cause, if the folder cannot be read. */
struct results *results_read(const char *folder);
/* Writes its files into a folder, which is usually a staged one. */
void results_write(const struct results *results, const char *folder);
/* Adds the sets in the lines of a file, of which `first` is the first to hold one. */
void results_parse_sets(struct results *results, char *text, const char *path, size_t first);
/* Sets the manifest's fields that say which command made the folder, and when. */
void results_stamp(struct results *results);
