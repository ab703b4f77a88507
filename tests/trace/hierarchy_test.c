/* Random programs with many parents, late mixins, removed methods and freed classes log their
 * lookups. Whatever they do, the trace must answer each lookup as the program did. */
#include "recording/format/model.h"
#include "recording/import/calls.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

enum { CLASSES = 12, SELECTORS = 5, MOST_ROWS = 300, SEEDS = 300 };

static const char *const class_names[CLASSES] = {"A", "B", "C", "D", "E", "F",
                                                 "G", "H", "I", "J", "K", "L"};
static const char *const selector_names[SELECTORS] = {"v", "w", "x", "y", "z"};

struct program {
    GRand *random;
    bool has_keys, only_sends;
    /* A class searches itself, and then the earlier classes that it includes, the latest first. */
    bool includes[CLASSES][CLASSES], defines[CLASSES][SELECTORS];
    uint64_t keys[CLASSES], last_key;
    struct call_log *log;
    struct call lookups[MOST_ROWS];
    uint32_t lookup_count;
};

static int below(const struct program *program, int limit)
{
    return g_rand_int_range(program->random, 0, limit);
}

static void log_row(struct program *program, struct call row, int cls, int selector)
{
    row.site = "s";
    row.cls = class_names[cls];
    row.selector = selector < 0 ? "" : selector_names[selector];
    row.owner = row.owner ? row.owner : "";
    row.superclass = "";
    for (int above = 0; above < cls; above++)
        row.superclass = program->includes[cls][above] ? class_names[above] : row.superclass;
    row.class_key = (struct call_key){program->has_keys, program->keys[cls]};
    row.selector_key = (struct call_key){program->has_keys && selector >= 0, (uint64_t)selector};
    if (program->only_sends && row.event != CALL_SEND)
        return;
    struct call_receipt receipt;
    assert_true(call_log_add(program->log, &row, &receipt, NULL));
    if (row.event <= CALL_MISSING)
        program->lookups[program->lookup_count++] = row;
}

static void look_up(struct program *program, int cls, int selector)
{
    int owner = cls;
    while (owner >= 0 && !(program->includes[cls][owner] && program->defines[owner][selector]))
        owner--;
    log_row(program,
            owner < 0 ? (struct call){.event = CALL_MISSING}
                      : (struct call){.event = CALL_SEND, .owner = class_names[owner]},
            cls, selector);
}

static void act(struct program *program)
{
    const int cls = below(program, CLASSES), selector = below(program, SELECTORS);
    switch (below(program, 20)) {
    case 0:
        program->defines[cls][selector] = !program->defines[cls][selector];
        log_row(program, (struct call){.event = CALL_CHANGE}, cls, selector);
        break;
    case 1:
        program->includes[cls][below(program, cls + 1)] = true;
        log_row(program, (struct call){.event = CALL_CHANGE}, cls, -1);
        program->keys[cls] = ++program->last_key;
        break;
    case 2:
        log_row(program, (struct call){.event = CALL_FREE}, cls, -1);
        break;
    default:
        look_up(program, cls, selector);
    }
}

static void run(struct program *program)
{
    for (int cls = 0; cls < CLASSES; cls++) {
        program->keys[cls] = program->last_key++;
        for (int above = 0; above <= cls; above++)
            program->includes[cls][above] = above == cls || !below(program, 3);
        for (int selector = 0; selector < SELECTORS; selector++)
            program->defines[cls][selector] = !below(program, 4);
    }
    for (int row = 0; row < MOST_ROWS; row++)
        act(program);
}

static uint32_t class_above(const struct trace *trace, uint32_t cls, uint32_t levels)
{
    while (levels--)
        cls = trace->superclasses[cls];
    return cls;
}

static void check_lookups(const struct program *program, const struct trace *trace)
{
    struct trace_model *model = trace_model_new(trace);
    g_autofree uint64_t *keys = g_memdup2(trace->class_keys, trace->class_key_count * sizeof *keys);
    for (uint32_t position = 0, change = 0; position < trace->event_count; position++) {
        for (const uint32_t next = trace_model_advance(model, change, position); change < next;
             change++)
            if (trace->changes[change].selector == TRACE_REKEY)
                keys[trace_class_of(trace->changes[change].side)] =
                    keys[trace->changes[change].body];
        const struct call *row = &program->lookups[position];
        const struct trace_step *step = &trace->steps[trace->events[position]];
        const uint32_t cls = trace_class_of(step->side);
        const struct trace_answer answer = trace_model_find(model, step->side, step->selector);
        assert_string_equal(trace->selector_names[step->selector], row->selector);
        assert_int_equal(answer.body == TRACE_NONE, row->event == CALL_MISSING);
        if (program->has_keys) {
            assert_int_equal(step->kind, TRACE_SEND);
            assert_int_equal(*trace->class_names[cls], *row->cls);
            assert_int_equal(keys[cls], row->class_key.value);
            assert_int_equal(trace->selector_keys[step->selector], row->selector_key.value);
        } else if (program->only_sends) {
            assert_string_equal(trace->class_names[class_above(trace, cls, answer.depth)],
                                row->owner);
        }
    }
    trace_model_free(model);
}

static void try_programs(bool has_keys, bool only_sends)
{
    for (uint32_t seed = 1; seed <= SEEDS; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        struct program program = {random, has_keys, only_sends, .log = call_log_new()};
        run(&program);
        uint32_t unplaced = 0;
        g_autoptr(GError) error = NULL;
        struct trace *trace = call_log_finish(program.log, "", &unplaced, &error);
        if (!trace || !trace_check_identities(trace, &error)) {
            fail_msg("seed %u: %s", seed, error->message);
            return;
        }
        assert_true(!only_sends || !unplaced);
        assert_int_equal(trace->event_count, program.lookup_count);
        check_lookups(&program, trace);
        trace_free(trace);
    }
}

static void every_send_of_a_plain_log_reaches_its_owner(void **state G_GNUC_UNUSED)
{
    try_programs(false, true);
}

static void lookups_fail_just_when_they_did(void **state G_GNUC_UNUSED)
{
    try_programs(false, false);
}

static void each_lookup_has_its_own_class_and_keys(void **state G_GNUC_UNUSED)
{
    try_programs(true, false);
}

static void more_mixins_than_a_chain_can_hold_are_accepted(void **state G_GNUC_UNUSED)
{
    struct call_log *log = call_log_new();
    for (int mixin = 0; mixin < TRACE_MAX_DEPTH + 44; mixin++) {
        g_autofree char *name = g_strdup_printf("M%d", mixin);
        const struct call row = {CALL_SEND, "s", "A", name, name, .superclass = ""};
        struct call_receipt receipt;
        assert_true(call_log_add(log, &row, &receipt, NULL));
    }
    uint32_t unplaced = 0;
    struct trace *trace = call_log_finish(log, "", &unplaced, NULL);
    assert_non_null(trace);
    assert_int_equal(unplaced, 45);
    trace_free(trace);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_send_of_a_plain_log_reaches_its_owner),
        cmocka_unit_test(lookups_fail_just_when_they_did),
        cmocka_unit_test(each_lookup_has_its_own_class_and_keys),
        cmocka_unit_test(more_mixins_than_a_chain_can_hold_are_accepted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
