/* What the scatter and curve charts share: a mark with its interval, and notes on absent marks. */
#include "cli/report/chart.h"

#include "cli/base/sheet.h"

GArray *marks_new(void)
{
    return g_array_new(false, false, sizeof(struct mark));
}

void chart_keep_data(struct figure *figure, const GArray *marks)
{
    g_string_assign(figure->data, "label,detail,x,value,low,high,absent\n");
    FOR_EACH_ELEMENT (const struct mark, mark, marks)
        sheet_add_row(figure->data, WORDS(mark->label, mark->detail ? mark->detail : ""),
                      NUMBERS(mark->x, mark->y.value, mark->y.low, mark->y.high),
                      WORDS(mark->absent ? mark->absent : ""));
}

void mark_draw(struct figure *figure, const struct mark *mark, const struct axis *x,
               const struct axis *y)
{
    const double across = axis_place(x, mark->x);
    if (mark->y.low < mark->y.high)
        figure_layer(
            figure,
            (double[]){across, axis_place(y, mark->y.low), across, axis_place(y, mark->y.high)}, 2,
            2, "with lines lw 1.2 lc rgb '#80%s'", mark->style.colour + 1);
    figure_layer(figure, (double[]){across, axis_place(y, mark->y.value)}, 1, 2,
                 "with points pt %d ps 0.85*mark lw 1.3 lc rgb '%s'", mark->style.point,
                 mark->style.colour);
}

/* One line for each reason, naming the marks that share it. */
static GPtrArray *absences(const GArray *marks)
{
    enum { MOST_NAMES = 3 };
    g_autoptr(GPtrArray) reasons = g_ptr_array_new();
    FOR_EACH_ELEMENT (const struct mark, mark, marks)
        if (mark->absent)
            add_once(reasons, mark->absent);
    GPtrArray *lines = g_ptr_array_new();
    FOR_EACH (const char, reason, reasons) {
        g_autoptr(GPtrArray) labels = g_ptr_array_new();
        FOR_EACH_ELEMENT (const struct mark, mark, marks)
            if (mark->absent == reason)
                add_once(labels, mark->label);
        add_once(lines, format_text("Absent: %s (%s)", format_names(labels, MOST_NAMES), reason));
    }
    return lines;
}

void chart_frame(struct figure *figure, const GArray *marks, int height, int least_height,
                 int right_margin)
{
    enum { AXIS_HEIGHT = 52, AXIS_WIDTH = 84, LEAST_HEIGHT = 100 };
    g_autoptr(GPtrArray) lines = absences(marks);
    const int bottom = AXIS_HEIGHT + (int)lines->len * FIGURE_LINE;
    const int top = figure_heading_height(figure);
    chart_keep_data(figure, marks);
    figure_frame(figure,
                 figure->height
                     ? MAX(figure->height, top + MAX(LEAST_HEIGHT, least_height) + bottom)
                     : top + height + bottom,
                 (struct margins){AXIS_WIDTH, right_margin, top, bottom});
    for (unsigned index = 0; index < lines->len; index++)
        figure_text(figure, 10, figure->height - (lines->len - index - 0.4) * FIGURE_LINE,
                    figure_fit(lines->pdata[index], figure->width - 20), FIGURE_MUTED);
}

void chart_leader(struct figure *figure, double from_x, double from_y, double to_x, double to_y,
                  const char *style)
{
    figure_command(figure,
                   "set arrow from screen %.4f, %.4f to screen %.4f, %.4f nohead back lw 0.6 %s",
                   from_x / figure->width, 1 - from_y / figure->height, to_x / figure->width,
                   1 - to_y / figure->height, style);
}

/* Cuts only in a gap, so that marks which are alike stay on one side. */
double chart_ceiling(const GArray *marks)
{
    enum { FEWEST_MARKS = 6, TIMES_THE_MEDIAN = 4 };
    g_autoptr(GArray) array = g_array_new(false, false, sizeof(double));
    FOR_EACH_ELEMENT (const struct mark, mark, marks)
        if (!mark->absent)
            g_array_append_val(array, mark->y.value);
    g_array_sort(array, compare_numbers);
    const double *values = (const void *)array->data;
    const unsigned middle = array->len / 2;
    for (unsigned index = middle + 1; array->len >= FEWEST_MARKS && index < array->len; index++)
        if (values[index] > TIMES_THE_MEDIAN * values[middle] &&
            values[index] > 2 * values[index - 1])
            return sqrt(values[index] * values[index - 1]);
    return 0;
}

void chart_fit_axes(const GArray *marks, struct axis *x, struct axis *y)
{
    FOR_EACH_ELEMENT (const struct mark, mark, marks) {
        if (mark->absent)
            continue;
        axis_include(x, mark->x);
        axis_include(y, mark->y.value);
        if (axis_exceeds(y, mark->y.value))
            continue;
        axis_include(y, mark->y.low);
        axis_include(y, mark->y.high);
    }
}
