/* Reads the settings, folds repeats and prints the lines. */
#include "runtime/class/lookup_log.h"

#include "runtime/base/fatal.h"
#include "runtime/base/kernel.h"
#include "runtime/selector/selector.h"

#include <errno.h>
#include <inttypes.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { LINE_BYTES = 1024, PAST_LINES = 1 << 16, LONGEST_SEARCH = 16 };

bool lookup_log_enabled;
struct watched_name *watched_names;

/* An era begins with each line that was never printed before, and a line is printed once in an era.
 * So a loop falls silent, in whatever order it takes its steps. Threads that race here may print a
 * line once too often. */
static struct past_line {
    uint64_t hash, era;
} * past_lines;
static uint64_t era, repeats;

/* In one write, to keep threads' lines whole; and not by stdio, whose lock a send must not wait
 * for. A name's control characters are escaped, and a line that is too long ends in dots. */
static void print_line(const char *text)
{
    char line[LINE_BYTES] = "sendlab: ";
    size_t length = strlen(line);
    for (; *text && length < sizeof line - sizeof "\\x00...\n"; text++) {
        const uint8_t byte = (uint8_t)*text;
        length += (size_t)snprintf(line + length, sizeof line - length,
                                   byte < ' ' || byte == 0x7f ? "\\x%02x" : "%c", byte);
    }
    length += (size_t)snprintf(line + length, sizeof line - length, "%s\n", *text ? "..." : "");
    while (KERNEL(write, STDERR_FILENO, line, length) == -EINTR)
        continue;
}

static void print_repeats(void)
{
    const uint64_t count = __atomic_exchange_n(&repeats, 0, __ATOMIC_RELAXED);
    char text[64];
    snprintf(text, sizeof text, "(%" PRIu64 " more like the above)", count);
    if (count)
        print_line(text);
}

static bool is_repeat(const char *text)
{
    const uint64_t hash = name_key(text);
    struct past_line *past = NULL;
    for (uint32_t step = 0; step < LONGEST_SEARCH; step++) {
        past = &past_lines[((hash >> 32) + step) % PAST_LINES];
        const uint64_t held = SENDLAB_LOAD(past->hash);
        if (!held || held == hash)
            break;
    }
    const bool is_new = __atomic_exchange_n(&past->hash, hash, __ATOMIC_RELAXED) != hash;
    const uint64_t now = __atomic_add_fetch(&era, is_new, __ATOMIC_RELAXED);
    return __atomic_exchange_n(&past->era, now, __ATOMIC_RELAXED) == now;
}

struct watched_name *watched_name_of(Class cls)
{
    for (struct watched_name *watched = watched_names; cls && watched->name; watched++)
        if (strcmp(watched->name, cls->name) == 0)
            return watched;
    return NULL;
}

void lookup_log_step(Class cls, uintptr_t key, const char *format, ...)
{
    if (watched_names && !watched_name_of(cls))
        return;
    char text[LINE_BYTES];
    const size_t length =
        (size_t)snprintf(text, sizeof text, "%c[%s%s%s]: ", class_isMetaClass(cls) ? '+' : '-',
                         cls->name, key ? " " : "", key ? selector_name(key) : "");
    va_list arguments;
    va_start(arguments, format);
    if (length < sizeof text)
        vsnprintf(text + length, sizeof text - length, format, arguments);
    va_end(arguments);
    if (watched_names && is_repeat(text)) {
        __atomic_fetch_add(&repeats, 1, __ATOMIC_RELAXED);
        return;
    }
    print_repeats();
    print_line(text);
}

static void start_watching(const char *names)
{
    static char *copy;
    char *rest = copy = checked_strdup(names);
    past_lines = checked_calloc(PAST_LINES, sizeof *past_lines);
    struct watched_name *next = watched_names = checked_calloc(strlen(copy) + 2, sizeof *next);
    while (rest)
        next++->name = strsep(&rest, ",");
    pthread_atfork(print_repeats, NULL, NULL); /* Or the child would report them too. */
}

__attribute__((constructor(101))) static void read_environment(void)
{
    const char *const names = BUILD_IS_COUNTED ? getenv("SENDLAB_WATCH") : NULL;
    if (names && *names)
        start_watching(names);
    const char *const setting = getenv("SENDLAB_TRACE");
    lookup_log_enabled = watched_names || (setting && *setting && strcmp(setting, "0") != 0);
}

__attribute__((destructor(101))) static void finish_watching(void)
{
    IF_WATCHING(print_repeats());
    for (const struct watched_name *watched = watched_names; watched && watched->name; watched++) {
        char text[LINE_BYTES];
        snprintf(text, sizeof text, "no class was ever named '%s'", watched->name);
        if (!SENDLAB_LOAD(watched->was_seen))
            print_line(text);
    }
}
