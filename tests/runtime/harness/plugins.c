/* A copy is a new file, so that the dynamic linker loads it afresh, most likely where the last one
 * that it unloaded was. */
#include "tests/runtime/harness/plugins.h"

#include "tests/runtime/harness/suite.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static void rename_class(char *image, size_t size, const char *mark, const char *name)
{
    char *const place = memmem(image, size, mark, strlen(mark));
    assert_true(place && strlen(name) <= strlen(mark));
    memcpy(place, name, strlen(name) + 1);
}

void *open_plugin(Class host, const char *name, const struct plugin **plugin)
{
    char path[4096];
    snprintf(path, sizeof path, "%s-plugin.so", program_invocation_name);
    const int original = open(path, O_RDONLY);
    const size_t size = (size_t)lseek(original, 0, SEEK_END);
    char *const image = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE, original, 0);
    assert_true(image != MAP_FAILED);
    rename_class(image, size, HOST_NAME_MARK, class_getName(host));
    rename_class(image, size, OWN_NAME_MARK, name);

    snprintf(path, sizeof path, "%s-plugin-XXXXXX", program_invocation_name);
    const int copy = mkstemp(path);
    assert_int_equal(write(copy, image, size), size);
    close(copy);
    close(original);
    munmap(image, size);

    void *const handle = dlopen(path, RTLD_NOW);
    unlink(path);
    assert_non_null(handle);
    *plugin = dlsym(handle, "plugin");
    return handle;
}
