/* Follows who has which key, and refuses what would let a cache mistake one for another. */
#include "recording/import/log.h"

#include <inttypes.h>

/* A spreadsheet keeps 15 digits of a number, and writes zeros for the rest. */
#define LEAST_OF_16_DIGITS UINT64_C(1000000000000000)
enum { ZEROS_BEYOND_CHANCE = 7 };

static void hold(GHashTable *holders, uint64_t key, const char *name)
{
    g_hash_table_insert(holders, g_memdup2(&key, sizeof key), (void *)name);
}

static void check_given(const struct call_log *log, bool is_expected, struct call_key key,
                        const char *column)
{
    if (key.is_given != is_expected)
        trace_builder_fail(log->builder,
                           "this lookup has %s %s, but the first has %s; give one on every "
                           "lookup or on none",
                           is_expected ? "no" : "a", column, is_expected ? "one" : "none");
}

static void take_class_key(struct call_log *log, struct logged_class *cls, uint64_t key)
{
    if (cls->key.is_given && cls->key.value == key)
        return;
    void *holder = NULL;
    const bool is_reused =
        g_hash_table_lookup_extended(log->class_key_holders, &key, NULL, &holder);
    if (holder)
        trace_builder_fail(log->builder,
                           "%s has the class_key %" PRIu64 ", which %s still has; log a "
                           "free before a key is used again",
                           cls->name, key, (const char *)holder);
    keys_release(log, cls);
    hold(log->class_key_holders, key, cls->name);
    if (cls->key.is_given || is_reused)
        log_mark(log, (struct mark){log->position, TRACE_REKEY, cls, key});
    else
        cls->first_key = (struct call_key){true, key};
    cls->key = (struct call_key){true, key};
}

static void take_selector_key(const struct call_log *log, const struct call *call,
                              struct logged_selector *selector)
{
    const uint64_t key = call->selector_key.value;
    if (selector->key.is_given && selector->key.value == key)
        return;
    const char *holder = g_hash_table_lookup(log->selector_key_holders, &key);
    if (selector->key.is_given)
        trace_builder_fail(log->builder,
                           "the selector %s has the key %" PRIu64 " here, but %" PRIu64
                           " earlier; give each selector a name of its own",
                           call->selector, key, selector->key.value);
    else if (holder)
        trace_builder_fail(log->builder,
                           "the selectors %s and %s both have the key %" PRIu64
                           ", so a cache could not tell them apart",
                           holder, call->selector, key);
    hold(log->selector_key_holders, key, g_strdup(call->selector));
    selector->key = call->selector_key;
}

void keys_take(struct call_log *log, const struct call *call, struct logged_class *cls,
               struct logged_selector *selector)
{
    if (call->event > CALL_MISSING) {
        if (call->class_key.is_given)
            cls->mentioned_key = call->class_key;
        if (selector && call->selector_key.is_given)
            selector->mentioned_key = call->selector_key;
        return;
    }
    if (!log->position) {
        log->has_class_keys = call->class_key.is_given;
        log->has_selector_keys = call->selector_key.is_given;
    }
    check_given(log, log->has_class_keys, call->class_key, "class_key");
    check_given(log, log->has_selector_keys, call->selector_key, "selector_key");
    if (log->has_class_keys)
        take_class_key(log, cls, call->class_key.value);
    if (log->has_selector_keys)
        take_selector_key(log, call, selector);
}

void keys_release(struct call_log *log, const struct logged_class *cls)
{
    if (cls->key.is_given)
        hold(log->class_key_holders, cls->key.value, NULL);
}

static bool are_rounded(GHashTable *holders)
{
    uint32_t zeros = 0;
    GHashTableIter keys;
    g_hash_table_iter_init(&keys, holders);
    for (void *key = NULL; g_hash_table_iter_next(&keys, &key, NULL);)
        for (uint64_t rest = *(const uint64_t *)key; rest >= LEAST_OF_16_DIGITS;
             rest /= 10, zeros++)
            if (rest % 10)
                return false;
    return zeros >= ZEROS_BEYOND_CHANCE;
}

void keys_check_rounding(const struct call_log *log)
{
    const bool of_classes = are_rounded(log->class_key_holders);
    if (of_classes || are_rounded(log->selector_key_holders))
        trace_builder_fail(log->builder,
                           "every long %s has been rounded to 15 digits, as a spreadsheet "
                           "does; import the log as the VM wrote it",
                           of_classes ? "class_key" : "selector_key");
}

uint64_t keys_stand_in(struct call_log *log, GHashTable *holders, struct call_key mentioned)
{
    uint64_t key = mentioned.is_given ? mentioned.value : ++log->spare_key;
    while (g_hash_table_contains(holders, &key))
        key = ++log->spare_key;
    hold(holders, key, NULL);
    return key;
}
