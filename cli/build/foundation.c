/* Chooses a build's name and flags. scripts/foundation.sh does the rest. */
#include "cli/build/foundation.h"

#include "cli/base/child.h"
#include "cli/base/command.h"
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

static bool is_ready(const char *verb, const char *name, const struct subject *subject)
{
    const struct path *path = subject->backend->source ? subject->id.path : LOOKUP_PATH;
    g_autofree char *program = g_strdup(subject->id.path->compiler);
    const struct compiler compiler = compiler_of((char *[]){program, NULL});
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_strv_builder_add_many(words, workspace_path("scripts/foundation.sh"), verb, all_builds(),
                            name, program, NULL);
    add_path_options(words, &compiler,
                     path == SEND_PATH ? backend_find(LINKED_FOR_SEND) : subject->backend, path,
                     true);
    g_auto(GStrv) command = g_strv_builder_end(words);
    const int status = child_run(&(struct child){.arguments = (const char *const *)command});
    if (status != 0 && (status != 1 || !g_str_equal(verb, "check")))
        fail("cannot build Foundation for %s/%s; --paths lookup needs no build",
             subject->id.backend, subject->id.path->name);
    return status == 0;
}

const char *foundation_for(const struct subject *subject, bool may_build)
{
    const struct path *path = subject->id.path;
    const char *name = !subject->backend->source ? path->compiler
                       : path->probes_at_site
                           ? format_text("%s-%s", path->name, subject->backend->target)
                           : path->name;
    static GData *known;
    if (!g_datalist_get_data(&known, name)) {
        const bool is_there = is_ready(may_build ? "build" : "check", name, subject);
        g_datalist_set_data(&known, name,
                            (void *)(is_there ? format_text("%s/%s", all_builds(), name) : ""));
    }
    const char *folder = g_datalist_get_data(&known, name);
    return *folder ? folder : NULL;
}
