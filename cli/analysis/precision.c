/* When to stop taking sets. */
#include "cli/analysis/precision.h"

/* Modes are parted by a gap that a change in the clock's speed does not leave. A few stray sets are
 * not a mode. */
static const double MODE_GAP = 1.4, LEAST_MODE_SHARE = 0.1;
enum { LEAST_MODE_SETS = 3 };

double reach_percent(struct estimate ratio)
{
    return isnan(ratio.low) ? (double)INFINITY
                            : 100 * (fmax(ratio.high / ratio.value, ratio.value / ratio.low) - 1);
}

/* Each look is a chance to stop on a lucky interval, so looks are a quarter apart. */
uint32_t sets_for_precision(uint32_t sets, double reach, double precision)
{
    if (sets < LEAST_ADAPTIVE_SETS)
        return LEAST_ADAPTIVE_SETS;
    return reach <= precision ? sets : sets + sets / 4;
}

GArray *modes_of(const struct results *results, const char *workload, struct subject_id subject)
{
    g_autoptr(GArray) samples =
        samples_in((struct pair){results, workload, subject, subject}, false, QUIET_ROUNDS);
    size_t count = series_of(samples).count;
    g_autofree double *times = sorted_copy(series_of(samples).values, &count);
    GArray *modes = g_array_new(FALSE, FALSE, sizeof(struct mode));
    for (size_t first = 0, end = 1; end <= count; end++) {
        if (end < count && times[end] < MODE_GAP * times[end - 1])
            continue;
        const struct mode mode = {median(times + first, end - first), (uint32_t)(end - first)};
        if (mode.sets >= LEAST_MODE_SETS && mode.sets >= LEAST_MODE_SHARE * (double)count)
            g_array_append_val(modes, mode);
        first = end;
    }
    return g_array_set_size(modes, modes->len > 1 ? modes->len : 0);
}

bool has_modes(struct pair pair)
{
    g_autoptr(GArray) own = modes_of(pair.results, pair.workload, pair.subject);
    g_autoptr(GArray) other = modes_of(pair.results, pair.workload, pair.baseline);
    return own->len || other->len;
}
