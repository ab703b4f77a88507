/* Version 2 of the format: keys, flushes and frees, in both forms. */
#include "recording/format/payload.h"
#include "tests/trace/support.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

#define START "sendlab-trace 2\nclass A\n"
#define TAIL "nil s -x\nend\n"

static struct trace *vm;

static int load_vm(void **state G_GNUC_UNUSED)
{
    vm = trace_load("tests/trace/format-2/vm.trace", NULL);
    return vm ? 0 : -1;
}

static void assert_refused(GBytes *taken_file, const char *cause)
{
    g_autoptr(GBytes) file = taken_file;
    g_autoptr(GError) error = NULL;
    struct trace *trace = parsed(file, &error);
    assert_false(trace && trace_check_identities(trace, &error));
    if (!strstr(error->message, cause))
        fail_msg("\"%s\" lacks \"%s\"", error->message, cause);
    trace_free(trace);
}

static GBytes *text(const char *lines)
{
    return g_bytes_new_static(lines, strlen(lines));
}

static GBytes *with_word(const void *place, uint32_t value)
{
    size_t size = 0;
    const char *payload = g_bytes_get_data(vm->payload, &size);
    g_autofree char *copy = g_memdup2(payload, size);
    memcpy(copy + ((const char *)place - payload), &value, sizeof value);
    return framed(copy, size, true);
}

static void the_payload_is_laid_out_as_documented(void **state G_GNUC_UNUSED)
{
    static const uint32_t counts[] = {4, 2};
    static const uint64_t keys[] = {4096, 0, 7, 7, 0, UINT64_MAX};
    static const uint32_t flush_and_rekey[] = {2, 2, 0xfffffffe, 0xffffffff, 2, 2, 0xfffffffc, 3};
    static const uint32_t freeing[] = {4, 2, 0xfffffffd, 0xffffffff};
    const char *payload = g_bytes_get_data(vm->payload, NULL);
    assert_memory_equal(payload + 40, counts, sizeof counts);
    assert_memory_equal(payload + 48, keys, sizeof keys);
    assert_memory_equal(&vm->changes[3], flush_and_rekey, sizeof flush_and_rekey);
    assert_memory_equal(&vm->changes[7], freeing, sizeof freeing);
}

static void both_forms_and_a_filter_keep_everything(void **state G_GNUC_UNUSED)
{
    struct trace *from_text = trace_load("tests/trace/format-2/vm.txt", NULL);
    struct trace *filtered = trace_filter(vm, TRACE_ALL_BUT_QUERIES, NULL);
    assert_true(g_bytes_equal(from_text->payload, vm->payload));
    assert_true(g_bytes_equal(filtered->payload, vm->payload));
    assert_true(survives_text(vm));
    assert_true(trace_check_identities(vm, NULL));
    trace_free(from_text);
    trace_free(filtered);
}

static void damage_is_refused(void **state G_GNUC_UNUSED)
{
    const char *payload = g_bytes_get_data(vm->payload, NULL);
    assert_refused(with_word(payload + 40, 2), "keys do not match");
    assert_refused(with_word(payload + 44, 1), "keys do not match");
    assert_refused(with_word(&vm->changes[4].body, 2), "change 4 is out of range");
    assert_refused(with_word(&vm->changes[4].body, 4), "change 4 is out of range");
    assert_refused(with_word(&vm->changes[7].side, 3), "change 7 is out of range");
}

static void mistakes_are_named(void **state G_GNUC_UNUSED)
{
    assert_refused(text("sendlab-trace 1\nclass A\nfree A\n"), "line 3: this line needs");
    assert_refused(text(START "key A 1.4E+14\n"), "line 3: a key is a number");
    assert_refused(text(START "key A 18446744073709551616\n"), "line 3: a key is a number");
    assert_refused(text(START "flush A x\n"), "line 3: end the line with -");
    assert_refused(text(START "class B\nkey B 1\n"), "line 4: class A has no key");
    assert_refused(text(START "selector y 1\n" TAIL), "selector x has no key");
    assert_refused(text(START "selector x 1\nselector x 2\n"), "line 4: the selector already");
    assert_refused(text(START "selector x 1\nselector y 0x1\n" TAIL), "x and y both have");
    assert_refused(text(START "key A 0\nclass B\nkey B 0\n" TAIL), "A and B both have the key 0");
    assert_refused(text(START "free A\nsend s A -x\nend\n"), "A is used after it is freed");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_payload_is_laid_out_as_documented),
        cmocka_unit_test(both_forms_and_a_filter_keep_everything),
        cmocka_unit_test(damage_is_refused),
        cmocka_unit_test(mistakes_are_named),
    };
    return cmocka_run_group_tests(tests, load_vm, NULL);
}
