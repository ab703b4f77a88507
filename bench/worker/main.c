/* A worker's command line. */
#include "bench/worker/modes.h"

#include "bench/worker/protocol.h"
#include <unistd.h>

/* Google Benchmark takes flags from the environment before main, and they would change a slice. */
static void restart_without_benchmark_variables(char **arguments)
{
    g_auto(GStrv) names = g_listenv();
    bool found = false;
    for (char **name = names; *name; name++)
        if (g_str_has_prefix(*name, "BENCHMARK_")) {
            g_unsetenv(*name);
            found = true;
        }
    if (found && execv("/proc/self/exe", arguments) != 0)
        fail(WORKER_BAD_INPUT, "cannot restart without the BENCHMARK_ variables");
}

int main(int count, char **arguments)
{
    if ((count == 2 || count == 3) && g_str_equal(arguments[1], "--describe"))
        return describe(arguments[2]);
    if (count == 2 && g_str_equal(arguments[1], "--serve")) {
        restart_without_benchmark_variables(arguments);
        return serve();
    }
    if (count >= 5 && g_str_equal(arguments[1], "--weigh"))
        return run_weighed(arguments[3], g_ascii_strtoull(arguments[4], NULL, 10), arguments[5]);
    if (count >= 4 && g_str_equal(arguments[1], "--simulated"))
        return run_simulated(arguments[2], g_ascii_strtoull(arguments[3], NULL, 10), arguments[4]);
    return run_alone(count, arguments);
}
