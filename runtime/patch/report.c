/* The figures, and the environment variables. */
#include "runtime/patch/site.h"
#include "runtime/reclaim/reclaim.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

struct sendlab_patch_report patch_totals;
bool writes_perf_map;

bool meets_obstacle(void)
{
    if (!patch_obstacle() && !code_is_allowed())
        SENDLAB_STORE(patch_totals.obstacle, "the system forbids this process to change its code");
    return patch_obstacle() != NULL;
}

static void add_site(struct sendlab_patch_report *report, const struct site *site)
{
    if (site->verdict < SENDLAB_VERDICT_COUNT)
        report->verdicts[site->verdict]++;
    report->patched += site->patch != NULL;
    report->refused += is_refusal(site->verdict);
    if (is_refusal(site->verdict))
        return;
    if (site->is_megamorphic)
        report->megamorphic++;
    else if (site->seen.entries > 1)
        report->polymorphic++;
    else if (site->seen.entries == 1)
        report->monomorphic++;
}

struct sendlab_patch_report sendlab_patch_report(void)
{
    if (sampler_settle)
        sampler_settle();
    runtime_lock();
    if (!patch_totals.rewrites)
        meets_obstacle();
    struct sendlab_patch_report report = patch_totals;
    report.stub_bytes = room_bytes();
    MAP_FOR_EACH (slot, all_sites)
        add_site(&report, slot->value);
    runtime_unlock();
    return report;
}

static void print_report(FILE *file)
{
    const struct sendlab_patch_report report = sendlab_patch_report();
    if (report.obstacle)
        fprintf(file, "obstacle %s\n", report.obstacle);
#define FIGURE(name) {#name, report.name},
#define VERDICT(constant, name) {name, report.verdicts[constant]},
    const struct {
        const char *name;
        uint64_t value;
    } figures[] = {FIGURE(patched) FIGURE(refused) SENDLAB_VERDICTS(VERDICT) FIGURE(monomorphic)
                       FIGURE(polymorphic) FIGURE(megamorphic) FIGURE(rewrites) FIGURE(unanswered)
                           FIGURE(nanoseconds) FIGURE(stub_bytes) FIGURE(copied_bytes)};
    for (size_t i = 0; i < sizeof figures / sizeof *figures; i++)
        fprintf(file, "%s %" PRIu64 "\n", figures[i].name, figures[i].value);
}

__attribute__((destructor)) static void report_at_exit(void)
{
    const char *const path = secure_getenv("SENDLAB_PATCH_REPORT");
    if (!path || !*path)
        return;
    FILE *const file = fopen(path, "ae");
    if (file)
        print_report(file);
    if (!file || fclose(file) != 0)
        fprintf(stderr, "sendlab: cannot write the report to %s: %s\n", path, strerror(errno));
}

static bool is_on(const char *name, const char *setting, bool by_default)
{
    if (!setting || !*setting)
        return by_default;
    if (strcasecmp(setting, "on") != 0 && strcasecmp(setting, "off") != 0)
        fprintf(stderr, "sendlab: %s is neither on nor off, and is taken for off\n", name);
    return strcasecmp(setting, "on") == 0;
}

__attribute__((constructor(102))) static void prepare_to_patch(void)
{
    writes_perf_map = is_on("SENDLAB_PERF_MAP", secure_getenv("SENDLAB_PERF_MAP"), false);
    if (!sendlab_describe()->assembly)
        patch_totals.obstacle = "this build has no assembly";
    else if (!is_on("SENDLAB_PATCH", getenv("SENDLAB_PATCH"), true))
        patch_totals.obstacle = "SENDLAB_PATCH is off";
    else if (!tell_unwinder_of_stubs())
        patch_totals.obstacle = "backtraces could not pass through stubs without a shared libgcc";
}
