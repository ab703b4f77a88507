/* `sendlab exec`: becomes a program on the runtime that is chosen for it. */
#include "cli/base/lists.h"
#include "cli/base/options.h"
#include "cli/build/choice.h"
#include "cli/build/linkage.h"
#include "cli/build/workspace.h"

#include <dlfcn.h>
#include <errno.h>
#include <sendlab/inspect.h>
#include <stdlib.h>
#include <unistd.h>

static void mention_unused_cells(const struct backend *backend, const char *library)
{
    void *handle = dlopen(library, RTLD_NOW | RTLD_LOCAL);
    __typeof__(sendlab_describe) *describe = handle ? dlsym(handle, "sendlab_describe") : NULL;
    if (!describe)
        fail("%s", dlerror());
    if (describe()->inline_only)
        notice("%s caches at call sites, and this program's have no cells, so it uses only what "
               "lies behind them; `sendlab cc --path inline` gives it cells",
               backend->name);
}

/* The names, each once, between commas. */
static const char *class_list(GPtrArray *options)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    FOR_EACH (const char, option, options) {
        if (strstr(format_text(",%s,", option), ",,"))
            fail_usage("--watch needs the names of classes, between commas");
        g_auto(GStrv) parts = g_strsplit(option, ",", -1);
        for (char **part = parts; *part; part++)
            add_once(names, g_intern_string(*part));
    }
    return interned(g_strjoinv(",", (char **)as_words(names)));
}

static int exec(void)
{
    const char *backend_name = NULL;
    g_autoptr(GPtrArray) watched = g_ptr_array_new();
    char **operands = read_flags(
        FLAGS({"backend=BACKEND", "a name, a .c file or NAME=PATH; 'NAME[P=V]' sets a parameter",
               .text = &backend_name},
              {"watch=CLASS,...", "tell each step of these classes' sends, on standard error",
               .texts = watched}),
        NULL);
    if (!backend_name)
        fail_usage("say which back end to run on, with --backend");
    if (!*operands)
        fail_usage("say which program to run");

    const char *classes = class_list(watched);
    const struct backend *backend = backend_find(backend_name);
    if (!backend->source && backend->role != ROLE_PEER)
        fail("%s cannot stand in for a runtime; choose a back end or a peer", backend->name);
    if (*classes && !backend->source)
        fail("%s is another runtime, which does not tell its steps; --watch needs a back end",
             backend->name);
    g_autofree char *program = linkage_find_program(operands[0]);
    const char *library =
        format_text("build/%slib/%s/libobjc.so.4", *classes ? "counted/" : "", backend->target);
    if (*classes)
        workspace_build(WORDS("FLAVOR=counted", library));
    const struct subject subject =
        *classes
            ? (struct subject){.root = workspace_root(), .backend = backend, .is_counted = true}
            : subject_for_programs(backend);
    const struct linkage linkage = linkage_of(program, &subject, 0);
    if (linkage.obstacle)
        fail("%s %s", program, linkage.obstacle);
    if (backend->source && !linkage.has_probes)
        mention_unused_cells(backend, workspace_path("%s", library));
    if (*classes)
        g_setenv("SENDLAB_WATCH", classes, TRUE);
    putenv((char *)linkage.setting);
    execv(program, operands);
    fail("%s: %s", program, g_strerror(errno));
}

SENDLAB_COMMAND(
        .name = "exec", .summary = "Run an unmodified Objective-C program on a back end",
        .run = exec, .takes_program = true, .operands = "--backend BACKEND -- PROGRAM ARG...",
        .details =
            "Runs a program with the library of a back end, a peer or your own runtime in place\n"
            "of the one that it was linked with, and ends with the program's status. If it would\n"
            "not really use that library, it is not run and the status is 2.\n"
            "docs/watching.md explains the output of --watch.");
