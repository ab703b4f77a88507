/* Follows who has which key, and refuses what would let a cache mistake one for another. */
#include "recording/import/log.h"

#include <inttypes.h>

/* A spreadsheet keeps 15 digits of a number, and writes zeros for the rest. */
#define LEAST_OF_16_DIGITS UINT64_C(1000000000000000)
enum { ZEROS_BEYOND_CHANCE = 7 };

static void hold(GHashTable *holders, uint64_t key, char *name)
{
    g_hash_table_insert(holders, g_memdup2(&key, sizeof key), name);
}

static bool check_given(bool is_expected, struct call_key key, const char *column, GError **error)
{
    return key.is_given == is_expected ||
           TRACE_REFUSE(error,
                        "this lookup has %s %s, but the first has %s; give one on every "
                        "lookup or on none",
                        is_expected ? "no" : "a", column, is_expected ? "one" : "none");
}

static bool take_class_key(struct call_log *log, struct logged_class *cls, uint64_t key,
                           GError **error)
{
    if (cls->key.is_given && cls->key.value == key)
        return true;
    void *holder = NULL;
    const bool is_reused =
        g_hash_table_lookup_extended(log->class_key_holders, &key, NULL, &holder);
    if (holder)
        return TRACE_REFUSE(error,
                            "%s has the class_key %" PRIu64 ", which %s still has; log a "
                            "free before a key is used again",
                            cls->name, key, (const char *)holder);
    keys_release(log, cls);
    hold(log->class_key_holders, key, cls->name);
    if (cls->key.is_given || is_reused)
        log_mark(log, (struct mark){MARK_KEY, log->position, cls, key});
    else
        cls->first_key = (struct call_key){true, key};
    cls->key = (struct call_key){true, key};
    return true;
}

static bool take_selector_key(const struct call_log *log, const struct call *call,
                              struct logged_selector *selector, GError **error)
{
    const uint64_t key = call->selector_key.value;
    if (selector->key.is_given)
        return selector->key.value == key ||
               TRACE_REFUSE(error,
                            "the selector %s has the key %" PRIu64 " here, but %" PRIu64
                            " earlier; give each selector a name of its own",
                            call->selector, key, selector->key.value);
    const char *holder = g_hash_table_lookup(log->selector_key_holders, &key);
    if (holder)
        return TRACE_REFUSE(error,
                            "the selectors %s and %s both have the key %" PRIu64
                            ", so a cache could not tell them apart",
                            holder, call->selector, key);
    hold(log->selector_key_holders, key, g_strdup(call->selector));
    selector->key = call->selector_key;
    return true;
}

bool keys_take(struct call_log *log, const struct call *call, struct logged_class *cls,
               struct logged_selector *selector, GError **error)
{
    if (call->event > CALL_MISSING) {
        if (call->class_key.is_given)
            cls->mentioned_key = call->class_key;
        if (selector && call->selector_key.is_given)
            selector->mentioned_key = call->selector_key;
        return true;
    }
    if (!log->position) {
        log->has_class_keys = call->class_key.is_given;
        log->has_selector_keys = call->selector_key.is_given;
    }
    return check_given(log->has_class_keys, call->class_key, "class_key", error) &&
           check_given(log->has_selector_keys, call->selector_key, "selector_key", error) &&
           (!log->has_class_keys || take_class_key(log, cls, call->class_key.value, error)) &&
           (!log->has_selector_keys || take_selector_key(log, call, selector, error));
}

void keys_release(struct call_log *log, const struct logged_class *cls)
{
    if (cls->key.is_given)
        hold(log->class_key_holders, cls->key.value, NULL);
}

static bool check_rounding(GHashTable *holders, const char *column, GError **error)
{
    uint32_t zeros = 0;
    GHashTableIter keys;
    g_hash_table_iter_init(&keys, holders);
    for (void *key = NULL; g_hash_table_iter_next(&keys, &key, NULL);)
        for (uint64_t rest = *(const uint64_t *)key; rest >= LEAST_OF_16_DIGITS;
             rest /= 10, zeros++)
            if (rest % 10)
                return true;
    return zeros < ZEROS_BEYOND_CHANCE ||
           TRACE_REFUSE(error,
                        "every long %s has been rounded to 15 digits, as a spreadsheet "
                        "does; import the log as the VM wrote it",
                        column);
}

bool keys_check_rounding(const struct call_log *log, GError **error)
{
    return check_rounding(log->class_key_holders, "class_key", error) &&
           check_rounding(log->selector_key_holders, "selector_key", error);
}

uint64_t keys_stand_in(struct call_log *log, GHashTable *holders, struct call_key mentioned)
{
    uint64_t key = mentioned.is_given ? mentioned.value : ++log->spare_key;
    while (g_hash_table_contains(holders, &key))
        key = ++log->spare_key;
    hold(holders, key, NULL);
    return key;
}
