/* A row of bars for each label, with a panel and a scale for each detail. */
#include "cli/report/chart.h"

#include <float.h>

enum { GAP = 8, VALUE_WIDTH = 40, LEAST_PITCH = 12, MOST_TIMES_FIRST_HALF = 4 };

/* The longest bar. A few very long ones at the end must not squeeze the others together. */
static double scale_of(const struct mark *panel, unsigned rows)
{
    double greatest = DBL_MIN, of_first_half = 0;
    for (unsigned index = 0; index < rows; index++) {
        greatest = fmax(greatest, panel[index].y.value);
        of_first_half = 2 * index <= rows ? greatest : of_first_half;
    }
    return of_first_half > DBL_MIN ? fmin(greatest, MOST_TIMES_FIRST_HALF * of_first_half)
                                   : greatest;
}

void chart_bars(struct figure *figure, const GArray *marks, unsigned rows)
{
    const struct mark *all = (const void *)marks->data;
    int left = 0;
    for (unsigned index = 0; index < marks->len; index++) {
        left = MAX(left, MIN(figure_text_width(all[index].label), figure->width / 3) + 2 * GAP);
        if (all[index].y.value > scale_of(all + index - index % rows, rows))
            figure->naming = "A pale bar is off its column's scale.";
    }
    const int top = figure_heading_height(figure) + 2 * FIGURE_LINE;
    const double pitch = figure->height
                             ? fmax(LEAST_PITCH, (figure->height - top - GAP) / (double)rows)
                             : FIGURE_LINE;
    const int room = figure->width - left - GAP, panel = room / (int)MAX(marks->len / rows, 1);
    chart_keep_data(figure, marks);
    figure_frame(figure, top + GAP + (int)lround(rows * pitch),
                 (struct margins){left, GAP, top, GAP});
    figure_command(figure,
                   "set xrange [0:%d]\nset yrange [%u:0]\nunset tics\nunset border\nunset grid",
                   room, rows);

    for (unsigned index = 0; index < marks->len; index++) {
        const struct mark *mark = &all[index];
        const int start = (int)(index / rows) * panel;
        const double greatest = scale_of(mark - index % rows, rows);
        const double row = index % rows + 0.5, y = top + row * pitch;
        const double end =
            start + fmin(1, fmax(0, mark->y.value) / greatest) * MAX(panel - VALUE_WIDTH - GAP, 1);
        figure_layer(figure, (double[]){start, row, start, end, row - 0.3, row + 0.3}, 1, 6,
                     "with boxxyerror fill solid %g noborder lc rgb '%s'",
                     mark->y.value > greatest ? 0.25 : 0.8, mark->style.colour);
        figure_text(figure, left + end + GAP / 2.0, y, mark->aside, "");
        if (index < rows)
            figure_text(figure, GAP, y, figure_fit(mark->label, figure->width / 3), "");
        if (index % rows)
            continue;
        g_autoptr(GPtrArray) heading = figure_wrap(mark->detail, panel - GAP / 2, 2);
        for (unsigned line = 0; line < heading->len; line++)
            figure_text(figure, left + start,
                        top - (0.8 * (heading->len - line) - 0.2) * FIGURE_LINE,
                        heading->pdata[line], "");
    }
}
