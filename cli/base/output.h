/* The one writer of files. A failure exits with status 2 and names the path. */
#pragma once

#include "bench/worker/figures.h"

#include <stdbool.h>
#include <stdio.h>
#include <sys/types.h>

/* Whatever reads a user's file notes it, and a command claims each file that the user named as an
 * output before it starts work. In either order, and by any path or link, an output that is an
 * input or another output is refused. So is one that cannot be written. NULL claims nothing. */
void note_input(const char *path);
void claim_output(const char *path);
bool is_input(const char *path);

/* A regular file is replaced whole or not at all, and its parent folders are made. A link, a pipe,
 * a device or a file that the command was given open, such as /dev/stdout, is written through. */
void write_stream(const char *path, void (*fill)(FILE *stream, const void *context),
                  const void *context);
/* `length` is -1 for a string. */
void write_file(const char *path, const char *contents, ssize_t length);

/* A new, empty folder beside `destination`, or in the temporary folder if that is NULL. It is
 * removed when the command exits or is interrupted, unless it has been renamed. */
const char *stage_folder(const char *destination);
/* Takes over the string, which names something that the command has made. */
void remove_at_end(char *path);
/* For a signal that ends the command. NULL says nothing. */
void say_if_interrupted(const char *message);

_Noreturn void fail_to_write(const char *path, int cause);
void make_parent(const char *path);
/* The absolute path through symbolic links, whether or not it exists. It is interned. */
const char *resolve_path(const char *path);
/* Whether a resolved path is the folder, or lies in it. */
bool is_within(const char *path, const char *folder);
/* Whether it is relative to a current folder that has been deleted. */
bool is_adrift(const char *path);
