/* The uncompressed bytes of a binary trace: this header, from version 2 the counts of keys, the
 * class keys and the selector keys, then the superclasses, steps, changes and events, then the
 * origin and the names of the classes, selectors and sites, each ending in NUL. */
#pragma once

#include "recording/format/trace.h"

_Static_assert(G_BYTE_ORDER == G_LITTLE_ENDIAN, "a payload's words are read in place");

#define TRACE_MAGIC "SLTRACE"

struct trace_header {
    char magic[sizeof TRACE_MAGIC];
    uint32_t version;
    uint32_t class_count, selector_count, site_count, step_count, change_count, event_count;
    uint32_t name_bytes;
};

struct trace_key_counts {
    uint32_t classes, selectors;
};

/* Checks the header and works out the size of the whole payload. Version 1 ignores `keys`. */
bool trace_payload_size(const struct trace_header *header, struct trace_key_counts keys,
                        size_t *size, GError **error);

/* Takes a payload of that size, and checks everything in it. */
struct trace *trace_from_payload(GBytes *payload, GError **error);

/* A name is one word of printable UTF-8, so it survives the text form and a terminal. */
bool trace_check_name(const char *name, GError **error);

/* The reader and the writer of each form. A writer leaves write errors in the stream. */
bool trace_looks_binary(const void *bytes, size_t size);
struct trace *trace_read_binary(const void *bytes, size_t size, GError **error);
void trace_write_binary(const struct trace *trace, FILE *stream);

struct trace *trace_read_text(const char *text, size_t size, GError **error);
void trace_write_text(const struct trace *trace, FILE *stream);
