/* The binary reader, on the zoo with one thing wrong at a time. */
#include "recording/format/payload.h"
#include "tests/trace/support.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

static struct trace *zoo;
static GBytes *zoo_file;

static int load_zoo(void **state G_GNUC_UNUSED)
{
    g_autoptr(GMappedFile) file = g_mapped_file_new("tests/trace/format-1/zoo.trace", FALSE, NULL);
    zoo_file = g_mapped_file_get_bytes(file);
    zoo = parsed(zoo_file, NULL);
    return zoo ? 0 : -1;
}

static void assert_refused(GBytes *taken_file, const char *cause)
{
    g_autoptr(GBytes) file = taken_file;
    g_autoptr(GError) error = NULL;
    assert_null(parsed(file, &error));
    if (!strstr(error->message, cause))
        fail_msg("\"%s\" lacks \"%s\"", error->message, cause);
}

static const char *payload(void)
{
    return g_bytes_get_data(zoo->payload, NULL);
}

/* The zoo under a sound checksum, with other bytes at `place`, which points into its payload. */
static GBytes *with_bytes(const void *place, const void *bytes, size_t count)
{
    const size_t size = g_bytes_get_size(zoo->payload);
    g_autofree char *copy = g_memdup2(payload(), size);
    memcpy(copy + ((const char *)place - payload()), bytes, count);
    return framed(copy, size, true);
}

static GBytes *with_word(const uint32_t *place, uint32_t value)
{
    return with_bytes(place, &value, sizeof value);
}

static void the_payload_is_laid_out_as_documented(void **state G_GNUC_UNUSED)
{
    static const uint32_t counts[] = {1, 5, 8, 8, 11, 14, 20};
    static const uint32_t superclasses[] = {TRACE_NONE, 0, 1, 1, 3};
    static const uint32_t first_step[] = {0, 0, 7, 2}; /* send, main:1, Dog's metaclass, new */
    assert_memory_equal(payload(), "SLTRACE", 8);
    assert_memory_equal(payload() + 8, counts, sizeof counts);
    assert_memory_equal(payload() + 40, superclasses, sizeof superclasses);
    assert_memory_equal(payload() + 60, first_step, sizeof first_step);
    assert_string_equal(payload() + 60 + (size_t)(11 * 16 + 14 * 16 + 20 * 4),
                        "A small zoo, with every kind of line");
}

static void every_truncation_is_called_one(void **state G_GNUC_UNUSED)
{
    for (size_t size = 1; size < g_bytes_get_size(zoo_file); size++)
        assert_refused(g_bytes_new_from_bytes(zoo_file, 0, size), "truncated");
}

/* A few bits of a zstd frame mean nothing. */
static void no_flipped_bit_changes_the_trace(void **state G_GNUC_UNUSED)
{
    size_t size = 0;
    const void *bytes = g_bytes_get_data(zoo_file, &size);
    for (size_t bit = 0; bit < size * 8; bit++) {
        g_autofree uint8_t *copy = g_memdup2(bytes, size);
        copy[bit / 8] ^= 1 << bit % 8;
        struct trace *trace = trace_parse(copy, size, NULL);
        assert_true(!trace || g_bytes_equal(trace->payload, zoo->payload));
        trace_free(trace);
    }
}

static void the_frame_must_be_alone_and_checked(void **state G_GNUC_UNUSED)
{
    const size_t size = g_bytes_get_size(zoo->payload);
    GByteArray *longer = g_bytes_unref_to_array(framed(payload(), size, true));
    g_byte_array_append(longer, (const uint8_t *)"abc", 3);
    assert_refused(g_byte_array_free_to_bytes(longer), "3 bytes follow");
    assert_refused(framed(payload(), size, false), "no checksum");
    assert_refused(framed(payload(), size - 1, true), "disagree on its size");
    assert_refused(framed("a letter", 8, true), "holds something else");
}

static void a_header_is_refused_before_its_memory_is_taken(void **state G_GNUC_UNUSED)
{
    const struct trace_header *header = (const void *)payload();
    assert_refused(with_word(&header->version, 3), "version 3, but this sendlab reads 1 to 2");
    assert_refused(with_word(&header->class_count, 100001), "limit of 100000 classes");
    assert_refused(with_word(&header->selector_count, 1000001), "limit of 1000000 selectors");
    assert_refused(with_word(&header->site_count, 1000001), "limit of 1000000 sites");
    assert_refused(with_word(&header->step_count, 4000001), "limit of 4000000 distinct sends");
    assert_refused(with_word(&header->change_count, 4000001), "limit of 4000000 changes");
    assert_refused(with_word(&header->event_count, 500000001), "limit of 500000000 sends");
    assert_refused(with_word(&header->event_count, 500000000), "disagree on its size");
    assert_refused(with_word(&header->name_bytes, UINT32_MAX), "bytes of names");
    assert_refused(with_word(&header->site_count, 9), "names are missing");
}

static void every_index_is_checked(void **state G_GNUC_UNUSED)
{
    assert_refused(with_word(&zoo->superclasses[1], 1), "class 1 comes before its superclass");
    assert_refused(with_word(&zoo->steps[0].kind, 4), "step 0 is out of range");
    assert_refused(with_word(&zoo->steps[0].site, 8), "step 0 is out of range");
    assert_refused(with_word(&zoo->steps[0].side, 10), "step 0 is out of range");
    assert_refused(with_word(&zoo->steps[0].selector, 8), "step 0 is out of range");
    assert_refused(with_word(&zoo->steps[0].side, 8), "event 0 comes before its class");
    assert_refused(with_word(&zoo->events[19], 11), "event 19 is out of range");
    assert_refused(with_word(&zoo->changes[1].side, 2), "change 1 is out of range");
    assert_refused(with_word(&zoo->changes[1].selector, 8), "change 1 is out of range");
    assert_refused(with_word(&zoo->changes[1].body, 14), "change 1 is out of range");
    assert_refused(with_word(&zoo->changes[13].position, 8), "change 13 is out of order");
    assert_refused(with_word(&zoo->changes[13].position, 21), "change 13 is out of order");
}

static void every_name_is_checked(void **state G_GNUC_UNUSED)
{
    const char *cat = zoo->class_names[2];
    assert_refused(with_bytes(cat, "Dog", 3), "Dog is given twice");
    assert_refused(with_bytes(cat, "C t", 3), "holds a space");
    assert_refused(with_bytes(cat, "C\033t", 3), "control character");
    assert_refused(with_bytes(cat, "C\377t", 3), "not UTF-8");
    assert_refused(with_bytes(payload() + g_bytes_get_size(zoo->payload) - 1, "x", 1), "no end");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_payload_is_laid_out_as_documented),
        cmocka_unit_test(every_truncation_is_called_one),
        cmocka_unit_test(no_flipped_bit_changes_the_trace),
        cmocka_unit_test(the_frame_must_be_alone_and_checked),
        cmocka_unit_test(a_header_is_refused_before_its_memory_is_taken),
        cmocka_unit_test(every_index_is_checked),
        cmocka_unit_test(every_name_is_checked),
    };
    return cmocka_run_group_tests(tests, load_zoo, NULL);
}
