/* The folder that a run is to fill. One command holds it at a time, and keeps a journal beside it
 * of what it has measured so far. Earlier results stay until the new ones are whole. */
#pragma once

#include "cli/model/results.h"

struct destination {
    const char *folder;
    const char *journal_path;
    int journal;  /* Open, and locked. */
    char *header; /* Waits for the first set, so that a run that is refused spoils no journal. */
};

/* Exits unless the folder is absent, empty or a run's with nothing else in it, and no other command
 * holds it. */
struct destination *destination_claim(const char *folder);

/* What was measured for the folder: by a run that did not finish, or else by one that did. It has a
 * manifest and sets. NULL if there is neither. */
struct results *destination_recall(const struct destination *destination);
/* Starts a journal with the manifest and the sets that the results have now. */
void destination_begin(struct destination *destination, const struct results *results,
                       bool is_resumed);
void destination_keep(struct destination *destination, const struct process_set *set);

/* Puts the run's files in place, and removes the journal. Returns their folder, which is another if
 * something else has been saved there meanwhile. */
const char *destination_publish(const struct destination *destination,
                                const struct results *results);
