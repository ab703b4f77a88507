/* Writing beside the destination and renaming, and clearing up after an interruption. */
#include "cli/base/output.h"

#include "cli/base/command.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_STAGED = 64 };

static const char *staged_folders[MOST_STAGED];
static volatile sig_atomic_t staged_count;
static const char *volatile last_words;

/* Walking a tree allocates, which a signal handler may not; spawning rm does not. */
void remove_tree(const char *path)
{
    const char *const arguments[] = {"rm", "-rf", "--", path, NULL};
    pid_t child = 0;
    if (posix_spawnp(&child, "rm", NULL, NULL, (char *const *)arguments, environ) == 0)
        waitpid(child, NULL, 0);
}

static void remove_staged(void)
{
    for (int index = 0; index < staged_count; index++)
        if (access(staged_folders[index], F_OK) == 0)
            remove_tree(staged_folders[index]);
}

static void remove_staged_and_die(int number)
{
    if (last_words)
        (void)!write(STDERR_FILENO, last_words, strlen(last_words));
    remove_staged();
    raise(number);
}

static void remove_staged_at_end(void)
{
    static const int endings[] = {SIGHUP, SIGINT, SIGTERM};
    const struct sigaction action = {.sa_handler = remove_staged_and_die,
                                     .sa_flags = (int)SA_RESETHAND};
    atexit(remove_staged);
    for (size_t index = 0; index < G_N_ELEMENTS(endings); index++) {
        struct sigaction present;
        if (sigaction(endings[index], NULL, &present) == 0 && present.sa_handler == SIG_DFL)
            sigaction(endings[index], &action, NULL);
    }
}

void say_if_interrupted(const char *message)
{
    last_words = message;
}

static void make_parent(const char *path)
{
    g_autofree char *parent = g_path_get_dirname(path);
    if (g_mkdir_with_parents(parent, 0777) != 0)
        fail(STATUS_BAD_INPUT, "cannot make the folder %s: %s", parent, g_strerror(errno));
}

void write_file(const char *path, const char *contents, ssize_t length)
{
    GError *error = NULL;
    make_parent(path);
    if (!g_file_set_contents_full(path, contents, length, G_FILE_SET_CONTENTS_CONSISTENT, 0666,
                                  &error))
        fail(STATUS_BAD_INPUT, "cannot write %s: %s", path, error->message);
}

char *resolve_path(const char *path)
{
    char *real = realpath(path, NULL);
    return real ? real : g_canonicalize_filename(path, NULL);
}

const char *stage_folder(const char *destination)
{
    g_assert(staged_count < MOST_STAGED);
    g_autofree char *place = destination ? resolve_path(destination)
                                         : g_build_filename(g_get_tmp_dir(), "sendlab", NULL);
    char *folder = g_strconcat(place, ".partial-XXXXXX", NULL);
    make_parent(folder);
    if (staged_count == 0)
        remove_staged_at_end();
    if (!g_mkdtemp_full(folder, destination ? 0777 : 0700))
        fail(STATUS_BAD_INPUT, "cannot make a folder beside %s: %s", place, g_strerror(errno));
    staged_folders[staged_count] = folder;
    staged_count++;
    return folder;
}

void publish_folder(const char *staged, const char *destination)
{
    g_autofree char *place = resolve_path(destination);
    if (rename(staged, place) == 0)
        return;
    if (renameat2(AT_FDCWD, staged, AT_FDCWD, place, RENAME_EXCHANGE) == 0) {
        remove_tree(staged);
        return;
    }
    /* NFS cannot exchange. */
    g_autofree char *aside = g_strconcat(staged, ".old", NULL);
    if (rename(place, aside) != 0 || rename(staged, place) != 0) {
        const int cause = errno;
        rename(aside, place);
        fail(STATUS_BAD_INPUT, "cannot replace %s: %s", destination, g_strerror(cause));
    }
    remove_tree(aside);
}

bool is_within(const char *path, const char *folder)
{
    const size_t length = strlen(folder);
    return g_str_has_prefix(path, folder) && (length == 1 || !path[length] || path[length] == '/');
}
