/* Talking to a worker, and saying what went wrong when it fails. */
#include "cli/measure/worker.h"

#include "bench/worker/protocol.h"
#include "cli/base/child.h"
#include "cli/base/command.h"
#include "cli/base/format.h"
#include "cli/base/output.h"
#include "cli/build/subjects.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <unistd.h>

/* Enough for callgrind on a long trace. */
enum { PATIENCE_SECONDS = 300 };

struct worker {
    struct lane *lane;
    struct workload_entry *workload;
    pid_t process;
    int requests, answers;
    GString *unread;
    bool is_first;
};

/* Two trees may condense a trace differently. */
static const char *condensed_path(const struct subject *subject, const struct workload_entry *trace)
{
    static const char *folder;
    folder = folder ? folder : stage_folder(NULL);
    g_autofree char *digest = g_compute_checksum_for_string(
        G_CHECKSUM_SHA256, format_text("%s\n%s", subject->root, trace->argument), -1);
    return format_text("%s/%s", folder, digest);
}

struct worker *worker_start(const struct subject *subject, const struct opening *opening,
                            struct lane *lane)
{
    /* A worker that has died is reported when its answer is missed. */
    signal(SIGPIPE, SIG_IGN);
    struct worker *worker = g_new(struct worker, 1);
    *worker =
        (struct worker){.lane = lane, .workload = opening->workload, .unread = g_string_new("")};
    worker->process = child_start(
        &(struct child){.arguments = WORDS(subject_worker(subject, opening->set), "--serve")},
        &worker->requests, &worker->answers);
    json_t *request = json_pack("{ss si ss sI sI so*}", "op", "open", "protocol", WORKER_PROTOCOL,
                                "workload", opening->workload->argument, "seed",
                                (json_int_t)opening->seed, "layout", (json_int_t)opening->layout,
                                "cpu", opening->cpu == ANY_CPU ? NULL : json_integer(opening->cpu));
    if (subject->backend->role == ROLE_BOUND)
        json_object_set_new(request, "direct", json_true());
    if (opening->workload->is_replayed)
        json_object_update_new(request, json_pack("{sb si}", "cold", opening->workload->is_cold,
                                                  "pressure", (int)opening->workload->pressure));
    if (opening->stretches) {
        const char *condensed =
            opening->workload->is_replayed ? condensed_path(subject, opening->workload) : NULL;
        worker->is_first =
            condensed && opening->set == 1 && !g_file_test(condensed, G_FILE_TEST_EXISTS);
        json_object_update_new(
            request, json_pack("{sI si ss*}", "keys", (json_int_t)opening->layout, "stretches",
                               opening->stretches > 1 ? (int)opening->stretches : 0, "condensed",
                               condensed));
    }
    worker_send(worker, request);
    return worker;
}

bool worker_is_first(const struct worker *worker)
{
    return worker->is_first;
}

void worker_send(struct worker *worker, json_t *request)
{
    g_autofree char *line = json_dumps(request, JSON_COMPACT);
    dprintf(worker->requests, "%s\n", line);
    json_decref(request);
}

static _Noreturn void fail_worker(const struct worker *worker, enum status status,
                                  const char *cause)
{
    fail(status, "%s (%s) on %s: %s", worker->lane->id.backend, worker->lane->id.path->name,
         worker->workload->facts.name, cause);
}

static _Noreturn void fail_on_death(const struct worker *worker)
{
    const int status = child_wait(worker->process);
    if (status == CHILD_SIGNALLED + SIGKILL)
        fail_worker(worker, STATUS_FINDING, "the worker was killed, perhaps for lack of memory");
    fail_worker(worker, STATUS_FINDING,
                status > CHILD_SIGNALLED
                    ? g_strdup_printf("the worker crashed: %s", strsignal(status - CHILD_SIGNALLED))
                    : g_strdup_printf("the worker ended early, with status %d", status));
}

static char *read_line(struct worker *worker)
{
    const char *end = NULL;
    while (!(end = memchr(worker->unread->str, '\n', worker->unread->len))) {
        struct pollfd wanted = {.fd = worker->answers, .events = POLLIN};
        if (poll(&wanted, 1, PATIENCE_SECONDS * 1000) == 0)
            fail_worker(worker, STATUS_FINDING,
                        g_strdup_printf("the worker hung: no answer in %d s", PATIENCE_SECONDS));
        char block[BUFSIZ];
        const ssize_t length = read(worker->answers, block, sizeof block);
        if (length > 0)
            g_string_append_len(worker->unread, block, length);
        else if (length == 0 || errno != EINTR)
            fail_on_death(worker);
    }
    const ssize_t length = end - worker->unread->str;
    char *line = g_strndup(worker->unread->str, (gsize)length);
    g_string_erase(worker->unread, 0, length + 1);
    return line;
}

json_t *worker_receive(struct worker *worker)
{
    g_autofree char *line = read_line(worker);
    json_t *answer = json_loads(line, 0, NULL);
    if (!json_is_object(answer))
        fail_worker(worker, STATUS_FINDING, g_strdup_printf("the worker printed '%.200s'", line));
    if (json_object_get(answer, "error")) {
        if (json_integer_value(json_object_get(answer, "status")) == WORKER_BAD_INPUT)
            fail(STATUS_BAD_INPUT, "%s", json_text(answer, "error"));
        fail_worker(worker, STATUS_FINDING, json_text(answer, "error"));
    }
    struct lane *lane = worker->lane;
    lane->hash = *lane->hash ? lane->hash : json_text(answer, "hash");
    lane->empty = *lane->empty ? lane->empty : json_text(answer, "empty");
    json_array_extend(lane->figures, json_object_get(answer, "metrics"));
    if (!*worker->workload->facts.hash)
        worker->workload->facts.hash = lane->hash;
    return answer;
}

static double seconds_of_children(void)
{
    struct rusage used;
    getrusage(RUSAGE_CHILDREN, &used);
    return (double)(used.ru_utime.tv_sec + used.ru_stime.tv_sec) +
           (double)(used.ru_utime.tv_usec + used.ru_stime.tv_usec) / 1e6;
}

void worker_stop(struct worker *worker)
{
    const double before = seconds_of_children();
    close(worker->requests);
    close(worker->answers);
    child_wait(worker->process);
    worker->lane->seconds = seconds_of_children() - before;
    g_string_free(worker->unread, TRUE);
    g_free(worker);
}
