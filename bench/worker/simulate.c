/* Instructions per send without a PMU: the worker runs itself under callgrind for one warm pass. */
#include "bench/worker/modes.h"

#include <inttypes.h>
#include <math.h>
#include <signal.h>
#include <sys/prctl.h>

#ifdef HAVE_CALLGRIND
#include <valgrind/callgrind.h>
static const char *const why_no_callgrind = NULL;
#else
#define CALLGRIND_START_INSTRUMENTATION
#define CALLGRIND_TOGGLE_COLLECT
#define CALLGRIND_STOP_INSTRUMENTATION
static const char *const why_no_callgrind = "valgrind is not installed: run make setup bench";
#endif

/* glibc picks its string and maths routines, and the sizes at which they change method, by CPU.
 * These settings leave it the plainest, which every CPU of the architecture has. */
static const char plain_glibc[] =
#ifdef __x86_64__
    "glibc.cpu.hwcaps=-AVX512F,-AVX512VL,-AVX512BW,-AVX2,-AVX,-FMA,-FMA4,-BMI1,-BMI2,-LZCNT,-MOVBE,"
    "-POPCNT,-RTM,-SSE4_2,-SSE4_1,-SSSE3,-ERMS,-FSRM,-AVX_Fast_Unaligned_Load,-Fast_Unaligned_Load,"
    "-Fast_Unaligned_Copy,-Fast_Copy_Backward,-Fast_Rep_String,-Slow_BSF,-Prefer_ERMS,-Prefer_FSRM,"
    "-Prefer_PMINUB_for_stringop:glibc.cpu.x86_non_temporal_threshold=0xc0000";
#else
    "glibc.cpu.name=generic";
#endif

/* callgrind's profile follows this line, and whatever the workload printed comes before it. */
#define SENDS_HEADING "\nsends: "

int run_simulated(const char *name, uint64_t seed, const char *workloads)
{
    struct job *job = find_job(load_module(0, workloads), name);
    if (job_create(job, seed, 0)) {
        job_warm(job);
        CALLGRIND_START_INSTRUMENTATION;
        CALLGRIND_TOGGLE_COLLECT;
        const uint64_t checksum = job->workload->pass(&job->trial);
        CALLGRIND_TOGGLE_COLLECT;
        CALLGRIND_STOP_INSTRUMENTATION;
        job_check(job, checksum);
        printf(SENDS_HEADING "%" PRIu64 "\n", job->trial.sends);
    }
    fail_if_spoiled(job);
    return 0;
}

static void die_with_parent(void *unused)
{
    (void)unused;
    prctl(PR_SET_PDEATHSIG, SIGKILL);
}

/* Returns NULL, or why it failed. The simulated caches start empty, and the last level holds all
 * that a pass touches, so each of its misses is one more line. */
static const char *run_callgrind(const struct job *job, bool with_caches, char **output)
{
    g_autofree char *worker = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *seed = g_strdup_printf("%" PRIu64, job->trial.seed);
    g_auto(GStrv) environment =
        g_environ_setenv(g_get_environ(), "GLIBC_TUNABLES", plain_glibc, true);
    const char *const command[] = {
        "valgrind", "--command-line-only=yes", "--tool=callgrind", "--quiet", "--vgdb=no",
        /* Code at low addresses has no room below it for fused stubs. */
        "--aspace-minaddr=0x100000000", "--I1=32768,8,64", "--D1=32768,8,64", "--LL=67108864,16,64",
        with_caches ? "--cache-sim=yes" : "--cache-sim=no", "--instr-atstart=no",
        "--collect-atstart=no", "--dump-instr=yes", "--dump-line=no", "--compress-strings=no",
        "--compress-pos=no", "--callgrind-out-file=/dev/stdout", worker, "--simulated", job->name,
        seed, job->module->file, NULL};
    g_autofree char *complaint = NULL;
    g_autoptr(GError) error = NULL;
    int status = 0;
    if (g_spawn_sync(NULL, (char **)command, environment, G_SPAWN_SEARCH_PATH, die_with_parent,
                     NULL, output, &complaint, &status, &error) &&
        g_spawn_check_wait_status(status, &error))
        return NULL;
    const char *cause = complaint && *complaint ? g_strstrip(complaint) : error->message;
    return g_strdup_printf("valgrind failed: %.*s", (int)strcspn(cause, "\n"), cause);
}

/* The profile's columns. Without the caches it has the first alone. */
enum {
    INSTRUCTIONS,
    L1_READ_MISSES = 4,
    L1_WRITE_MISSES,
    LAST_READ_MISSES = 7,
    LAST_WRITE_MISSES,
    COLUMNS
};

/* Reads the numbers on the last line with that heading. Returns the rest of the text, or NULL. */
static const char *read_numbers(const char *text, const char *heading, double *numbers, size_t most)
{
    char *line = text ? g_strrstr(text, heading) : NULL;
    line = line ? line + strlen(heading) : NULL;
    for (size_t column = 0; line && *line != '\n' && column < most; column++)
        numbers[column] = g_ascii_strtod(line, &line);
    return line;
}

json_t *job_simulate(const struct job *job, bool with_caches, const char *kept)
{
    g_autofree char *output = NULL;
    const char *reason =
        job->trial.threaded ? "callgrind runs one thread at a time" : why_no_callgrind;
    reason = reason ? reason : run_callgrind(job, with_caches, &output);
    double sends = NAN, totals[COLUMNS] = {0};
    const char *profile = read_numbers(reason ? NULL : output, SENDS_HEADING, &sends, 1);
    if (read_numbers(profile, "\ntotals: ", totals, COLUMNS) && kept)
        g_file_set_contents(kept, profile, -1, NULL);
    if (!reason && !(sends > 0 && totals[INSTRUCTIONS] > 0)) {
        reason = "callgrind counted nothing";
        sends = NAN;
    }
    json_t *metrics = json_array();
    add_metric(metrics, "instructions", totals[INSTRUCTIONS] / sends, "count/send", "simulated",
               reason ? reason : "callgrind");
    if (!with_caches)
        return metrics;
    add_metric(metrics, "data_cache_misses",
               (totals[L1_READ_MISSES] + totals[L1_WRITE_MISSES]) / sends, "count/send",
               "simulated", reason ? reason : "callgrind, with 32 kB in 8 ways");
    add_metric(metrics, "data_lines",
               reason ? (double)NAN : totals[LAST_READ_MISSES] + totals[LAST_WRITE_MISSES], "count",
               "simulated",
               reason ? reason : "lines of 64 bytes in one pass, the workload's own included");
    return metrics;
}
