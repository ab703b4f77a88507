/* A ranking: one row a mark, so that 45 read as easily as 5. Dots rather than bars, since the axis
 * is logarithmic and a bar's length would mean nothing. */
#include "cli/report/chart.h"

enum { GAP = 12, LONGEST_LABEL = 270, VALUE_WIDTH = 46, NARROW = 600, LEAST_PITCH = 12 };

/* Then there is room for the values alone; the bars still show their intervals. */
static bool is_narrow(const struct figure *figure)
{
    return figure->width < NARROW;
}

static int label_room(const struct figure *figure)
{
    return MIN(LONGEST_LABEL, figure->width * 3 / 8);
}

static int compare_marks(const void *left, const void *right)
{
    const struct mark *a = left, *b = right;
    if (a->absent || b->absent)
        return (a->absent != NULL) - (b->absent != NULL);
    return (a->y.value > b->y.value) - (a->y.value < b->y.value);
}

static void draw_value(struct figure *figure, const struct mark *mark, const struct axis *axis,
                       double row, double y)
{
    const char *colour = mark->style.colour;
    const double place = axis_place(axis, mark->y.value);
    figure_layer(figure, (double[]){1, row, 1, place, row - 0.16, row + 0.16}, 1, 6,
                 "with boxxyerror fill transparent solid 0.22 noborder lc rgb '%s'", colour);
    if (axis_exceeds(axis, mark->y.value)) {
        figure_command(figure,
                       "set arrow from graph 0.93, first %g to graph 1, first %g "
                       "filled size screen 0.01, 25 fixed front lw 1.2 lc rgb '%s'",
                       row, row, colour);
    } else {
        if (mark->y.low < mark->y.high)
            figure_layer(figure,
                         (double[]){place, row, mark->y.low, axis_place(axis, mark->y.high)}, 1, 4,
                         "with xerrorbars pt -1 lw 1.2 lc rgb '%s'", colour);
        figure_layer(figure, (double[]){place, row}, 1, 2,
                     "with points pt %d ps 0.8*mark lw 1.3 lc rgb '%s'", mark->style.point, colour);
    }
    if (isfinite(mark->x))
        figure_layer(figure, (double[]){axis_place(axis, mark->x), row}, 1, 2,
                     "with points pt %d ps 1.1*mark lw 1.2 lc rgb '#000000'", COMPANION_POINT);

    const int value_end = figure->width - figure->margins.right + VALUE_WIDTH;
    const bool shows_aside = is_narrow(figure) && axis->has_many_baselines && *mark->aside;
    figure_text(figure, value_end + 4 * shows_aside, y,
                shows_aside ? mark->aside : format_text("%s×", format_number(mark->y.value)),
                "right");
    if (is_narrow(figure))
        return;
    figure_text(figure, value_end + 6, y, format_interval(mark->y), FIGURE_MUTED);
    figure_text(figure, figure->width - 10, y, mark->aside, "right");
}

void chart_ranked(struct figure *figure, GArray *marks, struct axis axis)
{
    g_array_sort(marks, compare_marks);
    int label_width = 0, detail_width = 0, value_width = 0;
    axis.ceiling = chart_ceiling(marks);
    chart_fit_axes(marks, &(struct axis){0}, &axis);
    axis_include(&axis, 1);
    FOR_EACH_ELEMENT (const struct mark, mark, marks) {
        label_width = MAX(label_width, MIN(figure_text_width(mark->label), label_room(figure)));
        detail_width = MAX(detail_width, figure_text_width(mark->detail));
        if (mark->absent)
            continue;
        axis_include(&axis, mark->x);
        value_width = MAX(value_width, figure_text_width(format_interval(mark->y)) +
                                           figure_text_width(mark->aside));
    }

    const struct margins margins = {10 + label_width + GAP + detail_width + GAP,
                                    VALUE_WIDTH + (is_narrow(figure) ? GAP : value_width + 3 * GAP),
                                    figure_heading_height(figure), 52};
    const int edges = margins.top + margins.bottom;
    const double pitch = figure->height
                             ? fmax(LEAST_PITCH, (figure->height - edges) / (double)marks->len)
                             : FIGURE_LINE;
    chart_keep_data(figure, marks);
    figure_frame(figure, edges + (int)lround(marks->len * pitch), margins);
    axis_draw(&axis, figure, 'x', NULL);
    figure_command(figure,
                   "set yrange [%u:0]\nunset ytics\nset border 1\nset errorbars 0.6\n"
                   "set arrow from 1, graph 0 to 1, graph 1 nohead back lc rgb '#666666'",
                   marks->len);

    for (unsigned index = 0; index < marks->len; index++) {
        const struct mark *mark = &g_array_index(marks, struct mark, index);
        const double row = index + 0.5, y = margins.top + row * pitch;
        figure_text(figure, 10, y, figure_fit(mark->label, label_room(figure)), "");
        figure_text(figure, 10 + label_width + GAP, y, mark->detail, FIGURE_MUTED);
        if (!mark->absent) {
            draw_value(figure, mark, &axis, row, y);
            continue;
        }
        const double start = axis_pixel(&axis, 1) + 8;
        figure_text(
            figure, start, y,
            figure_fit(format_text("absent: %s", mark->absent), figure->width - (int)start - 10),
            FIGURE_MUTED);
    }
}
