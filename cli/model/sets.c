/* Making process sets, and finding a subject in one. */
#include "cli/model/sets.h"

static void free_lane(void *memory)
{
    struct lane *lane = memory;
    g_array_unref(lane->times);
    json_decref(lane->figures);
    g_free(lane);
}

struct process_set *set_new(const char *workload, uint32_t number)
{
    struct process_set *set = g_new(struct process_set, 1);
    *set = (struct process_set){.workload = g_intern_string(workload),
                                .number = number,
                                .stretches = 1,
                                .sibling = g_array_new(FALSE, FALSE, sizeof(double)),
                                .lanes = g_ptr_array_new_with_free_func(free_lane)};
    return set;
}

void set_free(void *memory)
{
    struct process_set *set = memory;
    g_array_unref(set->sibling);
    g_ptr_array_unref(set->lanes);
    g_free(set);
}

struct lane *set_add_lane(struct process_set *set, struct subject_id id)
{
    struct lane *lane = g_new(struct lane, 1);
    *lane = (struct lane){id, "", "", g_array_new(FALSE, FALSE, sizeof(double)), 0, json_array()};
    g_ptr_array_add(set->lanes, lane);
    return lane;
}

const struct lane *set_lane(const struct process_set *set, struct subject_id id)
{
    FOR_EACH (const struct lane, lane, set->lanes)
        if (same_subject(lane->id, id))
            return lane;
    return NULL;
}

const char *set_hash(const struct process_set *set)
{
    FOR_EACH (const struct lane, lane, set->lanes)
        if (*lane->hash)
            return lane->hash;
    return "";
}
