/* Recording the sends of a program. */
#ifndef SENDLAB_CLI_MEASURE_RECORDING_H
#define SENDLAB_CLI_MEASURE_RECORDING_H

/* Saves a trace as `out`, and returns the program's exit status. The last two may be NULL. */
int record_program(char **program, const char *out, const char *label, const char *language);

#endif
