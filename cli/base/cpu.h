/* Binding this thread to one CPU for a while. A child that it starts meanwhile stays there. */
#pragma once

#include <stdbool.h>

/* Takes the CPU's OS index. On failure errno says why. Visits do not nest. */
bool cpu_visit(int cpu);
/* Does nothing unless a visit succeeded. */
void cpu_leave(void);
