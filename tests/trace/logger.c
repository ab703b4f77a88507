/* Uses <sendlab/log.h> in the way that its argument names. It is both C99 and C++. */
#include <sendlab/log.h>
#include <sys/wait.h>

static struct sendlab_log *lookup_log;

static void log_send(const char *class_name, const char *selector_name)
{
    const struct sendlab_log_class cls = {class_name, strlen(class_name) - 3, NULL};
    const struct sendlab_log_selector selector = {selector_name,
                                                  UINT64_MAX - strlen(selector_name)};
    sendlab_log_send(lookup_log, "main", cls, selector, NULL);
}

static void log_late(void)
{
    log_send("Dog", "late");
}

/* The child logs more than a buffer holds, or starts the program again with the same log. */
static void run_child(char **argv, bool execs)
{
    if (fork() == 0) {
        if (execs)
            execl(argv[0], argv[0], "many", argv[2], (char *)NULL);
        for (int count = 0; count < 10000; count++)
            log_send("Dog", "child");
        exit(0);
    }
    wait(NULL);
}

int main(int argc, char **argv)
{
    if (argc != 3 || atexit(log_late) != 0)
        return 1;
    const char *const way = argv[1];
    lookup_log = sendlab_log_open(argv[2]);
    log_send("Dog", "first");
    if (strcmp(way, "names") == 0)
        log_send("Map<K, V>", "say \"hi\"\n");
    for (int count = 0; strcmp(way, "many") == 0 && count < 10000; count++)
        log_send("Dog", "again");
    if (strcmp(way, "children") == 0) {
        run_child(argv, false);
        sendlab_log_flush(lookup_log);
        run_child(argv, true);
    }
    if (strcmp(way, "closes") == 0 && (close(lookup_log->file) != 0 || dup(STDOUT_FILENO) < 0))
        return 1;
    return 0;
}
