/* Making a program load one of our libraries as its libobjc.so.4, and proving that it will. */
#pragma once

/* The caller frees what these return. They exit with status 2 and the cause when they cannot. */

/* The absolute path of an executable, named as a shell would take it. */
char *linkage_find_program(const char *name);

/* The LD_LIBRARY_PATH=... that makes the program run on `library`; for a NULL library, the one that
 * it has now, under which it must load the system's. The dynamic linker is asked how it would bind
 * the program, and the program is not run. */
char *linkage_environment(const char *program, const char *library);
