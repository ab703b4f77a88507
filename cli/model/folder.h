/* A run's folder (docs/formats.md). */
#ifndef SENDLAB_CLI_MODEL_FOLDER_H
#define SENDLAB_CLI_MODEL_FOLDER_H

#include "cli/model/results.h"

/* Exits with status 2, naming the file, the line and the cause, if the folder cannot be read. */
struct results *results_read(const char *folder);
/* Writes its files into a folder, which is usually a staged one. */
void results_write(const struct results *results, const char *folder);
/* Sets the manifest's fields that say which command made the folder, and when. */
void results_stamp(struct results *results);

/* Exits unless the folder is absent, empty or a run's with nothing else in it, and can be made. */
void check_destination(const char *folder);
/* Puts the run's files in place, whole. Returns their folder, which is `folder` unless something
 * else has been saved there meanwhile. */
const char *publish_results(const struct results *results, const char *folder);

#endif
