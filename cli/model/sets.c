/* Making process sets, and finding a subject in one. */
#include "cli/model/sets.h"

static void free_measurement(void *memory)
{
    struct measurement *measurement = memory;
    g_array_unref(measurement->times);
    g_array_unref(measurement->sibling);
    json_decref(measurement->figures);
    g_free(measurement);
}

struct process_set *set_new(const char *workload, uint32_t number)
{
    struct process_set *set = g_new(struct process_set, 1);
    *set = (struct process_set){.workload = g_intern_string(workload),
                                .number = number,
                                .stretches = 1,
                                .sibling = g_array_new(FALSE, FALSE, sizeof(double)),
                                .measurements = g_ptr_array_new_with_free_func(free_measurement)};
    return set;
}

void set_free(void *memory)
{
    struct process_set *set = memory;
    g_array_unref(set->sibling);
    g_ptr_array_unref(set->measurements);
    g_free(set);
}

struct measurement *set_add_measurement(struct process_set *set, struct subject_id subject)
{
    struct measurement *measurement = g_new(struct measurement, 1);
    *measurement = (struct measurement){subject,
                                        "",
                                        "",
                                        g_array_new(FALSE, FALSE, sizeof(double)),
                                        g_array_new(FALSE, FALSE, sizeof(double)),
                                        0,
                                        json_array()};
    g_ptr_array_add(set->measurements, measurement);
    return measurement;
}

const struct measurement *set_measurement(const struct process_set *set, struct subject_id subject)
{
    FOR_EACH (const struct measurement, measurement, set->measurements)
        if (same_subject(measurement->id, subject))
            return measurement;
    return NULL;
}

const char *set_hash(const struct process_set *set)
{
    FOR_EACH (const struct measurement, measurement, set->measurements)
        if (*measurement->hash)
            return measurement->hash;
    return "";
}
