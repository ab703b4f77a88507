/* Chooses a build's name and flags. scripts/foundation.sh does the rest. */
#include "cli/build/foundation.h"

#include "cli/base/child.h"
#include "cli/base/command.h"
#include "cli/base/lists.h"
#include "cli/build/choice.h"
#include "cli/build/compiler.h"
#include "cli/build/workspace.h"

/* Every library has the same objc_msgSend to link with, so one build serves them all. */
#define LINKED_FOR_SEND "hash"

static const char *all_builds(void)
{
    const char *chosen = g_getenv("SENDLAB_FOUNDATION");
    return interned(g_canonicalize_filename(
        chosen && *chosen ? chosen : workspace_path("build/foundation"), NULL));
}

const char *foundation_absence(void)
{
    g_autofree char *root = g_shell_quote(workspace_root());
    return holds(all_builds(), "source")
               ? NULL
               : format_text("Foundation's source is not fetched; run make -C %s setup foundation",
                             root);
}

static bool is_ready(const char *verb, const char *name, char *compiler,
                     const struct subject *subject)
{
    g_autoptr(GPtrArray) words = g_ptr_array_new();
    for (const char *const *word =
             WORDS(workspace_path("scripts/foundation.sh"), verb, all_builds(), name, compiler);
         *word; word++)
        g_ptr_array_add(words, (void *)*word);
    char file[] = "any.m";
    g_auto(GStrv) command =
        !subject->backend->source
            ? NULL
            : command_for_path((char *[]){compiler, file, NULL},
                               subject->id.path == SEND_PATH ? backend_find(LINKED_FOR_SEND)
                                                             : subject->backend,
                               subject->id.path);
    /* What follows the file is the runtime, which Foundation's makefiles name too. */
    for (size_t index = 1; command && !g_str_equal(command[index], file); index++)
        g_ptr_array_add(words, command[index]);
    const int status = child_run(&(struct child){.arguments = as_words(words)});
    if (status != 0 && (status != 1 || !g_str_equal(verb, "check")))
        fail("cannot build Foundation for %s/%s; --paths lookup needs no build",
             subject->id.backend, subject->id.path->name);
    return status == 0;
}

const char *foundation_for(const struct subject *subject, bool may_build)
{
    const struct path *path = subject->id.path;
    g_autofree char *compiler = g_strdup(path->compiler);
    const char *name = !subject->backend->source ? path->compiler
                       : path->probes_at_site
                           ? format_text("%s-%s", path->name, subject->backend->target)
                           : path->name;
    static GData *known;
    if (!g_datalist_get_data(&known, name)) {
        const bool is_there = is_ready(may_build ? "build" : "check", name, compiler, subject);
        g_datalist_set_data(&known, name,
                            (void *)(is_there ? format_text("%s/%s", all_builds(), name) : ""));
    }
    const char *folder = g_datalist_get_data(&known, name);
    return *folder ? folder : NULL;
}
