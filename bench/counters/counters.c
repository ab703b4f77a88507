/* Events are counted in user mode, in groups that fit the PMU. Nothing is multiplexed or scaled. */
#include "bench/counters/counters.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/ioctl.h>

struct counter *counters_choose(const char *const *names, size_t *count)
{
    size_t room = names ? *count : 0;
    while (!names && named_counters[room].name)
        room++;
    struct counter *const counters = calloc(room + 1, sizeof *counters);
    *count = 0;
    for (size_t index = 0; counters && index < room; index++)
        if (names || named_counters[index].usual)
            counters[(*count)++].name = names ? names[index] : named_counters[index].name;
    return counters;
}

bool counter_group_open(struct counter_group *group, struct counter *counters, size_t count,
                        struct counter_target target, size_t limit)
{
    group->count = 0;
    group->cpu = target.cpu;
    limit = limit < COUNTER_GROUP_LIMIT ? limit : COUNTER_GROUP_LIMIT;
    for (size_t index = 0; index < count && group->count < limit; index++) {
        struct counter *counter = &counters[index];
        struct perf_event_attr event;
        if (counter->state != COUNTER_WAITING || !event_encode(counter, target, &event))
            continue;
        const int leader = group->count ? group->descriptors[0] : -1;
        const int descriptor = event_open(&event, target, leader);
        /* One that cannot join may only lack room, and is judged when it leads a group. */
        if (descriptor >= 0) {
            group->members[group->count] = counter;
            group->descriptors[group->count++] = descriptor;
        } else if (leader < 0) {
            event_explain_refusal(counter, target, errno);
        }
    }
    return group->count > 0;
}

void counter_group_start(const struct counter_group *group)
{
    ioctl(group->descriptors[0], PERF_EVENT_IOC_ENABLE, 0);
}

void counter_group_stop(const struct counter_group *group)
{
    ioctl(group->descriptors[0], PERF_EVENT_IOC_DISABLE, 0);
}

/* Some hypervisors let an event open, and then count wrongly or not at all. */
static void accept_if_credible(struct counter *counter, int cpu)
{
    const char *fault = counter->software ? NULL : pmu_fault(cpu);
    if (fault)
        counter_give_up(counter, COUNTER_UNAVAILABLE, "the PMU miscounts: ", fault);
    else if (!counter->software && counter->value == 0 &&
             !event_can_be_provoked(counter->name, cpu))
        counter_give_up(counter, COUNTER_UNAVAILABLE,
                        "reads 0 even on a loop of misses: the PMU may ignore the event", "");
    else
        counter->state = COUNTER_COUNTED;
}

bool counter_group_close(struct counter_group *group)
{
    bool throughout = true;
    /* The leader goes last, since the others would run on without it. */
    for (size_t index = group->count; index-- > 0;)
        throughout &= event_close(group->descriptors[index], &group->members[index]->value);
    for (size_t index = 0; throughout && index < group->count; index++)
        accept_if_credible(group->members[index], group->cpu);
    if (!throughout && group->count == 1)
        counter_give_up(group->members[0], COUNTER_UNAVAILABLE,
                        "opened but did not run throughout: another user may hold the counters",
                        "");
    return throughout;
}

void counters_measure(struct counter *counters, size_t count, int cpu,
                      void (*work)(const struct counter_group *group, void *context), void *context)
{
    const struct counter_target this_thread = {.cpu = cpu};
    struct counter_group group;
    size_t limit = COUNTER_GROUP_LIMIT;
    while (counter_group_open(&group, counters, count, this_thread, limit)) {
        work(&group, context);
        /* The kernel lets a group open that is too big by one: it does not count a stopped leader,
         * or the watchdog. */
        if (!counter_group_close(&group))
            limit = group.count > 1 ? group.count - 1 : 1;
    }
}
