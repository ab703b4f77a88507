/* Runs are compared by their workloads' versions, so a version must always do the same work. */
#include "bench/replay/pool.h"
#include "bench/worker/protocol.h"
#include "bench/workloads/module.h"
#include "bench/workloads/plan.h"
#include "tests/bench/client.h"
#include "tests/bench/observer.h"

#include <inttypes.h>
#include <stdatomic.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

static const struct record {
    const char *family;
    uint32_t version;
    uint64_t checksum; /* Of all its points. */
} records[] = {
    {"category", 1, 0xedb984566108c083},
    {"class-creation", 1, 0x3ee176a3abd61a44},
    {"class-method", 1, 0x78fee9ff1ccccdc9},
    {"classes", 1, 0x5814385d9de65a7d},
    {"cold", 1, 0xe885858f7c8723e9},
    {"depth", 1, 0xc546a01da65812f6},
    {"forward-fast", 1, 0xf8cbec526b40a0e4},
    {"forward-full", 1, 0xcab004c251c92908},
    {"methods", 1, 0xf78e737822f6e34e},
    {"monomorphic", 1, 0x1edb51e3d6e96f1a},
    {"monomorphic-chain", 1, 0x6e39f9ad324ff3db},
    {"nil", 1, 0x357899f5dd2f587e},
    {"poly-cyclic", 1, 0xa18f78e64c3f2b7c},
    {"poly-random", 1, 0x1da0acedd8f910dd},
    {"resolver", 1, 0x98de09b566040e2a},
    {"responds-negative", 1, 0x38b88ca24de1a6ad},
    {"super", 1, 0x07f2ece2d361e6c5},
    {"swizzle", 1, 0xa54da1a68b107093},
    {"threads", 1, 0x570f0567d12290c9},
    {"threads-mutator", 1, 0x7edf74ff43298511},
    {"trace", 1, 0x077a327834de4e09},
    {"working-set", 1, 0xca3fd67bc1711ac7},
    {"zipf", 1, 0xbd9c5192a248b3a7},
};

static uint64_t *checksum;  /* Shared with the children. */
static atomic_uint helpers; /* Only the first thread is observed, so the others are counted. */

static bool place_anywhere(uint32_t index)
{
    helpers += index > 0;
    return true;
}

static void observe_result(const struct trial *trial, uint64_t result)
{
    if (result != trial->expected)
        _exit(EXIT_FAILURE);
    observe_number(trial->sends);
    observe_number(helpers);
    observe_number(result);
}

static void run_trial(const struct workload *workload, struct trial *trial)
{
    observe_number(trial->file ? sizeof(struct replay_step) : sizeof(struct message));
    observe_number(BODY_BYTES);
    bench_module.draw_keys(3);
    workload->create(trial);
    if (trial->error || trial->empty)
        _exit(EXIT_FAILURE);
    for (uint32_t part = 0; trial->is_cold && part < WORKER_COLD_PARTS; part++)
        observe_result(trial, workload->whole(trial));
    if (trial->is_cold)
        return;
    if (workload->whole && !trial->condensed)
        observe_result(trial, workload->whole(trial));
    if (workload->start)
        workload->start(trial);
    for (uint32_t stretch = 0; stretch <= trial->stretches; stretch++) {
        if (workload->select)
            workload->select(trial, stretch);
        if (workload->prepare)
            workload->prepare(trial);
        observe_result(trial, workload->pass(trial));
    }
}

/* Each has a process to itself, as in a run. */
static void observe_trial(const struct workload *workload, struct trial trial)
{
    trial.seed = 1;
    trial.layout = 7;
    trial.cpu_count = UINT32_MAX;
    trial.place_thread = place_anywhere;
    if (fork() == 0) {
        observe_into(checksum);
        run_trial(workload, &trial);
        _exit(EXIT_SUCCESS);
    }
    int status = -1;
    wait(&status);
    if (status != 0)
        fail_msg("%s does not run", workload->family);
}

/* It has every kind of line, more sends than are timed, and more sites than the pool. */
static void write_trace(const char *path)
{
    enum { SENDS = 300000, BETWEEN_CHANGES = 7001, RARE_SITES = 20000 };
    static const char *const sends[] = {"send %u A -a\n",  "send %u B -a\n",     "send %u B -b\n",
                                        "send %u B +c\n",  "super s%u A -a\n",   "nil %u -a\n",
                                        "send %u A -no\n", "responds r%u A -b\n"};
    g_autoptr(GString) text = g_string_new(
        "sendlab-trace 1\nclass A\nmethod A -a\nmethod A +c\nclass B A\nmethod B -b\n");
    for (uint32_t index = 1, random = 1; index <= SENDS; index++) {
        random = random * 69069 + 1;
        g_string_append_printf(text, sends[random >> 29],
                               (random >> 8) % (index % 3 ? 40 : RARE_SITES));
        if (index % BETWEEN_CHANGES == 0)
            g_string_append(text, index % 2 ? "method A -a\n" : "method B -a\n");
    }
    assert_true(g_file_set_contents(path, g_string_append(text, "end\n")->str, -1, NULL));
}

static void observe_replay(const struct workload *replay)
{
    g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
    g_autofree char *file = g_build_filename(folder, "whole", NULL);
    g_autofree char *condensed = g_build_filename(folder, "condensed", NULL);
    write_trace(file);
    observe_trial(replay, (struct trial){.file = file, .pressure = 2});
    observe_trial(replay, (struct trial){.file = file, .is_cold = true});
    const struct trial cut = {
        .file = file, .condensed = condensed, .stretches = WORKER_MOST_STRETCHES};
    observe_trial(replay, cut); /* This condenses it for the next. */
    observe_trial(replay, cut);
    assert_true(remove(file) == 0 && remove(condensed) == 0 && remove(folder) == 0);
}

static bool is_as_recorded(const struct workload *workload)
{
    *checksum = 0;
    if (workload == bench_module.replay)
        observe_replay(workload);
    else if (!workload->parameter)
        observe_trial(workload, (struct trial){0});
    for (size_t index = 0; index < WORKLOAD_MOST_POINTS && workload->points[index]; index++)
        observe_trial(workload, (struct trial){.value = workload->points[index]});

    const struct record *record = NULL;
    for (size_t index = 0; index < G_N_ELEMENTS(records); index++)
        if (g_str_equal(records[index].family, workload->family) &&
            records[index].version == workload->version)
            record = &records[index];
    if (record && record->checksum == *checksum)
        return true;
    print_error("%s %s {\"%s\", %u, 0x%016" PRIx64 "} in " __FILE__ "\n", workload->family,
                record ? "does other work than it did: raise its .version, and record"
                       : "has no checksum for its version: record",
                workload->family, workload->version + (record != NULL), *checksum);
    return false;
}

static void each_version_does_its_recorded_work(void **state)
{
    (void)state;
    checksum =
        mmap(NULL, sizeof *checksum, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    size_t strays = !is_as_recorded(bench_module.replay);
    for (const struct workload *const *each = workload_list.first; each < workload_list.end; each++)
        strays += !is_as_recorded(*each);
    assert_int_equal(strays, 0);
    assert_int_equal(workload_list.end - workload_list.first + 1, G_N_ELEMENTS(records));
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_version_does_its_recorded_work)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
