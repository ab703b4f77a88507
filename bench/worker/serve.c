/* --serve: the worker's side of protocol.h. */
#include "bench/worker/modes.h"

#include "bench/worker/protocol.h"
#include "bench/worker/topology.h"
#include <inttypes.h>
#include <math.h>
#include <sched.h>
#include <signal.h>
#include <sys/prctl.h>
#include <unistd.h>

static struct job *job;
static int cpu = TOPOLOGY_BEST_CPU; /* Stays -1, and unpinned, unless the request names one. */

static json_t *open_workload(json_t *request)
{
    const json_int_t protocol = json_integer_value(json_object_get(request, "protocol"));
    if (protocol != WORKER_PROTOCOL)
        fail(WORKER_BAD_INPUT, "this worker speaks protocol %d, not %lld", WORKER_PROTOCOL,
             protocol);
    const char *name = NULL, *file = NULL, *condensed = NULL;
    json_int_t seed = 0, layout = 0, keys = -1;
    int stretches = 0;
    json_error_t error;
    if (json_unpack_ex(request, &error, 0, "{ss sI sI s?i s?I s?i s?s s?s}", "workload", &name,
                       "seed", &seed, "layout", &layout, "cpu", &cpu, "keys", &keys, "stretches",
                       &stretches, "condensed", &condensed, "file", &file))
        fail(WORKER_BAD_INPUT, "%s", error.text);
    if (stretches < 0 || (stretches && WORKER_MOST_STRETCHES % stretches))
        fail(WORKER_BAD_INPUT, "stretches must divide %d", WORKER_MOST_STRETCHES);

    choose_cpu(cpu);
    job = find_job(load_module((uint64_t)layout, file), name);
    if (cpu != TOPOLOGY_BEST_CPU)
        move_code_to_new_pages(job->module);
    job->trial.stretches = job->workload->select ? (uint32_t)stretches : 0;
    job->trial.condensed = g_strdup(condensed);
    job->trial.calls_directly = json_is_true(json_object_get(request, "direct"));
    job->trial.is_cold = job->trial.file && json_is_true(json_object_get(request, "cold"));
    job->trial.pressure = (uint32_t)json_integer_value(json_object_get(request, "pressure"));
    job->trial.placement = (uint32_t)json_integer_value(json_object_get(request, "placement"));
    job->trial.draws_keys = keys >= 0;
    job->trial.key_seed = (uint32_t)keys;
    if (keys >= 0 && !job->trial.file)
        job->module->draw_keys((uint32_t)keys);
    const bool is_created = create_placed(job, (uint64_t)seed, (uint64_t)layout);
    g_autofree char *hash = job_hash(job);
    if (is_created && job->trial.calls_directly)
        job_start(job);
    if (job->trial.empty)
        return json_pack("{ss}", "empty", job->trial.empty);
    if (job->trial.stretches)
        job_settle(job);
    /* Only now, so that the workers of a set can be built on all CPUs at once. */
    if (cpu != TOPOLOGY_BEST_CPU)
        pin_worker();
    return json_pack("{si ss? si}", "protocol", WORKER_PROTOCOL, "hash", hash, "cpu",
                     sched_getcpu());
}

static json_t *time_slice(const json_t *request)
{
    uint64_t passes = 1;
    const uint32_t stretches = job->trial.stretches;
    const uint64_t round_number = (uint64_t)json_integer_value(json_object_get(request, "round"));
    if (stretches) {
        job->workload->select(&job->trial, 1 + (uint32_t)(round_number % stretches));
    } else if (!job->workload->grows && !job->trial.is_cold) {
        job_settle(job);
        const double wanted = json_number_value(json_object_get(request, "nanoseconds"));
        passes = (uint64_t)fmax(1, round(wanted / job->pass_nanoseconds));
    }
    const double nanoseconds =
        shim_time(job->trial.is_cold ? job_benchmark_cold : job_benchmark, job, passes);
    job->pass_nanoseconds = nanoseconds / (double)passes;
    const uint64_t all_sends = passes * job->trial.sends;
    json_t *sends = job->trial.is_cold ? json_real((double)all_sends / WORKER_COLD_PARTS)
                                       : json_integer((json_int_t)all_sends);
    json_t *reply =
        json_pack("{so sI so}", "sends", sends, "nanoseconds", (json_int_t)llround(nanoseconds),
                  "checksum", json_sprintf("%016" PRIx64, job->trial.expected));
    if (stretches)
        job->workload->select(&job->trial, 0);
    return reply;
}

static json_t *count_events(const json_t *request)
{
    const json_t *list = json_object_get(request, "counters");
    g_autofree const char **names = g_new0(const char *, json_array_size(list) + 1);
    for (size_t index = 0; index < json_array_size(list); index++)
        names[index] = json_string_value(json_array_get(list, index));
    return job_count(job, json_is_array(list) ? names : NULL, cpu);
}

static json_t *answer(json_t *request, size_t earlier_requests)
{
    const char *operation = "";
    json_unpack(request, "{ss}", "op", &operation);
    if (g_str_equal(operation, "open") != (earlier_requests == 0))
        fail(WORKER_BAD_INPUT, "open must be the first request, and no other");
    if (!job)
        return open_workload(request);
    if (job->trial.empty)
        return json_pack("{ss}", "empty", job->trial.empty);
    if (g_str_equal(operation, "count"))
        return json_pack("{so}", "metrics", count_events(request));
    if (job->trial.is_cold &&
        (job->trial.cold_parts == WORKER_COLD_PARTS || !g_str_equal(operation, "slice")))
        fail(WORKER_BAD_INPUT, "a cold trace takes a slice for each part, and nothing else");
    if (g_str_equal(operation, "slice"))
        return time_slice(request);
    if (g_str_equal(operation, "census") && earlier_requests == 1 && !job->started)
        return json_pack("{so}", "metrics", job_census(job));
    if (g_str_equal(operation, "patching"))
        return json_pack("{so}", "metrics", job_patching(job));
    if (g_str_equal(operation, "memory"))
        return json_pack("{so}", "metrics", weigh(job));
    if (g_str_equal(operation, "tally"))
        return json_pack("{so}", "tally", tally_by_step());
    if (g_str_equal(operation, "simulate") || g_str_equal(operation, "simulate-caches"))
        return json_pack("{so}", "metrics",
                         job_simulate(job, !g_str_equal(operation, "simulate"),
                                      json_string_value(json_object_get(request, "profile"))));
    fail(WORKER_BAD_INPUT, "request '%s' is unknown or out of turn", operation);
}

int serve(void)
{
    /* Closing the input is not enough: a broken back end may never come back to read it. */
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    take_replies();

    g_autofree char *line = NULL;
    size_t capacity = 0;
    for (size_t served = 0; getline(&line, &capacity, stdin) > 0; served++) {
        json_error_t error;
        json_t *request = json_loads(line, 0, &error);
        if (!request)
            fail(WORKER_BAD_INPUT, "%s", error.text);
        json_t *reply = answer(request, served);
        fail_if_spoiled(job);
        print_json(replies, reply);
        json_decref(request);
    }
    return 0;
}
