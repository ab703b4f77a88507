/* The hit paths of impls/hybrid.c. */
#include "class_cache.inc"

messengers
lookups
