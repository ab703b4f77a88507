/* The table of suites. */
#include "cli/model/workload.h"

#include "cli/base/format.h"

#define REBUILT_SUITE "rebuilt-programs"
/* It is left out of geomean-programs, so that old and new runs have the same mean. */
#define ONLY_REBUILT SHIPPED_PROGRAM "plmerge"

const struct suite suites[] = {
    {"traces", "trace", "", "recorded traces"},
    {"objc-traces", "trace", "objc", "further Objective-C traces"},
    {"ruby-traces", "trace", "ruby", "Ruby traces"},
    {"python-traces", "trace", "python", "Python traces"},
    {"programs", "program", "", "whole programs"},
    {REBUILT_SUITE, "program", "rebuilt", "rebuilt programs"},
    {"objc-programs", "program", "objc", "further whole programs"},
    {0},
};

/* In a merged folder a name ends in @MACHINE. */
static bool is_named(const char *workload, const char *name)
{
    return g_str_equal(workload, name) || g_str_has_prefix(workload, format_text("%s@", name));
}

bool can_be_rebuilt(const char *workload)
{
    return is_named(workload, SHIPPED_PROGRAM "plparse") ||
           is_named(workload, SHIPPED_PROGRAM "autogsdoc") || is_named(workload, ONLY_REBUILT);
}

bool suite_has(const struct suite *suite, struct workload_facts facts)
{
    return suite == suite_of(facts) ||
           (g_str_equal(suite->name, REBUILT_SUITE) && can_be_rebuilt(facts.name));
}

const struct suite *suite_of(struct workload_facts facts)
{
    const struct suite *found = NULL;
    for (const struct suite *suite = suites; suite->name; suite++)
        if (is_named(facts.name, suite_mean(suite)) ||
            (is_named(facts.name, ONLY_REBUILT) && g_str_equal(suite->name, REBUILT_SUITE)) ||
            (g_str_equal(facts.kind, suite->kind) &&
             (!*suite->language ||
              g_str_has_prefix(facts.name, format_text("%s-%s-", suite->kind, suite->language)))))
            found = suite;
    return found;
}

const char *suite_mean(const struct suite *suite)
{
    return format_text("geomean-%s", suite->name);
}

bool is_mean(const char *workload)
{
    for (const struct suite *suite = suites; suite->name; suite++)
        if (g_str_equal(workload, suite_mean(suite)))
            return true;
    return false;
}

bool is_our_own(const char *workload)
{
    return g_str_has_prefix(workload, "trace-ours-") ||
           is_named(workload, SHIPPED_PROGRAM "threads");
}
