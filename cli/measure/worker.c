/* Talking to a worker, and saying what went wrong when it fails. */
#include "cli/measure/worker.h"

#include "bench/worker/protocol.h"
#include "cli/base/child.h"
#include "cli/base/command.h"
#include "cli/base/format.h"
#include "cli/base/output.h"
#include "cli/build/subjects.h"
#include "cli/build/workloads.h"
#include "cli/build/workspace.h"

#include <poll.h>
#include <signal.h>
#include <unistd.h>

/* Enough for callgrind on a long trace. */
enum { PATIENCE_SECONDS = 300 };

struct worker {
    struct measurement *measurement;
    struct workload_entry *workload;
    pid_t process;
    int requests;
    GIOChannel *answers;
    bool is_open;
};

/* Two trees may condense a trace differently. */
static const char *condensed_path(const struct subject *subject, const struct workload_entry *trace)
{
    static const char *folder;
    folder = folder ? folder : stage_folder(NULL);
    return format_text("%s/%s", folder,
                       digest_of(format_text("%s\n%s", subject->root, trace->argument)));
}

struct worker *worker_start(const struct subject *subject, const struct opening *opening,
                            struct measurement *measurement)
{
    /* A worker that has died is reported when its answer is missed. */
    signal(SIGPIPE, SIG_IGN);
    const char *object = workload_object(opening->workload, subject->backend);
    struct worker *worker = g_new(struct worker, 1);
    *worker = (struct worker){.measurement = measurement, .workload = opening->workload};
    int answers = -1;
    worker->process = child_start(
        &(struct child){.arguments = WORDS(subject_worker(subject, opening->set), "--serve")},
        &worker->requests, &answers);
    worker->answers = g_io_channel_unix_new(answers);
    g_io_channel_set_encoding(worker->answers, NULL, NULL);
    g_io_channel_set_line_term(worker->answers, "\n", 1);
    g_io_channel_set_flags(worker->answers, G_IO_FLAG_NONBLOCK, NULL);
    g_io_channel_set_close_on_unref(worker->answers, TRUE);
    json_t *request = json_pack("{ss si ss sI sI so*}", "op", "open", "protocol", WORKER_PROTOCOL,
                                "workload", opening->workload->argument, "seed",
                                (json_int_t)opening->seed, "layout", (json_int_t)opening->layout,
                                "cpu", opening->set ? json_integer(opening->cpu) : NULL);
    if (object)
        json_object_update_new(request, json_pack("{ss ss}", "workload",
                                                  opening->workload->facts.name, "file", object));
    if (opening->placement)
        json_object_update_new(request,
                               json_pack("{sI sI}", "placement", (json_int_t)opening->placement,
                                         "keys", (json_int_t)opening->placement));
    if (subject->backend->role == ROLE_BOUND)
        json_object_set_new(request, "direct", json_true());
    if (opening->workload->is_replayed)
        json_object_update_new(request, json_pack("{sb si}", "cold", opening->workload->is_cold,
                                                  "pressure", (int)opening->workload->pressure));
    const char *condensed = opening->stretches && opening->workload->is_replayed
                                ? condensed_path(subject, opening->workload)
                                : NULL;
    if (opening->stretches)
        json_object_update_new(
            request, json_pack("{sI si ss*}", "keys", (json_int_t)opening->layout, "stretches",
                               opening->stretches > 1 ? (int)opening->stretches : 0, "condensed",
                               condensed));
    const bool condenses =
        condensed && opening->set == 1 && !g_file_test(condensed, G_FILE_TEST_EXISTS);
    worker_send(worker, request);
    if (condenses)
        worker_await_opening(worker);
    return worker;
}

void worker_send(struct worker *worker, json_t *request)
{
    g_autofree char *line = json_dumps(request, JSON_COMPACT);
    dprintf(worker->requests, "%s\n", line);
    json_decref(request);
}

static _Noreturn void fail_worker(const struct worker *worker, const char *cause)
{
    fail_with_finding("%s (%s) on %s: %s", worker->measurement->id.backend,
                      worker->measurement->id.path->name, worker->workload->facts.name, cause);
}

static _Noreturn void fail_on_death(const struct worker *worker)
{
    const int status = child_wait(worker->process, 0, NULL);
    if (status == CHILD_SIGNALLED + SIGKILL)
        fail_worker(worker, "the worker was killed, perhaps for lack of memory");
    fail_worker(worker,
                status > CHILD_SIGNALLED
                    ? format_text("the worker crashed: %s", strsignal(status - CHILD_SIGNALLED))
                    : format_text("the worker ended early, with status %d", status));
}

static char *read_line(const struct worker *worker)
{
    struct pollfd wanted = {.fd = g_io_channel_unix_get_fd(worker->answers), .events = POLLIN};
    char *line = NULL;
    gsize length = 0, end = 0;
    while (g_io_channel_read_line(worker->answers, &line, &length, &end, NULL) == G_IO_STATUS_AGAIN)
        if (poll(&wanted, 1, PATIENCE_SECONDS * 1000) == 0)
            fail_worker(worker,
                        format_text("the worker hung: no answer in %d s", PATIENCE_SECONDS));
    if (end == length) /* The pipe closed before the line did. */
        fail_on_death(worker);
    return g_strchomp(line);
}

static json_t *read_answer(const struct worker *worker)
{
    g_autofree char *line = read_line(worker);
    json_t *answer = json_loads(line, 0, NULL);
    if (!json_is_object(answer))
        fail_worker(worker, format_text("the worker printed '%.200s'", line));
    if (json_object_get(answer, "error")) {
        if (json_integer_value(json_object_get(answer, "status")) == WORKER_BAD_INPUT)
            fail("%s", json_text(answer, "error"));
        fail_worker(worker, json_text(answer, "error"));
    }
    struct measurement *measurement = worker->measurement;
    measurement->hash = *measurement->hash ? measurement->hash : json_text(answer, "hash");
    measurement->empty = *measurement->empty ? measurement->empty : json_text(answer, "empty");
    json_array_extend(measurement->figures, json_object_get(answer, "metrics"));
    if (!*worker->workload->facts.hash)
        worker->workload->facts.hash = measurement->hash;
    return answer;
}

void worker_await_opening(struct worker *worker)
{
    if (!worker->is_open)
        json_decref(read_answer(worker));
    worker->is_open = true;
}

json_t *worker_receive(struct worker *worker)
{
    worker_await_opening(worker);
    return read_answer(worker);
}

void worker_stop(struct worker *worker)
{
    close(worker->requests);
    g_io_channel_unref(worker->answers);
    struct rusage used;
    child_wait(worker->process, 0, &used);
    worker->measurement->seconds = cpu_seconds(&used);
    g_free(worker);
}
