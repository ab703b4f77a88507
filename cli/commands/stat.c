/* `sendlab stat`: describes a trace as a workload. */
#include "cli/base/command.h"
#include "cli/build/trace_argument.h"
#include "trace/profile.h"

#include <inttypes.h>
#include <stdio.h>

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

static const struct profile_entry *entry_at(const GArray *entries, uint32_t index)
{
    return &g_array_index(entries, struct profile_entry, index);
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
    print_share("sends before the last change", profile->last_change, all);
}

static void print_polymorphism(const GArray *sites, uint64_t lookups)
{
    static const struct {
        const char *label;
        uint32_t most;
    } bands[] = {{"1", 1}, {"2-4", 4}, {"5-8", 8}, {"more", UINT32_MAX}};
    printf("\nLookups by the (class, selector) pairs that their site sees\n");
    for (size_t band = 0; band < G_N_ELEMENTS(bands); band++) {
        uint64_t events = 0;
        uint32_t count = 0;
        for (uint32_t index = 0; index < sites->len; index++) {
            const struct profile_entry *site = entry_at(sites, index);
            if (site->keys <= bands[band].most && (!band || site->keys > bands[band - 1].most)) {
                events += site->events;
                count++;
            }
        }
        g_autofree char *label = g_strdup_printf("%-4s (%u sites)", bands[band].label, count);
        print_share(label, events, lookups);
    }
}

static uint32_t entries_covering(const GArray *entries, uint64_t lookups, uint32_t share)
{
    uint32_t count = 0;
    for (uint64_t covered = 0; covered * 100 < lookups * share; count++)
        covered += entry_at(entries, count)->events;
    return count;
}

static void print_working_set(const struct trace_profile *profile, uint64_t lookups)
{
    static const uint32_t shares[] = {50, 90, 99, 100};
    printf("\n%-32s %11s %7s\n", "Working set", "pairs", "sites");
    for (size_t index = 0; index < G_N_ELEMENTS(shares); index++) {
        g_autofree char *label = g_strdup_printf("%u%% of lookups", shares[index]);
        printf("  %-30s %11u %7u\n", label,
               entries_covering(profile->pairs, lookups, shares[index]),
               entries_covering(profile->sites, lookups, shares[index]));
    }
    const GArray *windows = profile->window_pairs;
    g_autofree char *median = g_strdup_printf("in %d sends, median", PROFILE_WINDOW);
    g_autofree char *most = g_strdup_printf("in %d sends, most", PROFILE_WINDOW);
    print_count(median, g_array_index(windows, uint32_t, windows->len / 2));
    print_count(most, g_array_index(windows, uint32_t, windows->len - 1));
}

static void print_depths(const struct trace_profile *profile)
{
    uint64_t found = 0;
    for (size_t depth = 0; depth < G_N_ELEMENTS(profile->events_by_depth); depth++)
        found += profile->events_by_depth[depth];
    printf("\nMethods found, by superclasses climbed\n");
    for (size_t depth = 0; depth < G_N_ELEMENTS(profile->events_by_depth); depth++) {
        g_autofree char *label = g_strdup_printf("%zu", depth);
        if (profile->events_by_depth[depth])
            print_share(label, profile->events_by_depth[depth], found);
    }
}

static void print_hottest(const struct trace *trace, const GArray *entries, bool sites,
                          uint64_t lookups, uint32_t rows)
{
    printf("\nHottest %s\n  %11s %7s %6s\n",
           sites ? "sites, each with its commonest pair" : "pairs", "lookups", "share",
           sites ? "pairs" : "sites");
    for (uint32_t index = 0; index < MIN(rows, entries->len); index++) {
        const struct profile_entry *entry = entry_at(entries, index);
        printf("  %11" PRIu64 " %6.1f%% %6u  %s%s%c[%s %s]\n", entry->events,
               percent(entry->events, lookups), entry->keys,
               sites ? trace->site_names[entry->site] : "", sites ? "  " : "",
               trace_is_meta(entry->side) ? '+' : '-',
               trace->class_names[trace_class_of(entry->side)],
               trace->selector_names[entry->selector]);
    }
}

static int describe(int argc, char **argv)
{
    static const struct option options[] = {{"top", required_argument, NULL, 't'}, {0}};
    uint32_t rows = 10;
    while (next_option(argc, argv, options) != -1)
        rows = (uint32_t)parse_integer("--top", optarg, 1, TRACE_MAX_STEPS);
    if (argc - optind != 1)
        fail_usage("give one trace");
    struct trace *trace = trace_from_argument(argv[optind]);
    struct trace_profile profile;
    trace_profile_take(trace, &profile);
    const uint64_t lookups = trace->event_count - profile.events_by_kind[TRACE_NIL];

    if (*trace->origin)
        printf("%s\n\n", trace->origin);
    print_totals(trace, &profile);
    print_polymorphism(profile.sites, lookups);
    print_working_set(&profile, lookups);
    print_depths(&profile);
    print_hottest(trace, profile.sites, true, lookups, rows);
    print_hottest(trace, profile.pairs, false, lookups, rows);
    trace_profile_clear(&profile);
    trace_free(trace);
    return STATUS_FINE;
}

SENDLAB_COMMAND(.name = "stat", .summary = "Describe a trace: polymorphism, working set, hot spots",
                .usage = "[--top N] TRACE\n\n"
                         "TRACE is a file in either form, or the name of a shipped trace.\n\n"
                         "  --top N   how many of the hottest sites and pairs to list (10)\n",
                .run = describe);
