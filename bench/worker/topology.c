/* CPUs are ranked so that threads get cores of their own before they share any, fast cores before
 * slow ones, and high indexes first, since CPU 0 takes most interrupts. */
#include "bench/worker/topology.h"

#include <glib.h>
#include <hwloc.h>
#include <sched.h>
#include <sys/utsname.h>
#ifdef __x86_64__
#include <cpuid.h>
#endif

static hwloc_topology_t topology;
static GPtrArray *ranking;

static hwloc_const_cpuset_t core_of(hwloc_obj_t cpu)
{
    hwloc_obj_t core = hwloc_get_ancestor_obj_by_type(topology, HWLOC_OBJ_CORE, cpu);
    return (core ? core : cpu)->cpuset;
}

/* Compares as the tuple (is the first, few siblings ahead of it, fast kind, index). */
static int64_t merit(hwloc_obj_t cpu, int first)
{
    const int index = (int)cpu->os_index;
    if (index == first)
        return INT64_MAX;
    hwloc_const_cpuset_t core = core_of(cpu);
    int64_t ahead = 0;
    for (int other = hwloc_bitmap_first(core); other >= 0; other = hwloc_bitmap_next(core, other))
        ahead += other > index || other == first;
    const int64_t kind = hwloc_cpukinds_get_by_cpuset(topology, cpu->cpuset, 0);
    return (kind + 1) * (1 << 20) + index - (ahead << 40);
}

static int best_first(const void *left, const void *right, void *first)
{
    const int64_t left_merit = merit(*(const hwloc_obj_t *)left, *(const int *)first);
    const int64_t right_merit = merit(*(const hwloc_obj_t *)right, *(const int *)first);
    return (left_merit < right_merit) - (left_merit > right_merit);
}

/* Pages that this thread touches from now on come from the CPU's own NUMA node, while it has room.
 * A container may forbid this; then they come from wherever the thread is. */
static void prefer_memory_of(const struct hwloc_obj *cpu)
{
    hwloc_set_membind(topology, cpu->cpuset, HWLOC_MEMBIND_BIND, HWLOC_MEMBIND_THREAD);
}

/* Every timed worker is told its CPU and describes nothing. Reading the caches, and visiting each
 * CPU to ask it about itself, would be much of its start. */
static int choose_detail(int first)
{
    if (first == TOPOLOGY_BEST_CPU)
        return hwloc_topology_set_icache_types_filter(topology, HWLOC_TYPE_FILTER_KEEP_ALL);
    /* This fails where there is no such component, which is as good. */
    hwloc_topology_set_components(topology, HWLOC_TOPOLOGY_COMPONENTS_FLAG_BLACKLIST, "x86");
    return hwloc_topology_set_cache_types_filter(topology, HWLOC_TYPE_FILTER_KEEP_NONE);
}

const char *topology_load(int first)
{
    /* Without both flags hwloc ignores taskset. */
    const unsigned long flags =
        HWLOC_TOPOLOGY_FLAG_IS_THISSYSTEM | HWLOC_TOPOLOGY_FLAG_RESTRICT_TO_CPUBINDING;
    if (hwloc_topology_init(&topology) || hwloc_topology_set_flags(topology, flags) ||
        choose_detail(first) || hwloc_topology_load(topology))
        return "hwloc cannot read this machine's topology";

    ranking = g_ptr_array_new();
    for (hwloc_obj_t cpu = hwloc_get_obj_by_type(topology, HWLOC_OBJ_PU, 0); cpu;
         cpu = cpu->next_cousin)
        g_ptr_array_add(ranking, cpu);
    g_ptr_array_sort_with_data(ranking, best_first, &first);
    prefer_memory_of(ranking->pdata[0]);
    if (first == TOPOLOGY_BEST_CPU || first == topology_cpu(0))
        return NULL;
    char allowed[128];
    hwloc_bitmap_list_snprintf(allowed, sizeof allowed,
                               hwloc_topology_get_topology_cpuset(topology));
    return g_strdup_printf("CPU %d is not among those that this process may use (%s)", first,
                           allowed);
}

uint32_t topology_cpu_count(void)
{
    return ranking->len;
}

int topology_cpu(uint32_t rank)
{
    const struct hwloc_obj *cpu = ranking->pdata[rank];
    return (int)cpu->os_index;
}

bool topology_pin(uint32_t rank)
{
    const struct hwloc_obj *cpu = ranking->pdata[rank];
    prefer_memory_of(cpu);
    return hwloc_set_cpubind(topology, cpu->cpuset, HWLOC_CPUBIND_THREAD) == 0 &&
           sched_getcpu() == topology_cpu(rank);
}

static json_t *cache_bytes(hwloc_obj_t cpu, hwloc_obj_type_t type)
{
    hwloc_obj_t cache = hwloc_get_ancestor_obj_by_type(topology, type, cpu);
    return cache && cache->attr->cache.size ? json_integer((json_int_t)cache->attr->cache.size)
                                            : json_null();
}

/* Many AArch64 kernels give no model name, only the part's numbers. */
static json_t *model_of(hwloc_obj_t cpu)
{
    for (hwloc_obj_t part = cpu; part; part = part->parent) {
        const char *model = hwloc_obj_get_info_by_name(part, "CPUModel");
        const char *maker = hwloc_obj_get_info_by_name(part, "CPUImplementer");
        const char *number = hwloc_obj_get_info_by_name(part, "CPUPart");
        if (model)
            return json_string(model);
        if (maker && number)
            return json_sprintf("implementer %s, part %s", maker, number);
    }
    return json_string("unknown");
}

/* x86 has a flag for it. Elsewhere only some guests can be told, by their devices. */
static json_t *is_virtual(void)
{
#ifdef __x86_64__
    unsigned int words[4];
    __cpuid(1, words[0], words[1], words[2], words[3]);
    return json_boolean(words[2] >> 31);
#else
    const bool guest = g_file_test("/sys/bus/virtio/devices/virtio0", G_FILE_TEST_EXISTS) ||
                       g_file_test("/sys/hypervisor/type", G_FILE_TEST_EXISTS);
    return guest ? json_true() : json_null();
#endif
}

static json_t *list_cpus(hwloc_const_cpuset_t set, int except)
{
    json_t *list = json_array();
    for (int cpu = hwloc_bitmap_first(set); cpu >= 0; cpu = hwloc_bitmap_next(set, cpu))
        if (cpu != except)
            json_array_append_new(list, json_integer(cpu));
    return list;
}

json_t *topology_describe(void)
{
    hwloc_obj_t cpu = ranking->pdata[0];
    struct utsname system;
    uname(&system);
    json_t *caches =
        json_pack("{so so so so}", "l1d", cache_bytes(cpu, HWLOC_OBJ_L1CACHE), "l1i",
                  cache_bytes(cpu, HWLOC_OBJ_L1ICACHE), "l2", cache_bytes(cpu, HWLOC_OBJ_L2CACHE),
                  "l3", cache_bytes(cpu, HWLOC_OBJ_L3CACHE));
    return json_pack("{so ss ss si so si so sb sI so so}", "cpu_model", model_of(cpu),
                     "architecture", system.machine, "kernel", system.release, "cores",
                     hwloc_get_nbobjs_by_type(topology, HWLOC_OBJ_CORE), "cpus",
                     list_cpus(hwloc_topology_get_topology_cpuset(topology), -1), "cpu",
                     topology_cpu(0), "siblings", list_cpus(core_of(cpu), topology_cpu(0)),
                     "hybrid", hwloc_cpukinds_get_nr(topology, 0) > 1, "memory_bytes",
                     (json_int_t)hwloc_get_root_obj(topology)->total_memory, "caches", caches,
                     "virtual", is_virtual());
}
