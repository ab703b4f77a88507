/* What to use, for each kind of reader: the smallest of those that tie for the lead, in whole
 * programs where those were measured, and otherwise in replay. */
#include "cli/report/content.h"
#include "cli/report/stake.h"

enum { MOST_NAMES = 4 };
enum audience { UNMODIFIED, REBUILT, INTERPRETER, AUDIENCES };

static const char *const audience_titles[AUDIENCES] = {
    "unmodified programs (the lookup path)",
    "programs that `sendlab cc` can rebuild (the send or inline path)",
    "an interpreter (a probe in C, inline)"};

struct adviser {
    struct report *report;
    GPtrArray *described; /* The back ends that have been named. */
    enum audience audience;
    GString *reasons;
};

static bool can_use(enum audience audience, const struct subject *subject)
{
    const struct path *path = subject->id.path;
    if (audience == INTERPRETER)
        return path == INLINE_PATH && g_str_equal(subject->probe, "C");
    return audience == UNMODIFIED ? path == LOOKUP_PATH : path == SEND_PATH || path == INLINE_PATH;
}

/* The first time, with what it is. So call it once in a statement, in the order of reading. */
static const char *named(struct adviser *adviser, const struct subject *subject)
{
    const char *name = subject->id.backend;
    const char *summary =
        json_text(results_backend(adviser->report->view->results, name), "summary");
    if (adviser->audience == REBUILT)
        name = format_text("%s %s", name, subject->id.path->name);
    if (!*summary || g_ptr_array_find(adviser->described, base_name(subject), NULL))
        return name;
    add_once(adviser->described, base_name(subject));
    return format_text("%s (%s)", name, summary);
}

static const char *all_named(struct adviser *adviser, const GPtrArray *subjects,
                             const struct subject *omitted)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    FOR_EACH (const struct subject, subject, subjects)
        if (subject != omitted)
            g_ptr_array_add(names, names->len < MOST_NAMES ? (void *)named(adviser, subject) : "");
    return format_names(names, MOST_NAMES);
}

#define SAY(...) g_string_append_printf(adviser->reasons, __VA_ARGS__)

static void say_lead(struct adviser *adviser, const struct contest *contest, const char *title)
{
    const struct view_workload *first = contest->workloads->pdata[0];
    const struct subject *best = contest->ranking->pdata[0];
    SAY(" %s %s, %s is the fastest", is_trace(first->facts) ? "In replay of" : "On", title,
        named(adviser, best));
    if (contest->leaders->len > 1)
        SAY(", in a tie with %s", all_named(adviser, contest->leaders, best));
    const char *joint = ". It takes";
    bool has_peer = false;
    FOR_EACH (const struct subject, other, contest->ranking) {
        if (g_ptr_array_find(contest->leaders, other, NULL) ||
            (other != contest->next && (has_peer || !is_peer(other))))
            continue;
        SAY("%s %.0f%% less time than %s", joint, 100 * (1 - contest_ratio(contest, best, other)),
            named(adviser, other));
        has_peer |= is_peer(other);
        joint = ", and";
    }
    SAY("%s.", contest->has_intervals ? "" : ", but there are " TOO_FEW_SAMPLES);
}

/* The fastest in replay of those that ran the programs, or NULL. */
static const struct subject *best_measured(const struct contest *replay, const struct stake *stake)
{
    FOR_EACH (const struct subject, subject, replay->ranking)
        if (g_ptr_array_find(stake->programs.ranking, subject, NULL))
            return subject;
    return NULL;
}

static void say_stake(struct adviser *adviser, const struct contest *replay,
                      const struct stake *stake)
{
    const struct view_workload *first = replay->workloads->pdata[0];
    const struct contest *programs = &stake->programs;
    const char *source = stake->is_from_study ? "the stored study" : "this run";
    if (replay->next && !isnan(stake->floor_share))
        SAY(" By the sends and CPU times in %s, its lead over %s would be about %.1f%% of a whole "
            "program's time.",
            source, named(adviser, replay->next),
            100 * stake->floor_share *
                (contest_mean(replay, replay->next, first->ratio) -
                 contest_mean(replay, replay->ranking->pdata[0], first->ratio)));
    const struct subject *best = best_measured(replay, stake);
    if (!best || programs->ranking->len < 2) {
        SAY(" Whole programs were not compared on these in %s.", source);
        return;
    }
    const unsigned count = programs->workloads->len;
    SAY(" Measured in %s, on %u whole program%s of about %s, %s takes", source, count,
        count == 1 ? "" : "s", contest_time(programs, best), named(adviser, best));
    const char *joint = "";
    FOR_EACH (const struct subject, other, programs->ranking)
        if (other != best && (!*joint || is_peer(other))) {
            SAY("%s %.2f of the time of %s", joint, contest_ratio(programs, best, other),
                named(adviser, other));
            joint = " and";
        }
    SAY(".");
}

/* Whole programs overrule replay, if one of its leaders ran them. */
static GPtrArray *candidates_of(const struct contest *replay, const struct stake *stake)
{
    const struct contest *programs = stake ? &stake->programs : NULL;
    const bool overrules = programs && programs->has_intervals &&
                           g_ptr_array_find(replay->leaders, best_measured(replay, stake), NULL);
    GPtrArray *candidates = g_ptr_array_new();
    FOR_EACH (const struct subject, subject, replay->ranking) {
        const bool ran = overrules && g_ptr_array_find(programs->ranking, subject, NULL);
        if (g_ptr_array_find(ran ? programs->leaders : replay->leaders, subject, NULL))
            add_once(candidates, subject);
    }
    return candidates;
}

static void advise(struct adviser *adviser, const struct group *group,
                   const struct contest *contest)
{
    const struct view *view = adviser->report->view;
    const struct view_workload *first = group->members->pdata[0];
    const bool is_interpreter = adviser->audience == INTERPRETER;
    struct stake stake;
    const bool has_stake = !is_interpreter && stake_find(&stake, view, contest);
    g_autoptr(GPtrArray) candidates = candidates_of(contest, has_stake ? &stake : NULL);
    /* An interpreter has few copies of its probe, where replay has one at each site. */
    const struct subject *choice = contest_smallest(contest, candidates, !is_interpreter);
    const char *headline = format_text("For %s%s%s, %s %s.", audience_titles[adviser->audience],
                                       *first->machine ? " on " : "", first->machine,
                                       contest->ranking->len > 1 ? "use" : "this run has only",
                                       named(adviser, choice));

    const char *time = contest_time(contest, choice);
    SAY("It takes %s%s%s%s.", time ? time : "",
        !time               ? ""
        : first->is_program ? ", with "
                            : " a send, with ",
        contest_size(contest, choice), is_interpreter ? " (with a probe at every site)" : "");
    if (candidates->len > 1)
        SAY(" It ties%s with %s, and none of them is smaller.",
            has_stake && !g_ptr_array_find(contest->leaders, choice, NULL) ? " in whole programs"
                                                                           : "",
            all_named(adviser, candidates, choice));
    if (contest->ranking->len > 1)
        say_lead(adviser, contest, group->title);
    if (has_stake)
        say_stake(adviser, contest, &stake);
    else if (!first->is_program && !results_field(view->results, "vm") && contest->ranking->len > 1)
        SAY(" How much of a whole program's time is at stake is unknown%s.",
            is_interpreter ? "; `sendlab tune --for interpreter --vm-seconds` works it out" : "");
    const struct advice advice = {headline, g_intern_string(adviser->reasons->str)};
    g_array_append_val(adviser->report->advice, advice);
    g_string_truncate(adviser->reasons, 0);
}

/* A made-up workload is grounds for advice only if it is all that was asked for. */
static bool is_evidence(const struct view *view, const struct view_workload *workload)
{
    return view->groups->len == 1 || is_trace(workload->facts) || workload->is_program;
}

void add_advice(struct report *report)
{
    const struct view *view = report->view;
    /* `tune` has named a winner of its own. */
    if (results_field(view->results, "tuning"))
        return;
    g_autoptr(GPtrArray) described = g_ptr_array_new();
    g_autoptr(GString) reasons = g_string_new(NULL);
    for (enum audience audience = 0; audience < AUDIENCES; audience++) {
        g_autoptr(GPtrArray) advised_machines = g_ptr_array_new();
        FOR_EACH (const struct group, group, view->groups) {
            const struct view_workload *first = group->members->pdata[0];
            if (!is_evidence(view, first) || (audience == INTERPRETER && first->is_program) ||
                g_ptr_array_find(advised_machines, first->machine, NULL))
                continue;
            g_autoptr(GPtrArray) subjects = g_ptr_array_new();
            FOR_EACH (const struct subject, subject, first->subjects)
                if (can_use(audience, subject))
                    add_once(subjects, subject);
            const struct contest contest = contest_of(group->members, subjects);
            if (!contest.ranking->len)
                continue;
            add_once(advised_machines, first->machine);
            advise(&(struct adviser){report, described, audience, reasons}, group, &contest);
        }
    }
}
