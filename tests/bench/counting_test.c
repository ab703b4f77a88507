/* Counts per send on this machine, with a workload whose cost is known: page faults and no-ops. */
#include "bench/counters/event.h"
#include "bench/worker/job.h"
#include "tests/bench/client.h"

#include <glib/gstdio.h>
#include <sched.h>
#include <sys/mman.h>
#include <unistd.h>

/* The whole count is then 4 passes. */
enum { PASS_PAGES = 8, PASS_SENDS = 65536 };

const struct identity identity = {.name = "test"};

static void touch_new_pages(size_t count)
{
    const size_t page = (size_t)getpagesize();
    char *block =
        mmap(NULL, count * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    madvise(block, count * page, MADV_NOHUGEPAGE);
    for (size_t index = 0; index < count; index++)
        ((volatile char *)block)[index * page] = 1;
    munmap(block, count * page);
}

static void set_up(struct trial *trial)
{
    touch_new_pages(trial->value);
    trial->sends = PASS_SENDS;
}

static uint64_t pass(struct trial *trial)
{
    (void)trial;
    touch_new_pages(PASS_PAGES);
    for (int send = 0; send < PASS_SENDS; send++)
        __asm__ volatile(".rept 100; nop; .endr");
    return 0;
}

/* Skips the test if this machine cannot count the event. */
static double count_per_send(const char *name, uint32_t set_up_pages)
{
    static const struct workload workload = {.start = set_up, .prepare = set_up, .pass = pass};
    static const struct sendlab_adapter no_runtime = {0};
    static const struct module module = {.adapter = &no_runtime};
    struct job job = {.module = &module, .workload = &workload, .trial = {.value = set_up_pages}};
    const json_t *metric = json_array_get(job_count(&job, (const char *[]){name, NULL}, -1), 0);
    assert_null(job.trial.error);
    if (json_is_null(json_object_get(metric, "value"))) {
        const char *reason = json_string_value(json_object_get(metric, "note"));
        assert_true(strlen(reason) > 0);
        print_message("# %s: %s\n", name, reason);
        skip();
    }
    return json_real_value(json_object_get(metric, "value"));
}

/* The kernel may add a few faults of its own, when it moves or reclaims a page. */
static void software_event_counts_the_passes_alone(void **state)
{
    (void)state;
    assert_int_equal(count_per_send("page_faults", 1) * PASS_SENDS, PASS_PAGES);
    assert_int_equal(count_per_send("page_faults", 1000) * PASS_SENDS, PASS_PAGES);
}

static void hardware_counts_instructions_given_a_pmu(void **state)
{
    (void)state;
    assert_in_range(count_per_send("instructions", 1000), 100, 110);
}

static void raw_codes_need_no_table(void **state)
{
    (void)state;
    struct counter counters[] = {{.name = "r00c0"}, {.name = "r00c0x"}};
    struct counter_group group;
    if (counter_group_open(&group, counters, 2, (struct counter_target){.cpu = -1}, 2))
        counter_group_close(&group);
    assert_int_not_equal(counters[0].state, COUNTER_UNKNOWN);
    assert_int_equal(counters[1].state, COUNTER_UNKNOWN);
}

static void a_check_leaves_the_thread_free_to_move(void **state)
{
    (void)state;
    count_per_send("page_faults", 1);
    const int cpu = sched_getcpu();
    cpu_set_t before, only, after;
    CPU_ZERO(&only);
    CPU_SET((size_t)cpu, &only);
    sched_getaffinity(0, sizeof before, &before);
    assert_true(event_can_be_provoked("page_faults", -1));
    sched_getaffinity(0, sizeof after, &after);
    assert_true(CPU_EQUAL(&before, &after));

    assert_int_equal(sched_setaffinity(0, sizeof only, &only), 0);
    assert_true(event_can_be_provoked("page_faults", cpu));
    assert_false(event_can_be_provoked("perf::PERF_COUNT_SW_CPU_MIGRATIONS", cpu));
    sched_setaffinity(0, sizeof before, &before);
}

static void add_pmu(const char *devices, const char *name, const char *type, const char *cpus)
{
    g_autofree char *folder = g_build_filename(devices, name, NULL);
    g_autofree char *type_file = g_build_filename(folder, "type", NULL);
    g_autofree char *cpus_file = g_build_filename(folder, "cpus", NULL);
    g_mkdir(folder, 0700);
    assert_true(g_file_set_contents(type_file, type, -1, NULL));
    assert_true(g_file_set_contents(cpus_file, cpus, -1, NULL));
}

static struct perf_event_attr aimed(uint32_t type, const char *name, const char *devices, int cpu)
{
    struct perf_event_attr event = {.type = type};
    event_choose_pmu(&event, name, devices, cpu);
    return event;
}

static void a_hybrid_cpu_uses_its_own_pmu(void **state)
{
    (void)state;
    g_autofree char *devices = g_dir_make_tmp("sendlab devices XXXXXX", NULL);
    const uint32_t plain = aimed(PERF_TYPE_RAW, "r00c0", devices, 0).type;
    add_pmu(devices, "cpu_core", "4\n", "0-7,12\n");
    add_pmu(devices, "cpu_atom", "10\n", "8-11,13-15\n");
    g_autoptr(GString) types = g_string_new("");
    for (int cpu = 7; cpu <= 16; cpu++)
        g_string_append_printf(
            types, " %u",
            (unsigned)(aimed(PERF_TYPE_HARDWARE, "cycles", devices, cpu).config >> 32));
    const uint32_t code = aimed(PERF_TYPE_RAW, "r00c0:u", devices, 8).type;
    const uint32_t name = aimed(PERF_TYPE_RAW, "resource_stalls", devices, 8).type;
    shell("rm -r '%s'", devices);
    assert_int_equal(plain, PERF_TYPE_RAW);
    assert_int_equal(code, 10);
    assert_int_equal(name, PERF_TYPE_RAW);
    assert_string_equal(types->str, " 4 10 10 10 10 4 10 10 10 0");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(software_event_counts_the_passes_alone),
        cmocka_unit_test(hardware_counts_instructions_given_a_pmu),
        cmocka_unit_test(raw_codes_need_no_table),
        cmocka_unit_test(a_check_leaves_the_thread_free_to_move),
        cmocka_unit_test(a_hybrid_cpu_uses_its_own_pmu),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
