/* Recording the sends of a program. */
#pragma once

/* Saves a trace as `out`, and returns the program's exit status. The last two may be NULL. */
int record_program(char **program, const char *out, const char *label, const char *language);
