/* How noisy the machine is, from measuring one worker against a second copy of itself. */
#include "cli/analysis/pairing.h"
#include "cli/analysis/sibling.h"
#include "cli/build/subjects.h"
#include "cli/build/workloads.h"
#include "cli/build/workspace.h"
#include "cli/doctor/checks.h"
#include "cli/measure/sampler.h"

#define WORKLOAD "trace-plparse"

enum { WATCH_MICROSECONDS = 500000, BUSY_PERCENT = 10, DRIFT_PERCENT = 10, EFFECT_PERCENT = 2 };

struct ticks {
    double all, idle;
};

static struct ticks read_ticks(int cpu)
{
    enum { IDLE = 3, WAITING = 4, COLUMNS = 8 };
    g_autofree char *heading = g_strdup_printf("\ncpu%d ", cpu);
    char *line = strstr(read_setting("/", "proc/stat"), heading);
    char *next = line ? line + strlen(heading) : NULL;
    struct ticks ticks = {0};
    for (int column = 0; next && column < COLUMNS; column++) {
        const double count = g_ascii_strtod(next, &next);
        ticks.all += count;
        ticks.idle += column == IDLE || column == WAITING ? count : 0;
    }
    return ticks;
}

static void check_load(GArray *diagnoses, int cpu)
{
    const struct ticks before = read_ticks(cpu);
    g_usleep(WATCH_MICROSECONDS);
    const struct ticks after = read_ticks(cpu);
    if (after.all <= before.all)
        return;
    const double busy = 100 - 100 * (after.idle - before.idle) / (after.all - before.all);
    diagnose(diagnoses, "load", busy > BUSY_PERCENT ? "stop other work while measuring" : NULL,
             "other work takes %.0f%% of CPU %d", busy, cpu);
}

static void check_drift(GArray *diagnoses, const GArray *times)
{
    double least = INFINITY;
    double most = 0;
    for (guint set = 0; set < times->len; set++) {
        least = fmin(least, g_array_index(times, double, set));
        most = fmax(most, g_array_index(times, double, set));
    }
    const double spread = 100 * (most / least - 1);
    diagnose(
        diagnoses, "times",
        spread > DRIFT_PERCENT ? "compare ratios within a run, never times between runs" : NULL,
        "the floor on " WORKLOAD " took %.2f to %.2f ns a send: %.0f%% apart", least, most, spread);
}

static void check_pairing(GArray *diagnoses, struct pair pair)
{
    const struct estimate ratio = paired_ratio(pair, USUAL_CONFIDENCE);
    const double doubt = 100 * (fmax(ratio.high, 1 / ratio.low) - 1);
    diagnose(diagnoses, "ratios",
             doubt > EFFECT_PERCENT ? "fix the above, or ask for a --precision" : NULL,
             "against itself it was %.3f (%.3f to %.3f): %d sets cannot see less than %.1f%%",
             ratio.value, ratio.low, ratio.high, USUAL_SETS, doubt);
}

static void check_sibling(GArray *diagnoses, struct results *results)
{
    add_sibling_facts(results);
    const double busy = json_number_value(results_field(results, "sibling_busy_percent"));
    diagnose(diagnoses, "sibling",
             busy > BUSY_PERCENT ? "prefer ratios between back ends to ratios to the floor" : NULL,
             "the core's other thread was busy in %.0f%% of the rounds", busy);
}

void check_noise(GArray *diagnoses)
{
    const struct schedule schedule = {.seed = 1,
                                      .cpu = best_cpu(workspace_root()),
                                      .rounds = USUAL_ROUNDS,
                                      .slice_nanoseconds = USUAL_SLICE_NANOSECONDS};
    check_load(diagnoses, (int)schedule.cpu);

    g_autoptr(GArray) none = choices_new();
    g_autoptr(GPtrArray) subjects = subjects_choose(workspace_root(), none, NULL, false);
    const struct subject *floor = subjects->pdata[0];
    struct subject copy = *floor;
    copy.id.backend = g_intern_string("its copy");
    struct batch *batch = batch_new(workloads_named(workspace_root(), WORKLOAD)->pdata[0]);
    batch_enter(batch, floor, true);
    batch_enter(batch, &copy, false);
    g_autoptr(GPtrArray) batches = g_ptr_array_new_with_free_func(batch_free);
    g_ptr_array_add(batches, batch);
    struct results *results = results_new();
    sampler_run(
        &(struct sampler){.results = results, .schedule = schedule, .most_sets = USUAL_SETS},
        batches);

    g_autoptr(GArray) times = time_samples(results, WORKLOAD, floor->id);
    check_sibling(diagnoses, results);
    check_drift(diagnoses, times);
    check_pairing(diagnoses, (struct pair){results, WORKLOAD, copy.id, floor->id});
    results_free(results);
}
