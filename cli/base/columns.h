/* Tables on the terminal. */
#ifndef SENDLAB_CLI_COLUMNS_H
#define SENDLAB_CLI_COLUMNS_H

#include <glib.h>

GPtrArray *columns_new(void);
/* A line's cells are between tabs. */
void columns_add(GPtrArray *table, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* `sides` has an 'l' or an 'r' for each column. A blank line follows. */
void columns_print(const GPtrArray *table, const char *sides);

#endif
