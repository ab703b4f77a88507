/* A trace's profile on the terminal. */
#include "cli/report/trace_profile.h"

#include "cli/base/format.h"
#include "cli/base/lists.h"
#include "recording/import/sources.h"

#include <inttypes.h>

static double percent(uint64_t part, uint64_t whole)
{
    return whole ? 100.0 * (double)part / (double)whole : 0;
}

static void print_share(const char *label, uint64_t part, uint64_t whole)
{
    printf("  %-30s %11" PRIu64 " %6.1f%%\n", label, part, percent(part, whole));
}

static void print_count(const char *label, uint32_t count)
{
    printf("  %-30s %11u\n", label, count);
}

static void print_totals(const struct trace *trace, const struct trace_profile *profile)
{
    const uint64_t *kinds = profile->events_by_kind, all = trace->event_count;
    printf("Sends\n");
    print_share("all", all, all);
    print_share("plain", kinds[TRACE_SEND], all);
    print_share("to super", kinds[TRACE_SUPER], all);
    print_share("to nil", kinds[TRACE_NIL], all);
    print_share("responds-to queries", kinds[TRACE_RESPONDS], all);
    print_share("queries answered no", profile->unanswered[TRACE_RESPONDS], all);
    print_share("sends to a class", profile->class_events, all);
    print_share("sends with no method",
                profile->unanswered[TRACE_SEND] + profile->unanswered[TRACE_SUPER], all);
    printf("\nProgram\n");
    print_count("sites", trace->site_count);
    print_count("classes", trace->class_count);
    print_share("classes used", profile->classes_used, trace->class_count);
    print_count("selectors", trace->selector_count);
    print_share("selectors used", profile->selectors_used, trace->selector_count);
    print_count("methods", profile->methods);
    printf("\nChanges after the first send\n");
    print_count("classes defined", profile->late_classes);
    print_count("methods added or replaced", profile->late_methods);
    print_count("of those, in older classes", profile->late_edits);
    if (trace->version > 1) {
        print_count("classes flushed", profile->flushes);
        print_count("classes freed", profile->frees);
        print_count("classes given another key", profile->rekeys);
    }
    print_share("sends before the last change", profile->last_change, all);
    if (trace->class_keys || trace->selector_keys) {
        printf("\nRecorded keys\n");
        print_count("of classes", trace->class_key_count);
        print_count("of selectors", trace->selector_keys ? trace->selector_count : 0);
    }
}

static void print_polymorphism(const struct profile_part *part, const char *what)
{
    static const struct {
        const char *label;
        uint32_t least, most;
    } bands[] = {{"1", 0, 1}, {"2-4", 2, 4}, {"5-8", 5, 8}, {"more", 9, UINT32_MAX}};
    printf("\n%s by the (class, selector) pairs that their site sees\n", what);
    for (size_t band = 0; band < G_N_ELEMENTS(bands); band++) {
        uint64_t events = 0;
        uint32_t count = 0;
        FOR_EACH_ELEMENT (const struct profile_entry, site, part->sites)
            if (site->keys >= bands[band].least && site->keys <= bands[band].most) {
                events += site->events;
                count++;
            }
        print_share(format_text("%-4s (%u sites)", bands[band].label, count), events,
                    part->lookups);
    }
}

static uint32_t entries_covering(const GArray *entries, uint64_t lookups, uint32_t share)
{
    uint32_t count = 0;
    for (uint64_t covered = 0; covered * 100 < lookups * share; count++)
        covered += profile_entry_at(entries, count)->events;
    return count;
}

static gint fewest_pairs_first(const void *first, const void *second)
{
    const struct profile_window *one = first, *other = second;
    return (one->pairs > other->pairs) - (one->pairs < other->pairs);
}

static void print_working_set(const struct profile_part *part)
{
    static const uint32_t shares[] = {50, 90, 99, 100};
    printf("\n%-32s %11s %7s\n", "Working set", "pairs", "sites");
    for (size_t index = 0; index < G_N_ELEMENTS(shares); index++)
        printf("  %-30s %11u %7u\n", format_text("%u%% of lookups", shares[index]),
               entries_covering(part->pairs, part->lookups, shares[index]),
               entries_covering(part->sites, part->lookups, shares[index]));
    g_autoptr(GArray) windows = g_array_copy(part->windows);
    g_array_sort(windows, fewest_pairs_first);
    print_count(format_text("in %d sends, median", PROFILE_WINDOW),
                g_array_index(windows, struct profile_window, windows->len / 2).pairs);
    print_count(format_text("in %d sends, most", PROFILE_WINDOW),
                g_array_index(windows, struct profile_window, windows->len - 1).pairs);
}

static void print_depths(const struct trace_profile *profile)
{
    uint64_t found = 0;
    for (size_t depth = 0; depth < G_N_ELEMENTS(profile->events_by_depth); depth++)
        found += profile->events_by_depth[depth];
    printf("\nMethods found, by superclasses climbed\n");
    for (size_t depth = 0; depth < G_N_ELEMENTS(profile->events_by_depth); depth++)
        if (profile->events_by_depth[depth])
            print_share(format_text("%zu", depth), profile->events_by_depth[depth], found);
}

static void print_site(const char *name)
{
    g_auto(GStrv) parts = sources_split(name);
    if (*parts[SOURCE_LINE])
        printf("%s at %s:%s  ", parts[SOURCE_FUNCTION], parts[SOURCE_FILE], parts[SOURCE_LINE]);
    else
        printf("%s  ", parts[SOURCE_PLACE]);
}

static void print_hottest(const struct trace *trace, const struct profile_part *part, bool sites,
                          const char *what, uint32_t rows)
{
    const GArray *entries = sites ? part->sites : part->pairs;
    printf("\nHottest %s%s\n  %11s %7s %6s\n", what, sites ? ", each with its commonest pair" : "",
           "lookups", "share", sites ? "pairs" : "sites");
    for (uint32_t index = 0; index < MIN(rows, entries->len); index++) {
        const struct profile_entry *entry = profile_entry_at(entries, index);
        printf("  %11" PRIu64 " %6.1f%% %6u  ", entry->events,
               percent(entry->events, part->lookups), entry->keys);
        if (sites)
            print_site(trace->site_names[entry->site]);
        printf("%c[%s %s]\n", trace_is_meta(entry->side) ? '+' : '-',
               trace->class_names[trace_class_of(entry->side)],
               trace->selector_names[entry->selector]);
    }
}

void trace_profile_print(const struct trace *trace, const struct trace_profile *profile,
                         uint32_t rows)
{
    const struct profile_part *sends = &profile->parts[PROFILE_SENDS],
                              *queries = &profile->parts[PROFILE_QUERIES];

    if (*trace->origin)
        printf("%s\n\n", trace->origin);
    print_totals(trace, profile);
    print_polymorphism(sends, "Lookups");
    print_working_set(sends);
    print_depths(profile);
    print_hottest(trace, sends, true, "sites", rows);
    print_hottest(trace, sends, false, "pairs", rows);
    if (queries->lookups) {
        print_polymorphism(queries, "Queries");
        print_hottest(trace, queries, true, "sites of queries", rows);
    }
}
