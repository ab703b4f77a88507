/* How a subject is drawn. It depends on the name alone, so it is the same in every run. */
#pragma once

#include "cli/model/results.h"

struct style {
    const char *colour; /* #rrggbb: the back end. */
    int point, dash;    /* Gnuplot's types: the path. */
};

/* A twin or a point of a sweep has its original's colour. */
struct style style_of(const struct results *results, struct subject_id subject);
int path_point(const struct path *path);

/* For a line that stands for all of a back end's paths. */
struct style style_for_memory(struct style style);

/* For the index-th of several lines of one back end: it keeps the colour and the symbol. */
struct style style_in_series(struct style style, unsigned index);
