/* The suite that every back end must pass. Each test runs once for each path, in a process of its
 * own: it starts from an empty runtime, may assert on any thread, and need not clean up. */
#ifndef TESTS_RUNTIME_SUITE_H
#define TESTS_RUNTIME_SUITE_H

#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

enum path { PATH_LOOKUP, PATH_SEND, PATH_INLINE, PATH_COUNT };
extern enum path path_under_test;
extern const char *const path_names[PATH_COUNT];

/* How long the open-ended tests go on, for each path. */
struct effort {
    const char *name;
    uint32_t operations;
    uint32_t stress_milliseconds;
    uint32_t swizzles;
    uint32_t mixed_milliseconds;
};
extern struct effort effort;
extern uint64_t first_seed;

void register_test(const char *file, const char *name, void (*body)(void), enum path paths);
_Noreturn void skip_test(void);
/* Ends a test that has already explained its failure. */
_Noreturn void fail_test(void);
/* How a child process ended, given its wait status; NULL if it ended well. */
const char *describe_ending(int status);

#define TEST(name) TEST_ON_PATHS(name, PATH_COUNT)
/* For a test whose subject is not the path. */
#define TEST_ONCE(name) TEST_ON_PATHS(name, 1)

#define TEST_ON_PATHS(name, paths)                                                                 \
    static void name(void);                                                                        \
    __attribute__((constructor)) static void register_##name(void)                                 \
    {                                                                                              \
        register_test(__FILE__, #name, name, paths);                                               \
    }                                                                                              \
    static void name(void)

#endif
