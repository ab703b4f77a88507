/* The counters, a send and net of the floor. */
#include "cli/report/counters.h"

#include "cli/analysis/difference.h"

const char *why_it_leads(const struct view *view, const struct group *group,
                         const struct subject *leader, const struct subject *rival)
{
    if (!group->mean)
        return "";
    const struct difference largest = largest_difference(
        view->results, group->mean->facts.name, (struct subject_id[]){leader->id, rival->id});
    return largest.what ? format_text("They differ most in %s: %s a send against %s (%s).",
                                      largest.what, format_number(largest.per_send[0]),
                                      format_number(largest.per_send[1]), largest.source)
                        : "";
}
