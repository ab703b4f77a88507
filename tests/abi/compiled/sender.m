/* Loaded by hot_sites.m. */
#include "counter.h"

long send_in_plugin(id receiver)
{
    return [(Counter *)receiver value];
}
