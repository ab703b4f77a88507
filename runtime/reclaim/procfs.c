/* Reads the files of /proc that describe this process. */
#include "runtime/reclaim/procfs.h"

#include "runtime/base/fatal.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Doubles an array whenever its length reaches a power of two. */
static void *with_room(void *array, size_t count, size_t size)
{
    return (count & (count - 1)) ? array : checked_realloc(array, count ? 2 * count : 1, size);
}

size_t procfs_list_threads(pid_t **threads)
{
    *threads = NULL;
    DIR *const folder = opendir("/proc/self/task");
    if (!folder)
        return 0;
    size_t count = 0;
    for (const struct dirent *entry = NULL; (entry = readdir(folder));) {
        if (entry->d_name[0] == '.')
            continue;
        *threads = with_room(*threads, count, sizeof **threads);
        (*threads)[count++] = (pid_t)strtol(entry->d_name, NULL, 10);
    }
    closedir(folder);
    return count;
}

size_t procfs_list_mapping_ends(uintptr_t **ends)
{
    *ends = NULL;
    /* /proc/self/maps is empty once the main thread has exited, but only it is emulated. */
    const char *const paths[] = {"/proc/self/maps", "/proc/thread-self/maps"};
    size_t count = 0;
    char *line = NULL;
    size_t capacity = 0;
    for (size_t i = 0; i < 2 && count == 0; i++) {
        FILE *const maps = fopen(paths[i], "re");
        if (!maps)
            continue;
        while (getline(&line, &capacity, maps) > 0) {
            *ends = with_room(*ends, count, sizeof **ends);
            (*ends)[count++] = strtoull(line + strcspn(line, "-") + 1, NULL, 16);
        }
        fclose(maps);
    }
    free(line);
    return count;
}

static bool read_thread_file(pid_t thread, const char *name, char *text, size_t size)
{
    char path[64];
    snprintf(path, sizeof path, "/proc/self/task/%d/%s", thread, name);
    const int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return false;
    const ssize_t length = read(file, text, size - 1);
    close(file);
    text[length > 0 ? length : 0] = '\0';
    return length > 0;
}

bool procfs_read_system_call(pid_t thread, struct system_call *call)
{
    /* "running"; or -1 if stopped elsewhere; or the number, six arguments, sp and pc. */
    char text[256];
    if (!read_thread_file(thread, "syscall", text, sizeof text) || text[0] < '0' || text[0] > '9')
        return false;
    char *rest = text;
    call->number = strtoll(rest, &rest, 10);
    for (int32_t field = 0; field < 7; field++)
        call->stack_pointer = strtoull(rest, &rest, 16);
    return true;
}

enum signal_reception procfs_signal_reception(pid_t thread, int signal_number)
{
    char text[8192];
    errno = 0;
    if (!read_thread_file(thread, "status", text, sizeof text))
        return errno == ENOENT || errno == ESRCH ? THREAD_GONE : SIGNAL_BLOCKED;
    if (strstr(text, "\nState:\tZ") || strstr(text, "\nState:\tX"))
        return THREAD_GONE;
    const char label[] = "\nSigBlk:";
    const char *const mask = strstr(text, label);
    if (!mask || (strtoull(mask + strlen(label), NULL, 16) >> (signal_number - 1) & 1))
        return SIGNAL_BLOCKED;
    return SIGNAL_DELIVERABLE;
}
