/* Google Benchmark, on a machine whose CPUs' numbers have gaps. */
#include "bench/worker/shim.h"
#include "tests/bench/client.h"

#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

static bool asked;

/* The C++ library opens its files through this. */
FILE *fopen64(const char *path, const char *mode)
{
    if (!g_str_equal(path, "/proc/cpuinfo"))
        return fopen(path, mode);
    asked = true;
    FILE *file = tmpfile();
    fputs("processor\t: 0\ncpu MHz\t: 1000\n\nprocessor\t: 2\ncpu MHz\t: 1000\n", file);
    rewind(file);
    return file;
}

static void complain(struct shim_state *state, void *unused)
{
    (void)unused;
    while (shim_next_batch(state))
        fputs("ours", stderr);
}

static void only_our_own_complaints_are_heard(void **state)
{
    (void)state;
    const int errors = dup(STDERR_FILENO);
    const int heard = memfd_create("stderr", 0);
    dup2(heard, STDERR_FILENO);
    shim_time(complain, NULL, 1);
    dup2(errors, STDERR_FILENO);
    if (!asked)
        skip();
    char text[200] = "";
    assert_true(pread(heard, text, sizeof text - 1, 0) > 0);
    assert_string_equal(text, "ours");
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(only_our_own_complaints_are_heard)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
