/* Chooses ranges and ticks. gnuplot's own logarithmic ticks are powers of ten, and most of our
 * plots span less than one. */
#include "cli/report/axis.h"

#include "cli/base/format.h"

static const double PADDING = 0.05;

bool axis_exceeds(const struct axis *axis, double value)
{
    return axis->ceiling > 0 && value > axis->ceiling;
}

void axis_include(struct axis *axis, double value)
{
    if (!isfinite(value))
        return;
    if (axis_exceeds(axis, value)) {
        axis->has_excess = true;
        return;
    }
    if (value <= 0 && !axis->is_linear) {
        axis->has_zero = true;
        return;
    }
    axis->least = axis->has_values ? fmin(axis->least, value) : value;
    axis->greatest = axis->has_values ? fmax(axis->greatest, value) : value;
    axis->has_values = true;
}

static double scaled(const struct axis *axis, double value)
{
    return axis->is_linear ? value : log10(value);
}

static double unscaled(const struct axis *axis, double position)
{
    return axis->is_linear ? position : pow(10, position);
}

double axis_place(const struct axis *axis, double value)
{
    if (axis_exceeds(axis, value))
        return axis->greatest / pow(axis->greatest / axis->least, PADDING * 0.5);
    if (axis->is_linear || !(value <= 0))
        return value;
    return axis->least * pow(axis->greatest / axis->least, PADDING * 0.7);
}

static double axis_fraction(const struct axis *axis, double value)
{
    const double start = scaled(axis, axis->least);
    return (scaled(axis, axis_place(axis, value)) - start) / (scaled(axis, axis->greatest) - start);
}

double axis_pixel(const struct axis *axis, double value)
{
    return axis->least_pixel +
           axis_fraction(axis, value) * (axis->greatest_pixel - axis->least_pixel);
}

static void pad(struct axis *axis)
{
    if (!axis->has_values)
        axis_include(axis, 1);
    const double low = scaled(axis, axis->least), high = scaled(axis, axis->greatest);
    const double padding = fmax((high - low) * PADDING, fmax(fabs(high) * 0.002, 0.01));
    axis->least = unscaled(axis, low - padding * (axis->has_zero ? 3.5 : 1));
    axis->greatest = unscaled(axis, high + padding * (axis->has_excess ? 3.5 : 1));
}

static GArray *round_ticks(const struct axis *axis)
{
    GArray *ticks = g_array_new(false, false, sizeof(double));
    const double ratio = axis->greatest / axis->least;
    if (axis->is_linear || ratio < 4) {
        const double rough = (axis->greatest - axis->least) / 8;
        const double power = pow(10, floor(log10(rough)));
        const double step = power * (rough > 5 * power ? 10 : rough > 2 * power ? 5 : 2);
        for (int index = 0; index < 10; index++) {
            const double tick = (ceil(axis->least / step) + index) * step + 0.0;
            g_array_append_val(ticks, tick);
        }
        return ticks;
    }
    static const double steps[] = {1, 2, 5, 3, 1.5, 7};
    const size_t step_count = ratio < 15 ? 6 : ratio < 3000 ? 3 : 1;
    for (int power = (int)floor(log10(axis->least)); power <= log10(axis->greatest); power++)
        for (size_t step = 0; step < step_count; step++) {
            const double tick = steps[step] * pow(10, power);
            g_array_append_val(ticks, tick);
        }
    return ticks;
}

void axis_draw(struct axis *axis, struct figure *figure, char name, const GArray *ticks)
{
    pad(axis);
    g_autoptr(GArray) round = round_ticks(axis);
    ticks = ticks ? ticks : round;

    figure_command(figure, "set %crange [%.9g:%.9g]\nset %ctics ()", name, axis->least,
                   axis->greatest, name);
    if (!axis->is_linear)
        figure_command(figure, "set logscale %c", name);
    if (axis->has_zero)
        figure_command(figure, "set %ctics add ('0' %.9g)", name, axis_place(axis, 0));
    if (axis->has_excess)
        figure_command(figure, "set %ctics add ('off scale' %.9g)", name,
                       axis_place(axis, INFINITY));
    const struct margins margins = figure->margins;
    const int extent = name == 'x' ? figure->width : figure->height;
    const int start = name == 'x' ? margins.left : margins.top;
    const int length = extent - start - (name == 'x' ? margins.right : margins.bottom);
    axis->least_pixel = name == 'x' ? start : start + length;
    axis->greatest_pixel = name == 'x' ? start + length : start;
    double previous = -1;
    for (unsigned index = 0; index < ticks->len; index++) {
        const double tick = g_array_index(ticks, double, index);
        const double fraction = axis_fraction(axis, tick);
        const char *text = axis->is_bytes ? format_bytes(tick) : format_text("%.8g", tick);
        const double room = name == 'x' ? figure_text_width(text) + 6 : FIGURE_LINE - 3;
        const bool is_crowded = fabs(fraction - previous) < fmax(0.06, room / length);
        if (fraction < (axis->has_zero ? 2.2 * PADDING : 0) ||
            fraction > (axis->has_excess ? 1 - 2.7 * PADDING : 1) || is_crowded)
            continue;
        previous = fraction;
        figure_command(figure, "set %ctics add ('%s' %.9g)", name, text, tick);
    }

    /* The key lies above the vertical axis. */
    const int least = name == 'x' ? 0 : start - FIGURE_LINE / 2;
    g_autoptr(GPtrArray) lines =
        figure_wrap(format_text("%s%s", axis->title, axis->is_linear ? "" : " (log\u00a0scale)"),
                    extent - least, name == 'x' ? 1 : 2);
    for (unsigned index = 0; index < lines->len; index++) {
        const char *line = lines->pdata[index];
        const double half = figure_text_width(line) / 2.0;
        const double middle = fmax(least + half, fmin(start + length / 2.0, extent - half));
        if (name == 'x')
            figure_text(figure, middle, figure->height - margins.bottom + 38, line, "center");
        else
            figure_text(figure, lines->len > 1 ? 9 + 14 * index : 16, middle, line,
                        "center rotate by 90");
    }
}
