/* A class and its metaclass, coming and going together. All of this needs the lock. */
#ifndef RUNTIME_CLASS_PAIR_H
#define RUNTIME_CLASS_PAIR_H

#include <sendlab/layout.h>

/* Makes a compiled class and its metaclass live under `superclass` (already live, or Nil for a
 * root): sets their superclass words and the metaclass's isa, adopts their method lists and
 * registers the name. If the name is taken, the first class keeps it. */
void class_adopt(Class cls, Class superclass);

/* For a class that was made at run time. While its +initialize runs it only loses its name, and
 * gets CLASS_DOOMED, which asks for another call when that has returned. */
void class_dispose(Class cls);

#endif
