/* `sendlab exec`: becomes a program that was linked with GCC's runtime, on one of our libraries. */
#include "cli/base/options.h"
#include "cli/build/choice.h"
#include "cli/build/linkage.h"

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
        fail(STATUS_BAD_INPUT, "%s", dlerror());
    if (describe()->inline_only)
        notice("%s caches at call sites, and a compiled site has no cell: this run uses only what "
               "lies behind the cells",
               backend->name);
}

static int exec(void)
{
    const char *backend_name = NULL;
    char **operands = read_flags(
        FLAGS({"backend=BACKEND", "a name, a .c file or gcc; 'NAME[P=V]' sets a parameter",
               .text = &backend_name}),
        NULL);
    if (!backend_name)
        fail_usage("say which back end to run on, with --backend");
    if (!*operands)
        fail_usage("say which program to run");

    const struct backend *backend = backend_find(backend_name);
    if (!backend->source && !g_str_equal(backend->name, "gcc"))
        fail(STATUS_BAD_INPUT, "%s cannot stand in for libobjc.so.4; choose a back end, or gcc",
             backend->name);
    g_autofree char *program = linkage_find_program(operands[0]);
    g_autofree char *library = backend->source ? backend_build_library(backend) : NULL;
    char *search_path = linkage_environment(program, library);
    if (library) {
        mention_unused_cells(backend, library);
        putenv(search_path);
    }
    execv(program, operands);
    fail(STATUS_BAD_INPUT, "%s: %s", program, g_strerror(errno));
}

SENDLAB_COMMAND(
        .name = "exec", .summary = "Run an unmodified Objective-C program on a back end",
        .run = exec, .takes_program = true, .operands = "--backend BACKEND -- PROGRAM ARG...",
        .details =
            "Runs a program that was linked with GCC's libobjc.so.4, with the back end's library\n"
            "in its place, and ends with the program's status. If the program would not really\n"
            "use that library, it is not run and the status is 2.");
