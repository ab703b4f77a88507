/* How noisy the machine is, from measuring one worker against a second copy of itself. */
#include "cli/analysis/statistics.h"
#include "cli/doctor/checks.h"
#include "cli/measure/measure.h"

#include <math.h>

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

static void check_pairing(GArray *diagnoses, const GArray *ratios)
{
    const struct estimate ratio =
        estimate_ratio(&g_array_index(ratios, double, 0), ratios->len, USUAL_CONFIDENCE);
    const double doubt = 100 * (fmax(ratio.high, 1 / ratio.low) - 1);
    diagnose(diagnoses, "ratios",
             doubt > EFFECT_PERCENT ? "fix the above, or take more samples with --sets" : NULL,
             "against itself it was %.3f (%.3f to %.3f): %u sets cannot see less than %.1f%%",
             ratio.value, ratio.low, ratio.high, ratios->len, doubt);
}

void check_noise(GArray *diagnoses)
{
    const struct schedule schedule = {.seed = 1,
                                      .cpu = best_cpu(workspace_root()),
                                      .rounds = USUAL_ROUNDS,
                                      .slice_nanoseconds = USUAL_SLICE_NANOSECONDS};
    check_load(diagnoses, schedule.cpu);

    g_autoptr(GPtrArray) names = g_ptr_array_new();
    g_autoptr(GPtrArray) subjects = subjects_choose(workspace_root(), names, NULL, "shared");
    g_ptr_array_add(subjects, subjects->pdata[0]);
    g_ptr_array_add(names, (void *)WORKLOAD);
    g_autoptr(GPtrArray) workloads = workloads_choose(names);
    struct timing *timing = timing_new(subjects, workloads->pdata[0], &schedule);
    for (int set = 0; set < USUAL_SETS; set++)
        timing_add_set(timing);
    g_autoptr(GArray) times = timing_times(timing, 0);
    g_autoptr(GArray) ratios = timing_ratios(timing, 1, 0);
    check_drift(diagnoses, times);
    check_pairing(diagnoses, ratios);
    timing_free(timing);
}
