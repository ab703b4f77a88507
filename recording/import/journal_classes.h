/* A journal's classes, as they stand at its end. A trace's hierarchy is fixed, so a mixin that came
 * late is in its place from the start, and is empty until its methods arrive. */
#pragma once

#include "recording/format/builder.h"
#include "recording/recorders/journal_format.h"

struct journal_classes;

struct journal_classes *journal_classes_new(struct trace_builder *builder);
void journal_classes_free(struct journal_classes *classes);

/* Every JOURNAL_CLASS record must be noted before any side is asked for. */
void journal_classes_note(struct journal_classes *classes, const struct journal_record *record,
                          const char *name);

/* The trace's side for a class or metaclass, or TRACE_NONE. The first call defines the class. */
uint32_t journal_classes_side(struct journal_classes *classes, uint64_t address);
/* The same for where a plain send to it starts. */
uint32_t journal_classes_start(struct journal_classes *classes, uint64_t address);
