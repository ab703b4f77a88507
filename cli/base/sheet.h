/* CSV files that may pass through a spreadsheet on their way back to us. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Appends a row of texts, numbers and more texts. The texts are lists as WORDS makes them, or NULL.
 * NAN leaves a cell empty. Text that a spreadsheet would take for a formula gets an apostrophe
 * first, which reading takes off. */
void sheet_add_row(GString *sheet, const char *const *first, const double *numbers, size_t count,
                   const char *const *last);
#define NUMBERS(...) (const double[]){__VA_ARGS__}, G_N_ELEMENTS(((const double[]){__VA_ARGS__}))

struct sheet;

/* Calls `visit` for each row under the header that names all of `columns`, which ends with NULL.
 * A name that ends in ? may be absent, and its cells are then empty.
 * Anything that cannot be read for certain exits with status 2, the line and the cause. */
void sheet_read(const char *path, const char *const *columns,
                void (*visit)(struct sheet *sheet, void *context), void *context);

/* The same without a limit of size, and from anything that lines_read takes. Before a line that
 * starts a row is read, `knows` may say that it has dealt with it. */
void sheet_stream(const char *path, const char *const *columns,
                  void (*visit)(struct sheet *sheet, void *context),
                  bool (*knows)(const char *line, size_t length, void *context), void *context);
/* Whether the row being visited is all of the line that `knows` last saw. */
bool sheet_row_was_offered(const struct sheet *sheet);

/* Letter case, spaces, hyphens and underscores make no difference to a title. */
bool sheet_is_title(const char *cell, const char *column);

/* For `visit`. A column is an index into `columns`. */
const char *sheet_text(const struct sheet *sheet, size_t column);
double sheet_number(struct sheet *sheet, size_t column);
_Noreturn void sheet_refuse(const struct sheet *sheet, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* A whole UTF-8 file of at most 256 MB, without its byte-order mark. The caller frees it. */
char *read_text_file(const char *path);
