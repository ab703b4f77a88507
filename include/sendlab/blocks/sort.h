/* A heap sort, for hooks. The C library's qsort calls malloc, which a fill must not. */
#ifndef SENDLAB_BLOCKS_SORT_H
#define SENDLAB_BLOCKS_SORT_H

#include <sendlab/backend.h>
#include <string.h>

typedef int sort_comparison(const void *first, const void *second);

static inline void sort_swap(char *first, char *second, size_t size)
{
    char held[size];
    memcpy(held, first, size);
    memcpy(first, second, size);
    memcpy(second, held, size);
}

/* Moves an item down the heap until neither of its children is greater. */
static inline void sort_sink(char *items, size_t index, size_t count, size_t size,
                             sort_comparison *compare)
{
    for (size_t child; (child = 2 * index + 1) < count; index = child) {
        child += child + 1 < count && compare(items + child * size, items + (child + 1) * size) < 0;
        if (compare(items + index * size, items + child * size) >= 0)
            return;
        sort_swap(items + index * size, items + child * size, size);
    }
}

/* Takes what qsort takes. */
static inline void sort_in_place(void *items, size_t count, size_t size, sort_comparison *compare)
{
    for (size_t index = count / 2; index-- > 0;)
        sort_sink(items, index, count, size, compare);
    for (; count > 1; count--) {
        sort_swap(items, (char *)items + (count - 1) * size, size);
        sort_sink(items, 0, count - 1, size, compare);
    }
}

#endif
