/* What keeps a class's memory, and which classes the back end may cache. All of this needs the
 * lock.
 *
 * Two rules keep garbage bounded (see reclaim/reclaim.h). Each ends with a
 * class that the back end is no longer told about, whose sends the slow path then answers.
 *
 * A class whose back end goes on discarding tables after sendlab_may_discard has said no is
 * uncached once that has cost a megabyte.
 *
 * A probe that reads ancestors may be stopped in one when its class moves away. So at its first
 * move a class is uncached, with all below it, and it holds the parent that it left for as long as
 * it lasts. A class that is held when it is disposed of holds its own parent in turn. The back end
 * links a class to its parent only in a fill, so those are all the classes that a probe can reach,
 * however often they move afterwards. */
#pragma once

#include "runtime/class/class.h"

/* For a class without CLASS_CACHED: whether it may be filled, in which case it gets that flag. */
bool class_start_caching(Class cls);

/* Call before the class gets another superclass. */
void class_note_move(Class cls);

/* Call last when disposing of a class. Its pair and their garbage go once nothing holds it. */
void class_release(Class cls);
