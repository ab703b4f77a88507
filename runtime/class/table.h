/* Classes by name. */
#ifndef RUNTIME_CLASS_TABLE_H
#define RUNTIME_CLASS_TABLE_H

#include <sendlab/layout.h>

/* With the lock, or as a reader. Also finds a class that is allocated but not yet registered. */
Class class_table_find(const char *name);

/* With the lock held. If the name is taken, the first class keeps it. */
void class_table_add(Class cls);
void class_table_remove(Class cls);

#endif
