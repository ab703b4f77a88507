/* The stretches of a trace differ, so each counts by its length, and with no noise a sample is the
 * ratio of two whole passes. A set may have rounds of the wanted kind in only some stretches. Its
 * sample is then scaled by how those stretches stand to the whole trace in all the sets. */
#include "cli/analysis/rounds.h"

/* Fewer sets would give a stretch's scale an error that the interval does not show. */
enum { LEAST_SETS_A_STRETCH = 4 };

/* What one stretch of one set adds to each side of the ratio. */
struct part {
    uint32_t set, stretch;
    double above, below;
};

static double quiet_limit(const struct results *results, const char *workload)
{
    return json_number(results_machine(results, workload), "sibling_quiet_limit");
}

bool knows_quiet_rounds(const struct results *results, const char *workload)
{
    FOR_EACH (const struct process_set, set, results_sets(results, workload))
        if (set->sibling->len)
            return quiet_limit(results, workload) > 0;
    return false;
}

/* A sibling comes and goes within a round, so a slice's own reading counts where there is one. */
static double reading_of(const struct process_set *set, const struct measurement *measurement,
                         guint round)
{
    const GArray *readings = measurement->sibling->len ? measurement->sibling : set->sibling;
    return round < readings->len ? g_array_index(readings, double, round) : 0;
}

static bool is_of_kind(double reading, double other, enum rounds kind, double limit)
{
    return kind == ALL_ROUNDS ||
           (kind == QUIET_ROUNDS ? fmax(reading, other) <= limit : fmin(reading, other) > limit);
}

/* Returns how many stretches the set has, whether or not they gave a part. */
static guint add_parts(GArray *parts, const struct process_set *set, const struct measurement *own,
                       const struct measurement *other, enum rounds kind, double limit)
{
    const guint rounds = MIN(own->times->len, (other ? other : own)->times->len);
    const guint stretches = MIN(set->stretches, rounds);
    g_autofree double *times = g_new(double, 3 * (size_t)rounds + 1);
    double *const others = times + rounds, *const ratios = others + rounds;
    for (guint stretch = 0; stretch < stretches; stretch++) {
        size_t count = 0;
        for (guint round = stretch; round < rounds; round += stretches) {
            times[count] = log(g_array_index(own->times, double, round));
            others[count] = other ? log(g_array_index(other->times, double, round)) : 0;
            ratios[count] = times[count] - others[count];
            count += is_of_kind(reading_of(set, own, round),
                                reading_of(set, other ? other : own, round), kind, limit);
        }
        if (!count)
            continue;
        /* A median of two rejects nothing. Both had one layout, so the slower was disturbed. */
        if (kind == QUIET_ROUNDS && count == 2) {
            times[0] = fmin(times[0], times[1]);
            others[0] = fmin(others[0], others[1]);
            ratios[0] = times[0] - others[0];
            count = 1;
        }
        const double length = median(times, count) + median(others, count),
                     ratio = median(ratios, count);
        const struct part part = {set->number, stretch, exp((length + ratio) / 2),
                                  exp((length - ratio) / 2)};
        g_array_append_val(parts, part);
    }
    return stretches;
}

/* Its sides are NAN if fewer than `least` sets have that stretch. */
static struct part typical_part(const GArray *parts, guint stretch, size_t least)
{
    g_autofree double *lengths = g_new(double, 2 * (size_t)parts->len + 1);
    double *const ratios = lengths + parts->len;
    size_t count = 0;
    FOR_EACH_ELEMENT (const struct part, part, parts)
        if (part->stretch == stretch) {
            lengths[count] = part->below;
            ratios[count++] = part->above / part->below;
        }
    const double below = count < least ? (double)NAN : median(lengths, count);
    return (struct part){0, stretch, below * median(ratios, count), below};
}

static void add_to(struct part *sum, const struct part *part)
{
    sum->above += part->above;
    sum->below += part->below;
}

/* Returns the number of samples, which is 0 if some stretch is in too few sets. */
static size_t put_samples(GArray *samples, const GArray *parts, guint stretches, size_t least)
{
    g_autofree struct part *typical = g_new0(struct part, stretches + 1);
    struct part whole = {0}, own = {0}, usual = {0};
    for (guint stretch = 0; stretch < stretches; stretch++) {
        typical[stretch] = typical_part(parts, stretch, least);
        add_to(&whole, &typical[stretch]);
    }
    size_t count = 0;
    for (guint index = 0; index < parts->len && !isnan(whole.above); index++) {
        const struct part *part = &g_array_index(parts, struct part, index);
        add_to(&own, part);
        add_to(&usual, &typical[part->stretch]);
        if (index + 1 < parts->len && part[1].set == part->set)
            continue;
        const double scale = (whole.above / whole.below) / (usual.above / usual.below);
        sample_put(samples, part->set, scale * own.above / own.below);
        own = usual = (struct part){0};
        count++;
    }
    return count;
}

GArray *samples_in(struct pair pair, bool is_ratio, enum rounds kind)
{
    if (kind != ALL_ROUNDS && !knows_quiet_rounds(pair.results, pair.workload))
        return NULL;
    const double limit = quiet_limit(pair.results, pair.workload);
    g_autoptr(GArray) parts = g_array_new(FALSE, FALSE, sizeof(struct part));
    g_autoptr(GHashTable) numbers = g_hash_table_new(g_int_hash, g_int_equal);
    guint stretches = 0;
    FOR_EACH (const struct process_set, set, results_sets(pair.results, pair.workload)) {
        const struct measurement *own = set_measurement(set, pair.subject),
                                 *other = is_ratio ? set_measurement(set, pair.baseline) : own;
        /* A subject that is in every batch is taken from the first. */
        if (!own || !other || !own->times->len || !other->times->len ||
            !g_hash_table_add(numbers, (void *)&set->number))
            continue;
        const guint count = add_parts(parts, set, own, is_ratio ? other : NULL, kind, limit);
        stretches = MAX(stretches, count);
    }
    const size_t sets = g_hash_table_size(numbers);
    const size_t least = kind == ALL_ROUNDS ? 1 : MIN(LEAST_SETS_A_STRETCH, (sets + 1) / 2);
    g_autoptr(GArray) samples = samples_new();
    /* Choosing rounds must not cost a row its interval. */
    return put_samples(samples, parts, stretches, least) >=
                       MIN(sets, sign_test_minimum(USUAL_CONFIDENCE)) ||
                   kind == ALL_ROUNDS
               ? g_steal_pointer(&samples)
               : NULL;
}

bool lacks_quiet_rounds(struct pair pair, bool is_ratio)
{
    g_autoptr(GArray) samples = samples_in(pair, is_ratio, QUIET_ROUNDS);
    return !samples && knows_quiet_rounds(pair.results, pair.workload);
}
