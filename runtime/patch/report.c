/* The figures, and the two environment variables. */
#include "runtime/lock.h"
#include "runtime/patch/code.h"
#include "runtime/patch/site.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct sendlab_patch_report patch_totals;

void note_failure_to_write(void)
{
    if (errno != ENOMEM)
        SENDLAB_STORE(patch_totals.obstacle, "the system forbids this process to change its code");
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
    if (!patch_totals.rewrites && !patch_obstacle() && !code_is_allowed())
        note_failure_to_write();
    struct sendlab_patch_report report = patch_totals;
    report.obstacle = patch_obstacle();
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

__attribute__((constructor(101))) static void read_environment(void)
{
    const char *const setting = getenv("SENDLAB_PATCH");
    if (!setting || !*setting || strcasecmp(setting, "on") == 0)
        return;
    if (strcasecmp(setting, "off") != 0)
        fprintf(stderr, "sendlab: SENDLAB_PATCH is neither on nor off, and is taken for off\n");
    patch_totals.obstacle = "SENDLAB_PATCH is off";
}
