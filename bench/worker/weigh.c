/* A runtime's memory. The scales must be there from the start of a process, so the worker starts
 * itself again with them, and answers from there. */
#include "bench/worker/modes.h"

#include "bench/scales/scales.h"
#include "bench/worker/protocol.h"
#include "bench/worker/topology.h"
#include <dlfcn.h>
#include <fcntl.h>
#include <inttypes.h>
#include <link.h>
#include <math.h>
#include <sys/personality.h>
#include <unistd.h>

static json_t *memory_metric(double bytes, const char *note)
{
    json_t *metrics = json_array();
    add_metric(metrics, "memory", bytes, "bytes", "exact", note);
    return metrics;
}

/* The name under which the loader has the runtime's library. */
static const char *loaders_name(void)
{
    void *library = dlopen(beside_worker(identity.library), RTLD_LAZY | RTLD_NOLOAD);
    const struct link_map *object = NULL;
    if (!library || dlinfo(library, RTLD_DI_LINKMAP, (void *)&object) != 0)
        fail(WORKER_BAD_INPUT, "cannot tell which runtime is loaded");
    return object->l_name;
}

json_t *weigh(const struct job *job)
{
    /* Linked statically, a runtime cannot be told from the workload. A sanitizer owns malloc. */
    if (identity.module || dlsym(RTLD_DEFAULT, "__sanitizer_get_allocated_size"))
        return json_array();
    const char *obstacle = why_uncounted(job);
    if (obstacle)
        return memory_metric(NAN, obstacle);
    /* By descriptor, since LD_PRELOAD cannot hold a name with a space or a colon. */
    const int scales = open(beside_worker("../modules/scales.so"), O_RDONLY);
    const char *others = g_getenv("LD_PRELOAD");
    g_setenv("LD_PRELOAD", g_strdup_printf("/proc/self/fd/%d %s", scales, others ? others : ""),
             true);
    /* For a runtime whose tables depend on addresses. A container may refuse this. */
    personality(ADDR_NO_RANDOMIZE);
    dup2(fileno(replies), STDOUT_FILENO);
    if (scales >= 0)
        execl("/proc/self/exe", identity.name, "--weigh", loaders_name(), job->name,
              g_strdup_printf("%" PRIu64, job->trial.seed), job->module->file, (char *)NULL);
    fail(WORKER_BAD_INPUT, "cannot restart with the scales: %s", g_strerror(errno));
}

int run_weighed(const char *name, uint64_t seed, const char *workloads)
{
    take_replies();
    if (!scales_read)
        fail(WORKER_BAD_INPUT, "the scales are not loaded");
    choose_cpu(TOPOLOGY_BEST_CPU);
    struct job *job = find_job(load_module(0, workloads), name);
    if (create_placed(job, seed, 0))
        job_run_whole(job);
    fail_if_spoiled(job);
    const double bytes = (double)(scales_read() + job->trial.cell_bytes);
    print_json(replies, json_pack("{so}", "metrics",
                                  job->trial.empty ? memory_metric(NAN, job->trial.empty)
                                                   : memory_metric(bytes, "")));
    if (getchar() != EOF)
        fail(WORKER_BAD_INPUT, "no request can follow 'memory'");
    return 0;
}
