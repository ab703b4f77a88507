/* Lines named at their right ends, in the order in which they arrive there. */
#include "cli/report/chart.h"

enum { LONGEST_LABEL = 260, LABEL_HEIGHT = 14, LEADER_WIDTH = 26 };

static int compare_heights(const void *left, const void *right)
{
    const struct mark *a = *(const struct mark *const *)left,
                      *b = *(const struct mark *const *)right;
    return (a->y.value < b->y.value) - (a->y.value > b->y.value);
}

/* The last measured mark of each line, highest first. */
static GPtrArray *line_ends(const GArray *marks)
{
    GPtrArray *ends = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (unsigned index = marks->len; index-- > 0;) {
        struct mark *mark = &g_array_index(marks, struct mark, index);
        if (!mark->absent && g_hash_table_add(seen, (void *)mark->label))
            g_ptr_array_add(ends, mark);
    }
    g_ptr_array_sort(ends, compare_heights);
    return ends;
}

/* Lines are moved sideways by a few pixels, so that one's intervals do not hide another's. */
static double dodged(const struct axis *x, double value, double pixels)
{
    const double part = pixels / (x->greatest_pixel - x->least_pixel);
    return x->is_linear ? value + part * (x->greatest - x->least)
                        : value * pow(x->greatest / x->least, part);
}

static int label_room(const struct figure *figure)
{
    return MIN(LONGEST_LABEL, figure->width * 7 / 20);
}

static void draw_line(struct figure *figure, const GArray *marks, const struct mark *end,
                      double shift, const struct axis *x, const struct axis *y)
{
    g_autoptr(GArray) points = g_array_new(false, false, 2 * sizeof(double));
    FOR_EACH_ELEMENT (const struct mark, mark, marks) {
        if (mark->label != end->label)
            continue;
        struct mark moved = *mark;
        moved.x = dodged(x, axis_place(x, mark->x), shift);
        const double point[] = {moved.x, mark->absent ? NAN : axis_place(y, mark->y.value)};
        g_array_append_vals(points, point, 1);
        if (!mark->absent)
            mark_draw(figure, &moved, x, y);
    }
    figure_layer(figure, (const void *)points->data, points->len, 2,
                 "with lines lw 1.4 dt %d lc rgb '%s'", end->style.dash, end->style.colour);
}

/* Pushes labels down until none overlaps, then back up from the foot of the plot. */
static void draw_labels(struct figure *figure, const GPtrArray *ends, const struct axis *x,
                        const struct axis *y)
{
    double *heights = g_new(double, ends->len);
    double limit = 0;
    for (unsigned index = 0; index < ends->len; index++) {
        const struct mark *end = ends->pdata[index];
        heights[index] = fmax(limit, axis_pixel(y, end->y.value));
        limit = heights[index] + LABEL_HEIGHT;
    }
    limit = figure->height - figure->margins.bottom;
    const double edge = figure->width - figure->margins.right + LEADER_WIDTH;
    for (unsigned index = ends->len; index-- > 0;) {
        const struct mark *end = ends->pdata[index];
        const double height = fmin(limit, heights[index]);
        limit = height - LABEL_HEIGHT;
        chart_leader(figure, axis_pixel(x, end->x) + 7, axis_pixel(y, end->y.value), edge - 7,
                     height, "lc rgb '#bbbbbb'");
        figure_command(figure,
                       "set label '' at screen %.4f, %.4f point pt %d ps 0.8*mark lw 1.3 "
                       "lc rgb '%s'",
                       edge / figure->width, 1 - height / figure->height, end->style.point,
                       end->style.colour);
        figure_text(figure, edge + 9, height, figure_fit(end->label, label_room(figure)), "");
    }
    g_free(heights);
}

void chart_curves(struct figure *figure, GArray *marks, struct axis x, struct axis y)
{
    g_array_sort(marks, compare_numbers);
    g_autoptr(GPtrArray) ends = line_ends(marks);
    int label_width = 0;
    FOR_EACH (const struct mark, end, ends)
        label_width = MAX(label_width, figure_text_width(end->label));
    const int labels_height = (int)ends->len * LABEL_HEIGHT;
    chart_frame(figure, marks, MAX(300, labels_height), labels_height - LABEL_HEIGHT,
                MIN(label_width, label_room(figure)) + LEADER_WIDTH + 20);

    g_autoptr(GArray) ticks = g_array_new(false, false, sizeof(double));
    bool has_intervals = false;
    FOR_EACH_ELEMENT (const struct mark, mark, marks) {
        g_array_append_val(ticks, mark->x);
        has_intervals |= mark->y.low < mark->y.high;
    }
    chart_fit_axes(marks, &x, &y);
    axis_draw(&x, figure, 'x', ticks);
    axis_draw(&y, figure, 'y', NULL);

    const double spread = 0.06 * (x.greatest_pixel - x.least_pixel);
    const double gap = has_intervals ? fmin(4, spread / ends->len) : 0;
    for (unsigned index = 0; index < ends->len; index++)
        draw_line(figure, marks, ends->pdata[index], gap * (index - (ends->len - 1) / 2.0), &x, &y);
    draw_labels(figure, ends, &x, &y);
}
