/* The text reader: what it forgives, what it refuses, and the round trip through both forms. */
#include "tests/trace/support.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

#define HEAD "sendlab-trace 1\n"
#define START HEAD "class A\n"
#define TAIL "nil s -x\nend\n"

static struct trace *accepted(const char *text)
{
    g_autoptr(GError) error = NULL;
    struct trace *trace = trace_parse(text, strlen(text), &error);
    if (!trace)
        fail_msg("%s", error->message);
    return trace;
}

static void assert_refused(const char *text, const char *cause)
{
    g_autoptr(GError) error = NULL;
    assert_null(trace_parse(text, strlen(text), &error));
    if (!strstr(error->message, cause))
        fail_msg("\"%s\" lacks \"%s\"", error->message, cause);
}

static void assert_same_and_free(struct trace *one, struct trace *other)
{
    assert_non_null(other);
    assert_true(g_bytes_equal(one->payload, other->payload));
    trace_free(one);
    trace_free(other);
}

static void editors_may_save_it_their_own_way(void **state G_GNUC_UNUSED)
{
    static const char clean[] = HEAD "origin a b\nclass A\nsend s A -x\nend\n";
    static const char *const saved[] = {
        "sendlab-trace 1\r\norigin a b\r\nclass A\r\nsend s A -x\r\nend\r\n",
        "sendlab-trace 1\rorigin a b\rclass A\rsend s A -x\rend",
        "\357\273\277sendlab-trace 1\norigin a b\nclass A\nsend s A -x\nend\n",
        "\n# A title\nSendlab-Trace 1 \nORIGIN a b \n\nClass A\n  # A note\nSEND s A -x\nEnd\n\n",
        "sendlab-trace\t1\norigin\ta\tb\t\t\nclass\tA\t\t\n \tsend  s\tA\t-x\nend\t\t\t\n",
    };
    for (size_t index = 0; index < G_N_ELEMENTS(saved); index++)
        assert_same_and_free(accepted(clean), accepted(saved[index]));
}

static void mistakes_are_named_with_their_line(void **state G_GNUC_UNUSED)
{
    assert_refused("", "the file is empty");
    assert_refused("site,class,selector\n", "not a trace");
    assert_refused("sendlab-trace 3\n", "line 1: this sendlab reads only versions 1 to 2");
    assert_refused(START "sned s A -x\n", "line 3: unknown keyword \"sned\"");
    assert_refused(START "send s A\n", "line 3: expected \"send SITE CLASS -SELECTOR\"");
    assert_refused(START "send s A -x y\n", "line 3: expected");
    assert_refused(START "send s A x\n", "line 3: start the selector with -");
    assert_refused(START "nil s x\n", "line 3: start the selector with -");
    assert_refused(START "send s A -\n", "line 3: a name is empty");
    assert_refused(START "\r\nsend s B -x\n", "line 4: class B has not been defined");
    assert_refused(START "class B B\n", "line 3: class B has not been defined");
    assert_refused(START "class A\n", "line 3: class A is defined twice");
    assert_refused(START "class caf\351\n", "line 3: a name is not UTF-8");
    assert_refused(START "send s A -x\n", "truncated");
    assert_refused(START TAIL TAIL, "line 5: more follows");
    assert_refused(START "end\n", "no sends");
}

static void every_truncation_is_called_one(void **state G_GNUC_UNUSED)
{
    static const char whole[] = START "# größe\r\nmethod A -größe\nsend s A -größe\nend";
    for (size_t size = 1; size < strlen(whole); size++) {
        g_autofree char *part = g_strndup(whole, size);
        assert_refused(part, "truncated");
    }
}

static char *with_depth(int depth)
{
    GString *text = g_string_new(HEAD "class C1\n");
    for (int level = 2; level <= depth; level++)
        g_string_append_printf(text, "class C%d C%d\n", level, level - 1);
    return g_string_free(g_string_append(text, TAIL), FALSE);
}

static char *with_classes(int count)
{
    GString *text = g_string_new(HEAD);
    for (int cls = 0; cls < count; cls++)
        g_string_append_printf(text, "class C%d\n", cls);
    return g_string_free(g_string_append(text, TAIL), FALSE);
}

static char *with_name(int bytes)
{
    return g_strdup_printf(HEAD "class %0*d\n" TAIL, bytes, 0);
}

static char *with_line(int bytes)
{
    return g_strdup_printf(HEAD "%*s\n" TAIL, bytes, "#");
}

static void assert_limit(char *(*text_with)(int), int limit, const char *cause)
{
    g_autofree char *within = text_with(limit), *beyond = text_with(limit + 1);
    trace_free(accepted(within));
    assert_refused(beyond, cause);
}

static void limits_hold_exactly(void **state G_GNUC_UNUSED)
{
    assert_limit(with_depth, 256, "limit of 256 levels");
    assert_limit(with_classes, 100000, "line 100002: more than the limit of 100000 classes");
    assert_limit(with_name, 1024, "line 2: more than the limit of 1024 bytes in a name");
    assert_limit(with_line, 8192, "line 2: longer than the limit of 8192 bytes");
}

/* Selectors are such as other languages have, and may look like a sign, a keyword or a comment. */
static char *random_trace(GRand *random)
{
    static const char *const kinds[] = {"send", "super", "responds"};
    static const char *const selectors[] = {"+", "-", "#", "end", "at:put:", "größe", "\"%s\""};
    GString *text = g_string_new(HEAD "class C0\n");
    for (int line = 0, classes = 1; line < 200; line++) {
        const int cls = g_rand_int_range(random, 0, classes), few = g_rand_int_range(random, 0, 9);
        const char sign = g_rand_boolean(random) ? '+' : '-';
        const char *selector = selectors[g_rand_int(random) % G_N_ELEMENTS(selectors)];
        const int choice = g_rand_int_range(random, 0, 6);
        if (choice < 3)
            g_string_append_printf(text, "%s s%d C%d %c%s\n", kinds[choice], few, cls, sign,
                                   selector);
        else if (choice == 3)
            g_string_append_printf(text, "nil s%d -%s\n", few, selector);
        else if (choice == 4)
            g_string_append_printf(text, "method C%d %c%s %.0d\n", cls, sign, selector, few);
        else
            g_string_append_printf(text, "class C%d C%d\n", classes++, cls);
    }
    return g_string_free(g_string_append(text, TAIL), FALSE);
}

static void random_traces_survive_both_forms(void **state G_GNUC_UNUSED)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < 100; round++) {
        g_autofree char *text = random_trace(random);
        struct trace *trace = accepted(text);
        g_autoptr(GBytes) file = written(trace, round % 2 ? TRACE_TEXT : TRACE_BINARY);
        assert_same_and_free(trace, parsed(file, NULL));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(editors_may_save_it_their_own_way),
        cmocka_unit_test(mistakes_are_named_with_their_line),
        cmocka_unit_test(every_truncation_is_called_one),
        cmocka_unit_test(limits_hold_exactly),
        cmocka_unit_test(random_traces_survive_both_forms),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
