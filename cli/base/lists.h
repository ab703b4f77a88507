/* Small lists of names, most of them interned. */
#pragma once

#include <glib.h>

/* Loops in which `type *item` goes over a GPtrArray, and over a GArray. It must not grow meanwhile.
 */
// NOLINTBEGIN(bugprone-macro-parentheses): a declaration can have none.
#define FOR_EACH(type, item, array)                                                                \
    for (type * item, *const *item##_next = (void *)(array)->pdata,                                \
                             *const *item##_end = item##_next + (array)->len;                      \
         item##_next != item##_end && (item = *item##_next++, 1);)
#define FOR_EACH_ELEMENT(type, item, array)                                                        \
    for (type *item = (void *)(array)->data, *item##_end = item + (array)->len;                    \
         item != item##_end; item++)
// NOLINTEND(bugprone-macro-parentheses)

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* Appends `item` unless it is there already. */
void add_once(GPtrArray *array, const void *item);
/* Ends the array with NULL, and returns it as a list of words. */
const char *const *as_words(GPtrArray *array);
/* For sorting an array of strings. */
int compare_names(const void *left, const void *right);
/* For sorting doubles, or records that start with one. */
int compare_numbers(const void *left, const void *right);
