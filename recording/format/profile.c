/* Counts what a trace does, event by event. */
#include "recording/format/profile.h"

#include "recording/format/model.h"

struct profile_tally {
    struct trace_answer answer;
    uint32_t version; /* Of its selector, when `answer` was found. */
    uint32_t pair;
    uint64_t events;
};

static bool is_of_sort(const struct trace_step *step, enum profile_sort sort)
{
    return step->kind != TRACE_NIL && (step->kind == TRACE_RESPONDS) == (sort == PROFILE_QUERIES);
}

static void count_changes(const struct trace *trace, struct trace_profile *profile)
{
    struct trace_model *model = trace_model_new(trace);
    g_autofree uint32_t *defined_at = g_new0(uint32_t, trace->class_count);
    for (uint32_t index = 0; index < trace->change_count; index++) {
        const struct trace_change *change = &trace->changes[index];
        profile->last_change = change->position;
        if (change->selector == TRACE_NONE) {
            profile->late_classes += change->position > 0;
            defined_at[trace_class_of(change->side)] = change->position;
        }
        profile->flushes += change->selector == TRACE_FLUSH;
        profile->frees += change->selector == TRACE_FREE;
        profile->rekeys += change->selector == TRACE_REKEY;
        if (!trace_sets_method(change))
            continue;
        uint32_t *body = trace_model_method(model, change);
        profile->methods += *body == TRACE_NONE;
        profile->late_methods += change->position > 0;
        profile->late_edits += change->position > defined_at[trace_class_of(change->side)];
        *body = change->body;
    }
    trace_model_free(model);
}

/* Returns how many pairs there are, counting nil's. */
static uint32_t number_pairs(const struct trace *trace, struct profile_tally *tallies)
{
    g_autoptr(GHashTable) numbers = g_hash_table_new(NULL, NULL);
    for (uint32_t index = 0; index < trace->step_count; index++) {
        void *key = trace_pair(trace->steps[index].side, trace->steps[index].selector);
        if (!g_hash_table_contains(numbers, key))
            g_hash_table_insert(numbers, key, GUINT_TO_POINTER(g_hash_table_size(numbers)));
        tallies[index].pair = GPOINTER_TO_UINT(g_hash_table_lookup(numbers, key));
    }
    return g_hash_table_size(numbers);
}

static void count_answer(struct trace_profile *profile, const struct trace_step *step,
                         struct trace_answer answer)
{
    profile->class_events += step->kind != TRACE_RESPONDS && trace_is_meta(step->side);
    if (answer.body == TRACE_NONE)
        profile->unanswered[step->kind]++;
    else if (step->kind != TRACE_RESPONDS)
        profile->events_by_depth[answer.depth]++;
}

static void count_events(const struct trace *trace, struct profile_tally *tallies,
                         struct trace_profile *profile)
{
    struct trace_model *model = trace_model_new(trace);
    uint32_t *versions = g_new0(uint32_t, trace->selector_count);
    uint32_t change = 0;
    for (uint32_t position = 0; position < trace->event_count; position++) {
        for (const uint32_t next = trace_model_advance(model, change, position); change < next;
             change++)
            if (trace_sets_method(&trace->changes[change]))
                versions[trace->changes[change].selector]++;
        const struct trace_step *step = &trace->steps[trace->events[position]];
        struct profile_tally *tally = &tallies[trace->events[position]];
        if (!tally->events++ || tally->version != versions[step->selector])
            tally->answer = trace_model_find(model, step->side, step->selector);
        tally->version = versions[step->selector];
        profile->events_by_kind[step->kind]++;
        if (step->kind != TRACE_NIL)
            count_answer(profile, step, tally->answer);
    }
    g_free(versions);
    trace_model_free(model);
}

static GArray *count_windows(const struct trace *trace, const struct profile_tally *tallies,
                             enum profile_sort sort, uint32_t pair_count)
{
    GArray *windows = g_array_new(FALSE, TRUE, sizeof(struct profile_window));
    const uint32_t length = MIN(PROFILE_WINDOW, trace->event_count);
    g_array_set_size(windows, trace->event_count / length);
    /* The window in which each was last used, counted from 1. */
    g_autofree uint32_t *pairs = g_new0(uint32_t, pair_count);
    g_autofree uint32_t *sites = g_new0(uint32_t, trace->site_count);
    for (uint32_t number = 1; number <= windows->len; number++) {
        struct profile_window *window = &g_array_index(windows, struct profile_window, number - 1);
        for (uint32_t position = (number - 1) * length; position < number * length; position++) {
            const uint32_t index = trace->events[position];
            if (!is_of_sort(&trace->steps[index], sort))
                continue;
            uint32_t *pair = &pairs[tallies[index].pair], *site = &sites[trace->steps[index].site];
            window->pairs += *pair != number;
            window->sites += *site != number;
            *pair = *site = number;
        }
    }
    return windows;
}

static gint most_frequent_first(const void *first, const void *second)
{
    const struct profile_entry *one = first, *other = second;
    return (one->events < other->events) - (one->events > other->events);
}

/* Sums the steps by site or by pair. */
static GArray *rank(const struct trace *trace, const struct profile_tally *tallies,
                    enum profile_sort sort, bool by_site, uint32_t count)
{
    GArray *entries = g_array_new(FALSE, TRUE, sizeof(struct profile_entry));
    g_array_set_size(entries, count);
    uint64_t *most = g_new0(uint64_t, count);
    for (uint32_t index = 0; index < trace->step_count; index++) {
        const struct trace_step *step = &trace->steps[index];
        if (!is_of_sort(step, sort))
            continue;
        const uint32_t group = by_site ? step->site : tallies[index].pair;
        struct profile_entry *entry = &g_array_index(entries, struct profile_entry, group);
        if (tallies[index].events > most[group]) {
            most[group] = tallies[index].events;
            *entry = (struct profile_entry){step->site, step->side, step->selector, entry->keys,
                                            entry->events};
        }
        entry->keys++;
        entry->events += tallies[index].events;
    }
    g_free(most);
    g_array_sort(entries, most_frequent_first);
    while (count && !g_array_index(entries, struct profile_entry, count - 1).events)
        count--;
    return g_array_set_size(entries, count);
}

static void count_used(const struct trace *trace, struct trace_profile *profile)
{
    g_autoptr(GHashTable) classes = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) selectors = g_hash_table_new(NULL, NULL);
    for (uint32_t index = 0; index < trace->step_count; index++) {
        const struct trace_step *step = &trace->steps[index];
        g_hash_table_add(selectors, &trace->selector_names[step->selector]);
        if (step->kind != TRACE_NIL)
            g_hash_table_add(classes, &trace->class_names[trace_class_of(step->side)]);
    }
    profile->classes_used = g_hash_table_size(classes);
    profile->selectors_used = g_hash_table_size(selectors);
}

void trace_profile_take(const struct trace *trace, struct trace_profile *profile)
{
    *profile = (struct trace_profile){0};
    struct profile_tally *tallies = g_new0(struct profile_tally, trace->step_count);
    const uint32_t pair_count = number_pairs(trace, tallies);
    count_changes(trace, profile);
    count_used(trace, profile);
    count_events(trace, tallies, profile);
    const uint64_t *kinds = profile->events_by_kind;
    for (enum profile_sort sort = 0; sort < PROFILE_SORTS; sort++)
        profile->parts[sort] = (struct profile_part){
            .lookups = sort == PROFILE_SENDS ? kinds[TRACE_SEND] + kinds[TRACE_SUPER]
                                             : kinds[TRACE_RESPONDS],
            .sites = rank(trace, tallies, sort, true, trace->site_count),
            .pairs = rank(trace, tallies, sort, false, pair_count),
            .windows = count_windows(trace, tallies, sort, pair_count),
        };
    g_free(tallies);
}

void trace_profile_clear(struct trace_profile *profile)
{
    for (enum profile_sort sort = 0; sort < PROFILE_SORTS; sort++) {
        g_array_unref(profile->parts[sort].sites);
        g_array_unref(profile->parts[sort].pairs);
        g_array_unref(profile->parts[sort].windows);
    }
}
