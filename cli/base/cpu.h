/* Binding this thread to one CPU for a while. A child that it starts meanwhile stays there. */
#ifndef SENDLAB_CLI_BASE_CPU_H
#define SENDLAB_CLI_BASE_CPU_H

#include <stdbool.h>

/* Takes the CPU's OS index. On failure errno says why. Visits do not nest. */
bool cpu_visit(int cpu);
/* Does nothing unless a visit succeeded. */
void cpu_leave(void);

#endif
