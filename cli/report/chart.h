/* The four shapes of chart. They know marks and axes, and nothing of runs. */
#pragma once

#include "cli/base/format.h"
#include "cli/report/axis.h"
#include "cli/report/style.h"

/* Marks are kept in a GArray. Their strings must be interned: marks with one label belong together.
 */
struct mark {
    double x; /* First, for sorting. */
    const char *label;
    const char *detail; /* The path and language, beside the label of a ranked mark. */
    const char *aside;  /* A second figure, after the value of a ranked mark. */
    const char *absent; /* Why it has no value. */
    bool is_landmark;   /* Named even in a crowd. */
    struct style style;
    struct estimate y;
};

GArray *marks_new(void);

/* One row a mark, least `y` first, measured from the ratio 1. A finite `x` is a second value in the
 * row, drawn as COMPANION_POINT. */
enum { COMPANION_POINT = 12 };
void chart_ranked(struct figure *figure, GArray *marks, struct axis axis);

/* Joins the marks that no other beats on both axes. */
void chart_scatter(struct figure *figure, const GArray *marks, struct axis x, struct axis y);

/* One line a label, named at its right end. */
void chart_curves(struct figure *figure, GArray *marks, struct axis x, struct axis y);

/* The marks come in panels of `rows`, each headed by their `detail`. A bar ends with its `aside`.
 */
void chart_bars(struct figure *figure, const GArray *marks, unsigned rows);

/* The rest is for the charts themselves. */

void chart_keep_data(struct figure *figure, const GArray *marks);
/* Frames a plotting area `height` high, or at least `least_height` if the figure has a height,
 * and lists the absent marks beneath it. */
void chart_frame(struct figure *figure, const GArray *marks, int height, int least_height,
                 int right_margin);
/* A ceiling that keeps a few very slow marks from squeezing all the others together. */
double chart_ceiling(const GArray *marks);
void chart_fit_axes(const GArray *marks, struct axis *x, struct axis *y);
void mark_draw(struct figure *figure, const struct mark *mark, const struct axis *x,
               const struct axis *y);

/* A hairline between two pixels, such as from a mark to its label. `style` is gnuplot's. */
void chart_leader(struct figure *figure, double from_x, double from_y, double to_x, double to_y,
                  const char *style);
