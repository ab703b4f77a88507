/* A scatter plot in which every group of marks is named where it lies, with no key to look up. */
#include "cli/report/chart.h"

#include "cli/analysis/statistics.h"

#define FRONT_COLOUR "#eee0a8"

struct box {
    double left, top, right, bottom;
};

enum {
    LONGEST_LABEL = 250,
    MARK_RADIUS = 5,
    LEADER_STEP = 5,
    LABEL_HEIGHT = 13,
    MOST_LABELS = 40,
    AREA_PER_LABEL = 10000
};

static void draw_front(struct figure *figure, const GArray *costs, const struct axis *x,
                       const struct axis *y, GArray *taken)
{
    g_autoptr(GArray) front = g_array_new(false, false, 2 * sizeof(double));
    FOR_EACH_ELEMENT (const struct cost, cost, costs)
        if (is_on_front(*cost, costs))
            g_array_append_vals(
                front, (double[]){axis_place(x, cost->memory), axis_place(y, cost->time)}, 1);
    g_array_sort(front, compare_numbers);
    const double *points = (const void *)front->data;
    for (size_t index = 1; index < front->len; index++) {
        const double height = axis_pixel(y, points[2 * index - 1]);
        const struct box tread = {axis_pixel(x, points[2 * index - 2]), height - 1,
                                  axis_pixel(x, points[2 * index]), height + 1};
        g_array_append_val(taken, tread);
    }
    figure_layer(figure, points, front->len, 2, "with steps lw 2.5 lc rgb '" FRONT_COLOUR "'");
    figure_layer(figure, points, front->len, 2,
                 "with points pt 7 ps 1.8*mark lc rgb '" FRONT_COLOUR "'");
}

static double overlap(struct box box, const GArray *taken)
{
    double area = 0;
    FOR_EACH_ELEMENT (const struct box, other, taken)
        area += fmax(0, fmin(box.right, other->right) - fmax(box.left, other->left)) *
                fmax(0, fmin(box.bottom, other->bottom) - fmax(box.top, other->top));
    return area;
}

/* The box of a point on a leader, `along` pixels from the mark. */
static struct box leader_at(double x, double y, double end_x, double end_y, int along)
{
    const double part = along / hypot(end_x - x, end_y - y);
    x += part * (end_x - x);
    y += part * (end_y - y);
    return (struct box){x - 1, y - 1, x + 1, y + 1};
}

/* Tries rings of places around the mark, and takes the nearest that hides nothing. A label for
 * which there is none is left out. It has its mark's colour, since marks may lie on one another. */
static void place_label(struct figure *figure, const char *label, const char *colour, double x,
                        double y, GArray *taken)
{
    static const int degrees[] = {0, 180, 25, -25, 155, -155, 55, -55, 125, -125, 85, -85, 95, -95};
    const char *text = figure_fit(label, LONGEST_LABEL);
    const double width = figure_text_width(text);
    double least_cost = INFINITY, best_x = x, best_y = y;
    struct box best = {0};
    for (int distance = 10; distance < 180; distance += 10)
        for (size_t turn = 0; turn < G_N_ELEMENTS(degrees); turn++) {
            const double end_x = x + distance * cos(degrees[turn] * G_PI / 180);
            const double end_y = y - distance * sin(degrees[turn] * G_PI / 180);
            const double left = end_x > x ? end_x : end_x - width;
            const struct box box = {left - 2, end_y - LABEL_HEIGHT / 2.0, left + width + 2,
                                    end_y + LABEL_HEIGHT / 2.0};
            double cost = overlap(box, taken) > 0 ? HUGE_VAL : distance;
            for (int along = 2 * MARK_RADIUS; along < distance && cost < least_cost;
                 along += LEADER_STEP)
                cost += 4 * overlap(leader_at(x, y, end_x, end_y, along), taken);
            if (cost < least_cost && box.left > figure->margins.left && box.right < figure->width &&
                box.top > figure->margins.top - LABEL_HEIGHT / 2.0 &&
                box.bottom < figure->height - figure->margins.bottom) {
                least_cost = cost;
                best = box;
                best_x = end_x;
                best_y = end_y;
            }
        }
    if (isinf(least_cost))
        return;
    g_array_append_val(taken, best);
    for (int along = 2 * MARK_RADIUS; along < hypot(best_x - x, best_y - y); along += LEADER_STEP) {
        const struct box piece = leader_at(x, y, best_x, best_y, along);
        g_array_append_val(taken, piece);
    }
    if (hypot(best_x - x, best_y - y) > 11)
        chart_leader(figure, x, y, best_x, best_y, format_text("lc rgb '%s'", colour));
    figure_text(figure, best_x, best_y, text,
                format_text("%s textcolor rgb '%s'", best_x > x ? "left" : "right", colour));
}

/* The mark that carries the label of its group: the lowest. */
static const struct mark *head_of(const struct mark *mark, const GArray *marks)
{
    const struct mark *head = NULL;
    FOR_EACH_ELEMENT (const struct mark, other, marks)
        if (!other->absent && other->label == mark->label &&
            (!head || other->y.value < head->y.value))
            head = other;
    return head;
}

void chart_scatter(struct figure *figure, const GArray *marks, struct axis x, struct axis y)
{
    g_autoptr(GHashTable) labels = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) costs = g_array_new(false, false, sizeof(struct cost));
    FOR_EACH_ELEMENT (const struct mark, mark, marks) {
        g_hash_table_add(labels, (void *)mark->label);
        if (!mark->absent)
            g_array_append_vals(costs, &(struct cost){mark->x, mark->y.value}, 1);
    }
    const int area = figure->width * figure->height;
    const bool names_all = (int)g_hash_table_size(labels) <=
                           (figure->height ? MIN(area / AREA_PER_LABEL, MOST_LABELS) : MOST_LABELS);
    figure_key(figure, 7, FRONT_COLOUR,
               names_all ? "Pareto front" : "Pareto front; most others are not named");
    chart_frame(figure, marks, marks->len > 20 ? 460 : 320, 0, 50);
    y.ceiling = chart_ceiling(marks);
    chart_fit_axes(marks, &x, &y);
    axis_draw(&x, figure, 'x', NULL);
    axis_draw(&y, figure, 'y', NULL);
    g_autoptr(GArray) taken = g_array_new(false, false, sizeof(struct box));
    draw_front(figure, costs, &x, &y, taken);

    g_autoptr(GPtrArray) heads = g_ptr_array_new();
    FOR_EACH_ELEMENT (const struct mark, mark, marks) {
        if (mark->absent)
            continue;
        const double across = axis_pixel(&x, mark->x);
        const double down = axis_pixel(&y, mark->y.value);
        const struct box box = {across - MARK_RADIUS, down - MARK_RADIUS, across + MARK_RADIUS,
                                down + MARK_RADIUS};
        g_array_append_val(taken, box);
        mark_draw(figure, mark, &x, &y);

        const struct mark *head = head_of(mark, marks);
        if (head == mark)
            g_ptr_array_add(heads, (void *)mark);
        else
            chart_leader(figure, across, down, axis_pixel(&x, head->x),
                         axis_pixel(&y, head->y.value),
                         format_text("dt 3 lc rgb '%s'", mark->style.colour));
    }
    FOR_EACH (const struct mark, head, heads)
        if (names_all || head->is_landmark ||
            is_on_front((struct cost){head->x, head->y.value}, costs))
            place_label(figure,
                        axis_exceeds(&y, head->y.value)
                            ? format_text("%s: %s", head->label, format_number(head->y.value))
                            : head->label,
                        head->style.colour, axis_pixel(&x, head->x), axis_pixel(&y, head->y.value),
                        taken);
}
