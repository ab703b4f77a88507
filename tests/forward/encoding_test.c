/* Type encodings, against the compiler's layouts and against GCC's runtime. */
#include "runtime/selector/type_parser.h"
#include "tests/forward/support.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct nested {
    char first;
    union {
        char small;
        double large;
    } either;
    short grid[3][2];
    long double last;
};

struct flags {
    char first;
    int three : 3;
    unsigned int nine : 9;
    long long forty : 40;
    char last;
};

#define LIKE(encoding, type)                                                                       \
    {                                                                                              \
        encoding, sizeof(type), _Alignof(type)                                                     \
    }

static void sizes_are_the_compilers(UNUSED void **state)
{
    static const struct {
        const char *encoding;
        size_t size;
        size_t alignment;
    } cases[] = {
        LIKE("B", bool),
        LIKE("S", unsigned short),
        LIKE("l", long),
        LIKE("D", long double),
        LIKE("t", __int128),
        LIKE("Ai", _Atomic int),
        LIKE("r*", const char *),
        LIKE("@\"Person\"", id),
        LIKE("@?", id),
        LIKE("^?", IMP),
        LIKE("^{opaque}", void *),
        LIKE("^[99999999999999999999d]", void *),
        LIKE("^{function<void (int)>=i}", void *),
        LIKE("jf", _Complex float),
        LIKE("[3[5s]]", short[3][5]),
        LIKE("{nested=c(?=cd)[3[2s]]D}", struct nested),
        LIKE("{flags=cb8i3b11I9b20q40c}", struct flags),
        LIKE("{?=\"owner\"@\"count\"i}", id[2]),
        {"![16,16i]", 16, 16},
    };
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        assert_int_equal(objc_sizeof_type(cases[index].encoding), cases[index].size);
        assert_int_equal(objc_alignof_type(cases[index].encoding), cases[index].alignment);
        assert_string_equal(objc_skip_typespec(cases[index].encoding), "");
    }
    assert_int_equal(objc_promoted_size("[9c]"), 16);
    assert_int_equal(objc_aligned_size("[9c]"), 9);
}

static void a_layout_visits_each_member(UNUSED void **state)
{
    const size_t offsets[] = {0, offsetof(struct nested, either), offsetof(struct nested, grid),
                              offsetof(struct nested, last)};
    struct objc_struct_layout layout;
    objc_layout_structure("{nested=\"first\"c\"either\"(?=cd)\"grid\"[3[2s]]\"last\"D}", &layout);
    for (size_t index = 0; index < COUNT_OF(offsets); index++) {
        unsigned int offset;
        const char *type;
        assert_true(objc_layout_structure_next_member(&layout));
        objc_layout_structure_get_info(&layout, &offset, NULL, &type);
        assert_int_equal(offset, offsets[index]);
        assert_int_equal(*type, "c([D"[index]);
    }
    assert_false(objc_layout_structure_next_member(&layout));
    unsigned int size;
    objc_layout_finish_structure(&layout, &size, NULL);
    assert_int_equal(size, sizeof(struct nested));
}

static void assert_copy(char *copy, const char *expected)
{
    assert_string_equal(copy, expected);
    free(copy);
}

static void a_method_has_argspecs(UNUSED void **state)
{
    Class cls = new_class(Nil);
    DEFINE(cls, "take:", "Vv24@0:+8rn^i-16", abort);
    Method method = class_getInstanceMethod(cls, sel_registerName("take:"));
    assert_int_equal(method_getNumberOfArguments(method), 3);
    assert_copy(method_copyReturnType(method), "Vv24");
    assert_copy(method_copyArgumentType(method, 1), ":+8");
    assert_null(method_copyArgumentType(method, 3));
    assert_null(method_copyArgumentType(method, UINT32_MAX));
    assert_null(method_copyReturnType(NULL));
    assert_int_equal(method_getNumberOfArguments(NULL), 0);

    char buffer[] = "########";
    method_getArgumentType(method, 2, buffer, 3);
    assert_string_equal(buffer, "rn^#####");
    method_getReturnType(method, buffer, 6);
    assert_memory_equal(buffer, "Vv24\0\0##", sizeof buffer);
    assert_int_equal(objc_get_type_qualifiers("VoR@"), _F_ONEWAY | _F_OUT | _F_BYREF);
}

static void ask_size(const void *encoding)
{
    objc_sizeof_type(encoding);
}

static void bad_encodings_say_why(UNUSED void **state)
{
    assert_aborts(ask_size, "{pair=ii", "\"{pair=ii\": a struct or union is not closed");
    assert_aborts(ask_size, "[i]", "an array has no length");
    assert_aborts(ask_size, "{old=b3b5}", "a bit-field lacks");
    assert_aborts(ask_size, "x", "no type's code");
    assert_aborts(ask_size, "{opaque}", "has no size");
    assert_aborts(ask_size, "[65536[65536[65536[65536c]]]]", "has no size");
}

static void nesting_stops_at_its_limit(UNUSED void **state)
{
    static char pointers[1000000];
    memset(pointers, '^', sizeof pointers - 2);
    pointers[sizeof pointers - 2] = 'i';
    const char *const last = &pointers[sizeof pointers - 2];
    struct encoded_type type;
    assert_null(type_parse(last - 128, &type));
    assert_non_null(type_parse(last - 129, &type));
    assert_aborts(ask_size, pointers, "nested more than 128 deep");
}

static unsigned int seed = 1;

static int below(int limit)
{
    return rand_r(&seed) % limit;
}

static void write_random_type(FILE *out, int depth)
{
    static const char *const leaves[] = {"c",         "C",
                                         "s",         "S",
                                         "i",         "I",
                                         "l",         "L",
                                         "q",         "Q",
                                         "f",         "d",
                                         "D",         "B",
                                         "*",         "#",
                                         ":",         "@",
                                         "^v",        "^?",
                                         "jf",        "jd",
                                         "@\"Name\"", "^{opaque}",
                                         "![8,8s]",   "{bits=cb8i3b32I30c}",
                                         "{empty=}"};
    const int kind = depth == 0 ? 0 : below(depth > 3 ? 2 : 8);
    if (kind <= 1 && depth <= 3) {
        const int members = 1 + below(5);
        fputs(kind ? "(u=" : "{s=", out);
        for (int member = 0; member < members; member++)
            write_random_type(out, depth + 1);
        fputc(kind ? ')' : '}', out);
    } else if (kind == 2) {
        fprintf(out, "[%d", below(5));
        write_random_type(out, depth + 1);
        fputc(']', out);
    } else {
        fputs(leaves[below(COUNT_OF(leaves))], out);
    }
}

static char *random_struct(void)
{
    char *text = NULL;
    size_t length;
    FILE *const out = open_memstream(&text, &length);
    write_random_type(out, 0);
    fclose(out);
    return text;
}

/* GCC's library leaks a little as it loads. */
const char *leak_suppressions(void) __asm__("__lsan_default_suppressions");
const char *leak_suppressions(void)
{
    return "leak:objc_malloc";
}

#define GCC(function) ((__typeof__(function) *)dlsym(gcc, #function))

static void compare_layouts(void *gcc, const char *encoding)
{
    struct objc_struct_layout ours;
    struct objc_struct_layout theirs;
    objc_layout_structure(encoding, &ours);
    GCC(objc_layout_structure)(encoding, &theirs);
    while (GCC(objc_layout_structure_next_member)(&theirs)) {
        unsigned int numbers[2][2];
        const char *types[2];
        assert_true(objc_layout_structure_next_member(&ours));
        objc_layout_structure_get_info(&ours, &numbers[0][0], &numbers[0][1], &types[0]);
        GCC(objc_layout_structure_get_info)(&theirs, &numbers[1][0], &numbers[1][1], &types[1]);
        if (memcmp(numbers[0], numbers[1], sizeof numbers[0]) != 0 || types[0] != types[1])
            fail_msg("in %s, the member %s differs", encoding, types[1]);
    }
    assert_false(objc_layout_structure_next_member(&ours));
}

static void random_structs_get_gccs_answers(UNUSED void **state)
{
    void *const gcc = dlopen("libobjc.so.4", RTLD_NOW);
    if (!gcc)
        skip();
    assert_null(dlsym(gcc, "sendlab_root_class"));
    for (int round = 0; round < 3000; round++) {
        char *const encoding = random_struct();
        if (objc_sizeof_type(encoding) != GCC(objc_sizeof_type)(encoding) ||
            objc_alignof_type(encoding) != GCC(objc_alignof_type)(encoding) ||
            objc_skip_typespec(encoding) != GCC(objc_skip_typespec)(encoding))
            fail_msg("%s differs", encoding);
        compare_layouts(gcc, encoding);
        free(encoding);
    }
}

static void damaged_encodings_are_read_within_bounds(UNUSED void **state)
{
    static const char damage[] = "{}()[]!,\"=<>^jbAv?r09";
    for (int round = 0; round < 20000; round++) {
        char *const encoding = random_struct();
        const int length = (int)strlen(encoding);
        encoding[below(length)] = damage[below(sizeof damage)];
        struct encoded_type type;
        if (!type_parse(encoding, &type))
            assert_in_range(type.end - encoding, 1, strlen(encoding));

        char *method;
        const char *problem;
        assert_true(asprintf(&method, "%s@:", encoding) > 0);
        id signature = sendlab_signature_with_types(method, &problem);
        assert_true((signature == nil) == (problem != NULL));
        free(method);
        free(encoding);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sizes_are_the_compilers),
        cmocka_unit_test(a_layout_visits_each_member),
        cmocka_unit_test(a_method_has_argspecs),
        cmocka_unit_test(bad_encodings_say_why),
        cmocka_unit_test(nesting_stops_at_its_limit),
        cmocka_unit_test(random_structs_get_gccs_answers),
        cmocka_unit_test(damaged_encodings_are_read_within_bounds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
