/* Unfinished output, which is cleared up when the command ends or is interrupted. */
#include "cli/base/output.h"

#include "cli/base/command.h"
#include "cli/base/format.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static GSList *volatile staged_paths;
static const char *volatile last_words;

/* Walking a tree allocates, which a signal handler may not; spawning rm does not. */
static void remove_tree(const char *path)
{
    const char *const arguments[] = {"rm", "-rf", "--", path, NULL};
    pid_t child = 0;
    if (posix_spawnp(&child, "rm", NULL, NULL, (char *const *)arguments, environ) == 0)
        waitpid(child, NULL, 0);
}

static void remove_staged(void)
{
    for (const GSList *link = staged_paths; link; link = link->next)
        if (access(link->data, F_OK) == 0)
            remove_tree(link->data);
}

static void remove_staged_and_die(int number)
{
    if (last_words)
        (void)!write(STDERR_FILENO, last_words, strlen(last_words));
    remove_staged();
    raise(number);
}

static void catch_endings(void)
{
    static const int endings[] = {SIGHUP, SIGINT, SIGTERM};
    const struct sigaction action = {.sa_handler = remove_staged_and_die,
                                     .sa_flags = (int)SA_RESETHAND};
    for (size_t index = 0; index < G_N_ELEMENTS(endings); index++) {
        struct sigaction present;
        if (sigaction(endings[index], NULL, &present) == 0 && present.sa_handler == SIG_DFL)
            sigaction(endings[index], &action, NULL);
    }
}

void remove_at_end(char *path)
{
    if (!staged_paths)
        atexit(remove_staged);
    staged_paths = g_slist_prepend(staged_paths, path);
    catch_endings();
}

void say_if_interrupted(const char *message)
{
    last_words = message;
    catch_endings();
}

const char *stage_folder(const char *destination)
{
    const char *place =
        destination ? resolve_path(destination) : format_text("%s/sendlab", g_get_tmp_dir());
    char *folder = g_strconcat(place, ".partial-XXXXXX", NULL);
    make_parent(folder);
    if (!g_mkdtemp_full(folder, destination ? 0777 : 0700))
        fail("cannot make a folder beside %s: %s", place, g_strerror(errno));
    remove_at_end(folder);
    return folder;
}
