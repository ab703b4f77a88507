/* Files whose names sendlab chooses, in a folder that the user chose. A ledger there lists them, so
 * that only what sendlab wrote, and nobody has changed since, is ever replaced or removed. */
#pragma once

#include <stdbool.h>
#include <sys/types.h>

/* A name is relative to the folder, and may go through subfolders. */
bool ledger_owns(const char *folder, const char *name);
/* `length` is -1 for a string. Exits if a file of the user's has that name. */
void ledger_write(const char *folder, const char *name, const char *contents, ssize_t length);
/* Removes the files that it owns, the subfolders that are then empty, and the ledger. */
void ledger_clear(const char *folder);
