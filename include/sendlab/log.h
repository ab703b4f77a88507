/* Writes a VM's method lookups as the CSV log that `sendlab convert` imports. Copy this one file:
 * it is C99 or C++, and needs only a POSIX libc. docs/your-vm.md says where the calls go.
 *
 * Calls must come one at a time, under the lock that guards the VM's cache. They copy their
 * arguments, keep errno, and do nothing if the log is NULL. A log with a hole would give wrong
 * counts, so a failure to write ends the process, with a message and status 2. */
#ifndef SENDLAB_LOG_H
#define SENDLAB_LOG_H

#include <errno.h>
#include <fcntl.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Names are UTF-8, and no two live classes have the same one. A key is the number that the VM's
 * cache hashes. `superclass` may be NULL. */
struct sendlab_log_class {
    const char *name;
    uint64_t key;
    const char *superclass;
};

struct sendlab_log_selector {
    const char *name;
    uint64_t key;
};

struct sendlab_log {
    int file;
    struct stat identity;
    pid_t writer;
    bool left_out, exiting;
    size_t used;
    char buffer[1 << 16];
};

static inline void sendlab_log_fail_(const char *what)
{
    fprintf(stderr, "sendlab log: %s: %s\n", what, strerror(errno));
    _exit(2);
}

/* Writes the rows that are waiting. `exit` does this by itself, but `_exit` and `exec` do not. */
static inline void sendlab_log_flush(struct sendlab_log *log)
{
    if (!log)
        return;
    const int saved_errno = errno;
    struct stat now;
    if (getpid() != log->writer) {
        if (!log->left_out)
            fprintf(stderr, "sendlab log: forked process %ld is left out\n", (long)getpid());
        log->left_out = true;
        log->used = 0;
    } else if (fstat(log->file, &now) != 0 || now.st_dev != log->identity.st_dev ||
               now.st_ino != log->identity.st_ino) {
        errno = EBADF;
        sendlab_log_fail_("the program closed the log");
    }
    for (size_t done = 0; done < log->used;) {
        const ssize_t count = write(log->file, log->buffer + done, log->used - done);
        if (count >= 0)
            done += (size_t)count;
        else if (errno != EINTR)
            sendlab_log_fail_("cannot write, so the log is incomplete");
    }
    log->used = 0;
    errno = saved_errno;
}

static inline void sendlab_log_byte_(struct sendlab_log *log, char byte)
{
    if (log->used == sizeof log->buffer)
        sendlab_log_flush(log);
    log->buffer[log->used++] = byte;
}

static inline void sendlab_log_text_(struct sendlab_log *log, const char *text)
{
    for (; *text; text++)
        sendlab_log_byte_(log, *text);
}

static inline void sendlab_log_name_(struct sendlab_log *log, const char *name)
{
    sendlab_log_byte_(log, ',');
    if (!name)
        return;
    if (!strpbrk(name, "\",;\t\r\n ")) {
        sendlab_log_text_(log, name);
        return;
    }
    sendlab_log_byte_(log, '"');
    for (; *name; name++) {
        if (*name == '"')
            sendlab_log_byte_(log, '"');
        sendlab_log_byte_(log, *name);
    }
    sendlab_log_byte_(log, '"');
}

static inline void sendlab_log_key_(struct sendlab_log *log, uint64_t key)
{
    char digits[17] = {0}, *first = digits + 16;
    do
        *--first = "0123456789abcdef"[key & 15];
    while (key >>= 4);
    sendlab_log_text_(log, ",0x");
    sendlab_log_text_(log, first);
}

static inline void sendlab_log_row_(struct sendlab_log *log, const char *event, const char *site,
                                    struct sendlab_log_class cls,
                                    const struct sendlab_log_selector *selector, const char *owner)
{
    if (!log)
        return;
    sendlab_log_text_(log, event);
    sendlab_log_name_(log, site);
    sendlab_log_name_(log, cls.name);
    sendlab_log_name_(log, selector ? selector->name : NULL);
    sendlab_log_name_(log, owner);
    sendlab_log_name_(log, cls.superclass);
    sendlab_log_key_(log, cls.key);
    if (selector)
        sendlab_log_key_(log, selector->key);
    else
        sendlab_log_byte_(log, ',');
    sendlab_log_byte_(log, '\n');
    if (log->exiting)
        sendlab_log_flush(log);
}

static inline struct sendlab_log *sendlab_log_instance_(void)
{
    static struct sendlab_log log;
    return &log;
}

/* Exit handlers that run after this one may still look methods up. */
static inline void sendlab_log_at_exit_(void)
{
    sendlab_log_instance_()->exiting = true;
    sendlab_log_flush(sendlab_log_instance_());
}

/* Starts the process's one log, in a file that it replaces or in a pipe. Returns NULL if `path` is
 * NULL or empty, or if another process is writing there, as this one's parent may be. */
static inline struct sendlab_log *sendlab_log_open(const char *path)
{
    struct sendlab_log *const log = sendlab_log_instance_();
    if (!path || !*path)
        return NULL;
    if (log->writer) {
        errno = EBUSY;
        sendlab_log_fail_("a log is open already");
    }
    const int saved_errno = errno;
    /* The file is emptied only once it is ours. Closing either descriptor would drop the lock. */
    const int claim = open(path, O_WRONLY | O_CREAT, 0666);
    if (claim < 0)
        sendlab_log_fail_(path);
    struct flock lock;
    memset(&lock, 0, sizeof lock);
    lock.l_type = F_WRLCK;
    if (fcntl(claim, F_SETLK, &lock) != 0 && (errno == EAGAIN || errno == EACCES)) {
        fprintf(stderr, "sendlab log: %s is in use, so process %ld is left out\n", path,
                (long)getpid());
        close(claim);
        errno = saved_errno;
        return NULL;
    }
    log->file = open(path, O_WRONLY | O_TRUNC);
    if (log->file < 0 || fstat(log->file, &log->identity) != 0 ||
        fcntl(claim, F_SETFD, FD_CLOEXEC) != 0 || fcntl(log->file, F_SETFD, FD_CLOEXEC) != 0 ||
        atexit(sendlab_log_at_exit_) != 0)
        sendlab_log_fail_(path);
    log->writer = getpid();
    sendlab_log_text_(log, "event,site,class,selector,owner,superclass,class_key,selector_key\n");
    errno = saved_errno;
    return log;
}

/* A lookup that found a method, in the cache or not. `owner`, which has it, may be NULL. */
static inline void sendlab_log_send(struct sendlab_log *log, const char *site,
                                    struct sendlab_log_class cls,
                                    struct sendlab_log_selector selector, const char *owner)
{
    sendlab_log_row_(log, "send", site, cls, &selector, owner);
}

/* A lookup that found no method. */
static inline void sendlab_log_missing(struct sendlab_log *log, const char *site,
                                       struct sendlab_log_class cls,
                                       struct sendlab_log_selector selector)
{
    sendlab_log_row_(log, "missing", site, cls, &selector, NULL);
}

/* The class's method for the selector is now another. */
static inline void sendlab_log_change(struct sendlab_log *log, struct sendlab_log_class cls,
                                      struct sendlab_log_selector selector)
{
    sendlab_log_row_(log, "change", NULL, cls, &selector, NULL);
}

/* Any of the class's methods may now be another. */
static inline void sendlab_log_change_all(struct sendlab_log *log, struct sendlab_log_class cls)
{
    sendlab_log_row_(log, "change", NULL, cls, NULL, NULL);
}

/* The class is gone, and another may get its name or its key. */
static inline void sendlab_log_free(struct sendlab_log *log, struct sendlab_log_class cls)
{
    sendlab_log_row_(log, "free", NULL, cls, NULL, NULL);
}

#endif
