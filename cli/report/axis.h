/* An axis that fits itself to the values shown, so that labels can be placed before gnuplot runs.
 */
#pragma once

#include "cli/report/figure.h"

struct axis {
    const char *title;
    bool is_bytes;
    bool is_linear;
    bool has_many_baselines; /* So that its ratios do not rank the times. */
    double ceiling;          /* Values above it are off the scale; 0 for none. */

    /* Grown by axis_include. */
    bool has_values, has_zero, has_excess;
    double least, greatest;
    double least_pixel, greatest_pixel; /* Set by axis_draw. */
};

void axis_include(struct axis *axis, double value);
bool axis_exceeds(const struct axis *axis, double value);

/* Settles the range and draws the axis `name`, 'x' or 'y'. The ticks are at `ticks`, a sorted
 * array of doubles, or at round numbers if that is NULL. */
void axis_draw(struct axis *axis, struct figure *figure, char name, const GArray *ticks);

/* Where `value` is drawn: there is a place for zero at the low end of a logarithmic axis, and
 * one for what is off the scale at the high end. */
double axis_place(const struct axis *axis, double value);

/* The same, in pixels from the figure's top left corner. */
double axis_pixel(const struct axis *axis, double value);
