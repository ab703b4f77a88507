/* The loops are volatile, or a compiler would turn them into calls of themselves. */
#include "runtime/patch/bytes.h"

#include <stdint.h>

typedef uint8_t chunk __attribute__((vector_size(16), aligned(1), may_alias));

void *bytes_copy(void *to, const void *from, size_t size)
{
    for (size_t i = 0; i < size / sizeof(chunk); i++)
        ((volatile chunk *)to)[i] = ((const chunk *)from)[i];
    for (size_t i = size - size % sizeof(chunk); i < size; i++)
        ((volatile uint8_t *)to)[i] = ((const uint8_t *)from)[i];
    return to;
}

void *bytes_set(void *to, int value, size_t size)
{
    for (size_t i = 0; i < size; i++)
        ((volatile uint8_t *)to)[i] = (uint8_t)value;
    return to;
}

int bytes_compare(const void *first, const void *second, size_t size)
{
    int difference = 0;
    for (size_t i = 0; i < size && !difference; i++)
        difference = ((const volatile uint8_t *)first)[i] - ((const uint8_t *)second)[i];
    return difference;
}
