/* Sensing the core's other thread, which in a virtual machine belongs to a stranger. */
#ifndef SENDLAB_CLI_MEASURE_SIBLING_H
#define SENDLAB_CLI_MEASURE_SIBLING_H

/* Takes a few microseconds. The reading rises, by up to twice, while the sibling is busy, and does
 * not depend on the clock's speed. Its least value depends on the CPU. */
double sibling_read(void);

#endif
