/* Binding needs no more of hwloc's topology than the CPUs. */
#include "cli/base/cpu.h"

#include <hwloc.h>

static hwloc_topology_t topology;
static hwloc_cpuset_t home, visited;
static bool is_away;

static bool load(void)
{
    home = hwloc_bitmap_alloc();
    visited = hwloc_bitmap_alloc();
    return home && visited && hwloc_topology_init(&topology) == 0 &&
           hwloc_topology_set_flags(topology, HWLOC_TOPOLOGY_FLAG_IS_THISSYSTEM) == 0 &&
           hwloc_topology_set_all_types_filter(topology, HWLOC_TYPE_FILTER_KEEP_NONE) == 0 &&
           hwloc_topology_load(topology) == 0;
}

bool cpu_visit(int cpu)
{
    is_away = (topology || load()) && hwloc_bitmap_only(visited, (unsigned int)cpu) == 0 &&
              hwloc_get_cpubind(topology, home, HWLOC_CPUBIND_THREAD) == 0 &&
              hwloc_set_cpubind(topology, visited, HWLOC_CPUBIND_THREAD) == 0;
    return is_away;
}

void cpu_leave(void)
{
    if (is_away)
        hwloc_set_cpubind(topology, home, HWLOC_CPUBIND_THREAD);
    is_away = false;
}
