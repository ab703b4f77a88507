/* Judging a new run against a base, row by row, and saying what was found. */
#pragma once

#include "cli/analysis/statistics.h"
#include "cli/base/command.h"
#include "cli/gate/settings.h"

/* The gravest first. Those up to VERDICT_MISSING give status 1, and the next three status 2. */
enum verdict {
    VERDICT_SLOWER,
    VERDICT_GREW,
    VERDICT_MISSING,
    VERDICT_NOT_COMPARABLE,
    VERDICT_NOT_MEASURED,
    VERDICT_TOO_NOISY,
    VERDICT_ACCEPTED,
    VERDICT_FASTER,
    VERDICT_SHRANK,
    VERDICT_NEW,
    VERDICT_INCONCLUSIVE,
    VERDICT_SAME,
    VERDICTS,
};

struct judgement {
    const struct row *row; /* The new one, or the base's if it has gone. */
    double before, after;
    struct estimate ratio; /* After over before. Only times have an interval. */
    enum verdict verdict;
    const char *note;
    bool is_timed;
};

struct comparison {
    const char *base_name, *new_name;
    const struct results *base, *new;
    /* Where the two took turns: for each `time` row, the ratio with its corrected interval. */
    const struct results *paired;
    const struct settings *settings;
    bool is_strict; /* A row that could not be decided then fails. */
    /* Each row was asked for by name. A stored run also has rows that come unasked. */
    bool is_gate;
    GArray *judgements; /* struct judgement, the gravest first */
};

/* Exits if the two have nothing to compare. */
void comparison_judge(struct comparison *comparison);
enum status verdict_status(enum verdict verdict, bool is_strict);
enum status comparison_status(const struct comparison *comparison);

/* A paired row is looked at after LEAST_SETS, and again each time that they have doubled. Only
 * one that is too noisy, or seems slower and is still in doubt, gets more than the usual looks. */
enum { LEAST_SETS = 20, USUAL_LOOKS = 3, LOOKS = 6 };
/* What one look at one row needs, for USUAL_CONFIDENCE to hold over the whole table. */
double paired_confidence(size_t rows);

const char *verdict_name(enum verdict verdict);
enum verdict verdict_on_time(struct estimate ratio, double least_percent, double ceiling_percent);
/* Changes the verdict as the first acceptance that excuses it says, and returns that, or NULL. */
const struct acceptance *apply_acceptances(const struct settings *settings,
                                           struct judgement *judgement);
/* The ratio of two independent estimates, with an interval that holds for a table of `rows`. */
struct estimate unpaired_ratio(struct estimate before, struct estimate after, size_t rows);
/* Why the base's row and the new one cannot be compared, naming the field; NULL if they can. */
const char *why_not_comparable(const struct comparison *comparison, const struct row *before,
                               const struct row *after);

/* For the writers. Strings are interned, and hold no control character. */
const char *row_name(const struct row *row);
const char *judgement_sentence(const struct judgement *judgement);

/* Prints the table, with the unchanged rows if `all`, and returns it as Markdown. The caller frees
 * what these return. */
char *comparison_print(const struct comparison *comparison, bool all);
char *comparison_as_junit(const struct comparison *comparison);
char *comparison_as_csv(const struct comparison *comparison);
