/* What to use, for each kind of reader: the smallest of those that tie for the lead, in whole
 * programs where those were measured, and otherwise in replay. */
#include "cli/report/content.h"
#include "cli/report/counters.h"
#include "cli/report/stake.h"

enum { MOST_NAMES = 4 };
enum audience { UNMODIFIED, REBUILT, INTERPRETER, AUDIENCES };

static const struct {
    const char *title, *means;
} audiences[AUDIENCES] = {
    {"unmodified programs", "the lookup path"},
    {"programs that can be rebuilt", "sendlab cc, on the send or inline path"},
    {"an interpreter", "a probe in C, inline"}};

struct adviser {
    struct report *report;
    enum audience audience;
    GString *reasons;
    const struct subject *unmodified; /* What was advised for that audience, or NULL. */
};

static bool can_use(enum audience audience, const struct subject *subject)
{
    const struct path *path = subject->id.path;
    if (audience == INTERPRETER)
        return path == INLINE_PATH && g_str_equal(subject->probe, "C");
    return audience == UNMODIFIED ? path == LOOKUP_PATH : path == SEND_PATH || path == INLINE_PATH;
}

const char *first_description(const struct report *report, const struct subject *subject)
{
    const char *summary =
        json_text(results_backend(report->view->results, subject->id.backend), "summary");
    if (!*summary || g_ptr_array_find(report->described, base_name(subject), NULL))
        return NULL;
    add_once(report->described, base_name(subject));
    return summary;
}

/* The first time, with what it is. So call it once in a statement, in the order of reading. */
static const char *named(struct adviser *adviser, const struct subject *subject)
{
    const char *name = subject->id.backend, *summary = first_description(adviser->report, subject);
    if (adviser->audience == REBUILT)
        name = format_text("%s %s", name, subject->id.path->name);
    return summary ? format_text("%s (%s)", name, summary) : name;
}

static const char *all_named(struct adviser *adviser, const GPtrArray *subjects,
                             const struct subject *omitted)
{
    g_autoptr(GString) names = g_string_new(NULL);
    unsigned left = subjects->len - 1, count = 0;
    FOR_EACH (const struct subject, subject, subjects)
        if (subject != omitted && count < MOST_NAMES) {
            const char *joint = --left ? ", " : " and ";
            g_string_append_printf(names, "%s%s", count++ ? joint : "", named(adviser, subject));
        }
    return left ? format_text("%s and %u more", names->str, left) : g_intern_string(names->str);
}

#define SAY(...) g_string_append_printf(adviser->reasons, __VA_ARGS__)

static void say_lead(struct adviser *adviser, const struct contest *contest,
                     const struct group *group, bool names_ties)
{
    const struct view_workload *first = contest->workloads->pdata[0];
    const struct subject *best = contest->ranking->pdata[0];
    SAY("\n%s %s, %s is the fastest", is_trace(first->facts) ? "In replay of" : "On", group->title,
        named(adviser, best));
    if (contest->leaders->len > 1)
        SAY("%s", names_ties ? format_text(", in a tie with %s",
                                           all_named(adviser, contest->leaders, best))
                             : " of those");
    const char *joint = ". It takes";
    bool has_peer = false;
    FOR_EACH (const struct subject, other, contest->ranking) {
        if (g_ptr_array_find(contest->leaders, other, NULL) ||
            (other != contest->next && (has_peer || !is_peer(other))))
            continue;
        SAY("%s %.0f%% less time than %s%s", joint, 100 * (1 - contest_ratio(contest, best, other)),
            named(adviser, other), contest_doubts(contest, other) ? MAY_BE_NOISE : "");
        has_peer |= is_peer(other);
        joint = ", and";
    }
    SAY("%s.", contest->has_intervals ? "" : ", but there are " TOO_FEW_SAMPLES);
    const char *why =
        contest->next && contest->has_intervals && !contest_doubts(contest, contest->next)
            ? why_it_leads(group, best, contest->next,
                           1 - contest_ratio(contest, best, contest->next))
            : "";
    SAY("%s%s", *why ? "\n" : "", why);
}

/* The fastest in replay of those that ran the programs, or NULL. */
static const struct subject *best_measured(const struct contest *replay, const struct stake *stake)
{
    FOR_EACH (const struct subject, subject, replay->ranking)
        if (stake->programs_source && g_ptr_array_find(stake->programs.ranking, subject, NULL))
            return subject;
    return NULL;
}

static double percent_at_stake(const struct contest *replay, const struct stake *stake,
                               const struct subject *faster, const struct subject *slower)
{
    const struct view_workload *first = replay->workloads->pdata[0];
    return 100 * stake->floor_share *
           (contest_mean(replay, slower, first->ratio) -
            contest_mean(replay, faster, first->ratio));
}

static void say_stake(struct adviser *adviser, const struct contest *replay,
                      const struct stake *stake)
{
    const bool has_estimate = replay->next && stake->share_source;
    if (has_estimate)
        SAY("\nIf the lead over %s held from start to end, it would be about %.1f%% of a whole "
            "program's time, by the sends and CPU times in %s.",
            named(adviser, replay->next),
            percent_at_stake(replay, stake, replay->ranking->pdata[0], replay->next),
            stake->share_source);
    const struct subject *best = best_measured(replay, stake);
    if (!best) {
        if (!has_estimate && !results_field(adviser->report->view->results, "vm"))
            SAY("\nHow much of a whole program's time is at stake is unknown%s.",
                adviser->audience == INTERPRETER
                    ? "; 'sendlab tune --for interpreter --vm-seconds' works it out"
                    : "");
        return;
    }
    const struct contest *programs = &stake->programs;
    const struct view_workload *first = programs->workloads->pdata[0];
    const unsigned count = programs->workloads->len;
    SAY("\nMeasured in %s, on %u whole program%s of about %s, %s takes", stake->programs_source,
        count, count == 1 ? "" : "s", contest_time(programs, best), named(adviser, best));
    const struct subject *rival = programs->ranking->pdata[programs->ranking->pdata[0] == best];
    SAY(" %.2f of the time of %s", contest_ratio(programs, best, rival), named(adviser, rival));
    if (best->id.backend != first->baseline && rival->id.backend != first->baseline)
        SAY(", and %.2f of that of %s", contest_mean(programs, best, first->ratio),
            first->baseline);
    SAY(".");
}

/* What the trouble of rebuilding buys. */
static void say_gain(struct adviser *adviser, const struct contest *contest,
                     const struct stake *stake, const struct subject *choice)
{
    const struct subject *plain = adviser->unmodified;
    const double ratio = plain ? contest_ratio(contest, choice, plain) : NAN;
    if (isnan(ratio))
        return;
    SAY("\nRebuilt for %s, %s %.2f of the time on %s unmodified", named(adviser, choice),
        ((const struct view_workload *)contest->workloads->pdata[0])->is_program ? "a program takes"
                                                                                 : "a send takes",
        ratio, plain->id.backend);
    /* Where the programs were not run on `plain`, the choice itself may have run them unmodified.
     */
    const struct subject itself = {.id = {choice->id.backend, LOOKUP_PATH}};
    const struct subject *const rivals[] = {plain, &itself};
    for (size_t index = 0; stake->programs_source && index < G_N_ELEMENTS(rivals); index++) {
        const double whole = contest_ratio(&stake->programs, choice, rivals[index]);
        if (isnan(whole))
            continue;
        SAY(". In %s, a whole program takes %.2f of its time on %s unmodified.",
            stake->programs_source, whole, rivals[index]->id.backend);
        return;
    }
    if (stake->share_source)
        SAY(", and a whole program an estimated %.2f",
            1 - percent_at_stake(contest, stake, choice, plain) / 100);
    SAY(".");
}

/* Whole programs overrule replay, if one of its leaders ran them. */
static GPtrArray *candidates_of(const struct contest *replay, const struct stake *stake)
{
    const struct contest *programs = &stake->programs;
    const bool overrules = programs->has_intervals &&
                           g_ptr_array_find(replay->leaders, best_measured(replay, stake), NULL);
    GPtrArray *candidates = g_ptr_array_new();
    FOR_EACH (const struct subject, subject, replay->ranking) {
        const bool ran = overrules && g_ptr_array_find(programs->ranking, subject, NULL);
        if (g_ptr_array_find(ran ? programs->leaders : replay->leaders, subject, NULL))
            add_once(candidates, subject);
    }
    return candidates;
}

static const char *where_tied(const GPtrArray *candidates, const struct stake *stake)
{
    FOR_EACH (const struct subject, subject, candidates)
        if (!g_ptr_array_find(stake->programs.ranking, subject, NULL))
            return ", in whole programs or else in replay,";
    return " in whole programs";
}

static void advise(struct adviser *adviser, const struct group *group,
                   const struct contest *contest)
{
    const struct view *view = adviser->report->view;
    const struct view_workload *first = group->members->pdata[0];
    const bool is_interpreter = adviser->audience == INTERPRETER;
    const struct stake stake = is_interpreter ? (struct stake){0} : stake_of(view, contest);
    g_autoptr(GPtrArray) candidates = candidates_of(contest, &stake);
    /* An interpreter has few copies of its probe, where replay has one at each site. */
    const struct subject *choice = contest_smallest(contest, candidates, !is_interpreter);
    const char *title = audiences[adviser->audience].title;
    const char *place = *first->machine ? format_text(" on %s", first->machine) : "";
    const char *headline = format_text(
        "For %s (%s)%s, %s %s.", title, audiences[adviser->audience].means, place,
        contest->ranking->len > 1 ? "use" : "this run has only", named(adviser, choice));

    const char *time = contest_time(contest, choice);
    SAY("It takes %s%s%s.",
        time ? format_text("%s%s, with ", time, first->is_program ? "" : " a send") : "",
        contest_size(contest, choice), is_interpreter ? " if each site has its own probe" : "");
    const bool is_overruled =
        candidates->len != contest->leaders->len ||
        memcmp(candidates->pdata, contest->leaders->pdata, candidates->len * sizeof(void *)) != 0;
    if (candidates->len > 1)
        SAY("\nIt ties%s with %s, %s smaller.", is_overruled ? where_tied(candidates, &stake) : "",
            all_named(adviser, candidates, choice),
            candidates->len > 2 ? "none of which is" : "which is no");
    if (contest->ranking->len > 1)
        say_lead(adviser, contest, group, is_overruled);
    if (contest->ranking->len > 1 && !first->is_program)
        say_stake(adviser, contest, &stake);
    if (adviser->audience == REBUILT)
        say_gain(adviser, contest, &stake, choice);
    else if (adviser->audience == UNMODIFIED)
        adviser->unmodified = choice;
    const char *brief = contest->ranking->len > 1
                            ? format_text("%s for %s%s", named(adviser, choice), title, place)
                            : NULL;
    const struct advice advice = {headline, brief, g_strsplit(adviser->reasons->str, "\n", -1)};
    g_array_append_val(adviser->report->advice, advice);
    g_string_truncate(adviser->reasons, 0);
}

/* A made-up workload is grounds for advice only if it is all that was asked for. */
static bool is_evidence(const struct adviser *adviser, const struct view_workload *workload)
{
    if (workload->is_program)
        return adviser->audience != INTERPRETER;
    return is_trace(workload->facts) || adviser->report->view->groups->len == 1;
}

static void advise_on_first_group(struct adviser *adviser, const char *machine)
{
    const struct view *view = adviser->report->view;
    FOR_EACH (const struct group, group, view->groups) {
        const struct view_workload *first = group->members->pdata[0];
        g_autoptr(GPtrArray) subjects = g_ptr_array_new();
        FOR_EACH (const struct subject, subject, first->subjects)
            if (can_use(adviser->audience, subject))
                add_once(subjects, subject);
        if (first->machine != machine || !is_evidence(adviser, first))
            continue;
        const struct contest contest = contest_of(group->members, subjects);
        if (contest.ranking->len) {
            advise(adviser, group, &contest);
            return;
        }
    }
}

void add_advice(struct report *report)
{
    const struct view *view = report->view;
    /* `tune` has named a winner of its own. */
    if (results_field(view->results, "tuning"))
        return;
    g_autoptr(GString) reasons = g_string_new(NULL);
    g_autoptr(GPtrArray) machines = g_ptr_array_new();
    FOR_EACH (const struct view_workload, workload, view->workloads)
        add_once(machines, workload->machine);
    FOR_EACH (const char, machine, machines) {
        struct adviser adviser = {.report = report, .reasons = reasons};
        for (; adviser.audience < AUDIENCES; adviser.audience++)
            advise_on_first_group(&adviser, machine);
    }
}
