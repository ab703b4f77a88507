/* The choice of CPUs, on machines that hwloc makes up. */
#include "bench/worker/topology.h"
#include "tests/bench/client.h"

#include <glib/gstdio.h>
#include <hwloc.h>
#include <linux/mempolicy.h>
#include <sched.h>
#include <sys/syscall.h>
#include <unistd.h>

#define FOUR_CORES_WITH_SMT "pack:1 l3:1(size=8388608) l2:4(size=524288) core:1 pu:2"

static void assert_ranking(int first, const char *expected)
{
    assert_null(topology_load(first));
    g_autoptr(GString) cpus = g_string_new("");
    for (uint32_t rank = 0; rank < topology_cpu_count(); rank++)
        g_string_append_printf(cpus, "%s%d", rank ? " " : "", topology_cpu(rank));
    assert_string_equal(cpus->str, expected);
}

static void cores_are_used_before_siblings(void **state)
{
    (void)state;
    g_setenv("HWLOC_SYNTHETIC", FOUR_CORES_WITH_SMT, true);
    assert_ranking(TOPOLOGY_BEST_CPU, "7 5 3 1 6 4 2 0");
    assert_ranking(2, "2 7 5 1 6 4 3 0");
    assert_contains(topology_load(8), "CPU 8 is not among those that this process may use (0-7)");
}

static void indexes_are_the_systems(void **state)
{
    (void)state;
    g_setenv("HWLOC_SYNTHETIC", "pack:1 core:4 pu:2(indexes=0,4,1,5,2,6,3,7)", true);
    assert_ranking(TOPOLOGY_BEST_CPU, "7 6 5 4 3 2 1 0");
    assert_true(json_equal(json_object_get(topology_describe(), "siblings"), json_pack("[i]", 3)));
}

static void unknown_caches_are_empty(void **state)
{
    (void)state;
    g_setenv("HWLOC_SYNTHETIC", FOUR_CORES_WITH_SMT, true);
    assert_null(topology_load(TOPOLOGY_BEST_CPU));
    const json_t *machine = topology_describe();
    assert_int_equal(json_integer_value(json_object_get(machine, "cores")), 4);
    assert_true(json_is_false(json_object_get(machine, "hybrid")));
    assert_true(json_equal(json_object_get(machine, "caches"),
                           json_pack("{sn sn si si}", "l1d", "l1i", "l2", 1 << 19, "l3", 1 << 23)));
}

/* No kernel will put a thread on a CPU that hwloc made up. */
static void a_binding_that_did_nothing_is_noticed(void **state)
{
    (void)state;
    g_setenv("HWLOC_SYNTHETIC", "pack:1 core:1 pu:2(indexes=0,20000)", true);
    assert_ranking(TOPOLOGY_BEST_CPU, "20000 0");
    assert_false(topology_pin(0));
}

static void fast_cores_come_first(void **state)
{
    (void)state;
    hwloc_topology_t machine;
    hwloc_topology_init(&machine);
    hwloc_topology_set_synthetic(machine, "pack:1 core:6 pu:1");
    hwloc_topology_load(machine);
    hwloc_bitmap_t cpus = hwloc_bitmap_alloc();
    hwloc_bitmap_list_sscanf(cpus, "0-1");
    assert_int_equal(hwloc_cpukinds_register(machine, cpus, 1, 0, NULL, 0), 0);
    hwloc_bitmap_list_sscanf(cpus, "2-5");
    assert_int_equal(hwloc_cpukinds_register(machine, cpus, 0, 0, NULL, 0), 0);
    g_autofree char *file = NULL;
    g_close(g_file_open_tmp(NULL, &file, NULL), NULL);
    assert_int_equal(hwloc_topology_export_xml(machine, file, 0), 0);

    g_unsetenv("HWLOC_SYNTHETIC");
    g_setenv("HWLOC_XMLFILE", file, true);
    assert_ranking(TOPOLOGY_BEST_CPU, "1 0 5 4 3 2");
    assert_true(json_is_true(json_object_get(topology_describe(), "hybrid")));
    g_unsetenv("HWLOC_XMLFILE");
    g_unlink(file);
}

/* A worker builds its workload before it is pinned. This test alone is on the real machine. */
static void memory_is_placed_before_the_thread_is(void **state)
{
    (void)state;
    g_unsetenv("HWLOC_THISSYSTEM");
    g_unsetenv("HWLOC_SYNTHETIC");
    if (syscall(SYS_set_mempolicy, MPOL_DEFAULT, NULL, 0) != 0)
        skip();
    assert_null(topology_load(TOPOLOGY_BEST_CPU));
    int policy = MPOL_DEFAULT;
    unsigned long nodes[16];
    assert_int_equal(syscall(SYS_get_mempolicy, &policy, nodes, 8 * sizeof nodes, NULL, 0), 0);
    assert_int_not_equal(policy, MPOL_DEFAULT);

    unsigned int node = 0;
    assert_true(topology_pin(0));
    assert_int_equal(getcpu(NULL, &node), 0);
    assert_int_equal(nodes[node / 64], 1UL << node % 64);
}

int main(void)
{
    /* Otherwise the made-up machine is cut down to this one's CPUs. */
    g_setenv("HWLOC_THISSYSTEM", "0", true);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cores_are_used_before_siblings),
        cmocka_unit_test(indexes_are_the_systems),
        cmocka_unit_test(unknown_caches_are_empty),
        cmocka_unit_test(a_binding_that_did_nothing_is_noticed),
        cmocka_unit_test(fast_cores_come_first),
        cmocka_unit_test(memory_is_placed_before_the_thread_is),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
