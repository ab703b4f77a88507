/* The project's only C++. It keeps to what Google Benchmark 1.7 to 1.9 have in common. */
#include "bench/worker/shim.h"

#include <benchmark/benchmark.h>
#include <fcntl.h>
#include <unistd.h>

struct shim_state {
    benchmark::State &state;
};

namespace
{

class Stopwatch : public benchmark::BenchmarkReporter
{
    double seconds = 0;

  public:
    double nanoseconds() const
    {
        return seconds * 1e9;
    }

    bool ReportContext(const Context &) override
    {
        return true;
    }

    void ReportRuns(const std::vector<Run> &runs) override
    {
        seconds = runs.front().real_accumulated_time;
    }
};

/* The library reads /proc/cpuinfo once. If the CPUs' numbers have gaps, as they may with SMT off,
 * it blames the BIOS on stderr. */
bool read_cpu_info_quietly()
{
    const int errors = dup(STDERR_FILENO);
    const int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
    dup2(nowhere, STDERR_FILENO);
    benchmark::CPUInfo::Get();
    dup2(errors, STDERR_FILENO);
    close(nowhere);
    close(errors);
    return true;
}

} // namespace

void shim_initialize(int *count, char **arguments)
{
    benchmark::Initialize(count, arguments);
}

// NOLINTBEGIN(clang-analyzer-cplusplus.NewDeleteLeaks): the library keeps what is registered.
void shim_register(const char *name, shim_function function, void *context, uint64_t iterations)
{
    [[maybe_unused]] static const bool once = read_cpu_info_quietly();
    auto *entry = benchmark::RegisterBenchmark(name, [=](benchmark::State &state) {
        shim_state wrapped{state};
        function(&wrapped, context);
    });
    if (iterations)
        entry->Iterations(static_cast<benchmark::IterationCount>(iterations));
}

size_t shim_run_registered(void)
{
    return benchmark::RunSpecifiedBenchmarks();
}

double shim_time(shim_function function, void *context, uint64_t iterations)
{
    Stopwatch stopwatch;
    shim_register("slice", function, context, iterations);
    benchmark::RunSpecifiedBenchmarks(&stopwatch);
    benchmark::ClearRegisteredBenchmarks();
    return stopwatch.nanoseconds();
}
// NOLINTEND(clang-analyzer-cplusplus.NewDeleteLeaks)

uint64_t shim_next_batch(shim_state *shim)
{
    const auto iterations = shim->state.max_iterations;
    return shim->state.KeepRunningBatch(iterations) ? static_cast<uint64_t>(iterations) : 0;
}

void shim_pause(shim_state *shim)
{
    shim->state.PauseTiming();
}

void shim_resume(shim_state *shim)
{
    shim->state.ResumeTiming();
}

void shim_skip(shim_state *shim, const char *reason)
{
    shim->state.SkipWithError(reason);
}

void shim_set_sends(shim_state *shim, uint64_t per_iteration)
{
    using benchmark::Counter;
    shim->state.counters["time_per_send"] = Counter(
        static_cast<double>(per_iteration), Counter::kIsIterationInvariantRate | Counter::kInvert);
}

void shim_set_counter(shim_state *shim, const char *name, double value)
{
    shim->state.counters[name] = value;
}

void shim_set_label(shim_state *shim, const char *label)
{
    shim->state.SetLabel(label);
}
