/* What GLib's arrays lack. */
#include "cli/base/lists.h"

void add_once(GPtrArray *array, const void *item)
{
    if (!g_ptr_array_find(array, item, NULL))
        g_ptr_array_add(array, (void *)item);
}

const char *const *as_words(GPtrArray *array)
{
    g_ptr_array_add(array, NULL);
    array->len--;
    return (const char *const *)array->pdata;
}

int compare_names(const void *left, const void *right)
{
    return strcmp(*(char *const *)left, *(char *const *)right);
}

int compare_numbers(const void *left, const void *right)
{
    const double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}
