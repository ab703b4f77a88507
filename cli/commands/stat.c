/* `sendlab stat`: describes a trace as a workload. */
#include "cli/base/options.h"
#include "cli/build/workloads.h"
#include "cli/report/trace_profile.h"

static int describe(void)
{
    uint32_t rows = 10;
    const char *out = NULL;
    char **operands = read_flags(
        FLAGS({"top=N", "how many of the hottest sites and pairs to list", .whole = &rows,
               .least = 1, .most = TRACE_MAX_STEPS},
              {"out=DIR", "also write everything as CSV files, with plots", .text = &out}),
        NULL);
    if (g_strv_length(operands) != 1)
        fail_usage("give one trace");
    if (out && !*out)
        fail_usage("--out needs a folder");
    struct trace *trace = trace_from_argument(operands[0]);
    struct trace_profile profile;
    trace_profile_take(trace, &profile);
    trace_profile_print(trace, &profile, rows);
    if (out)
        trace_profile_write(trace, &profile, out);
    trace_profile_clear(&profile);
    trace_free(trace);
    return STATUS_FINE;
}

SENDLAB_COMMAND(.name = "stat", .summary = "Describe a trace: polymorphism, working set, hot spots",
                .run = describe, .operands = "TRACE",
                .details = "TRACE is a file in either form, or the name of a shipped trace.");
