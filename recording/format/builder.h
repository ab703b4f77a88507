/* Puts a trace together from names, in the order in which things happened.
 *
 * The first mistake sticks: later calls do nothing, and trace_builder_finish reports it. */
#pragma once

#include "recording/format/trace.h"

struct trace_builder;

/* What is given for sites and selectors. Any text is escaped to make a name. */
enum trace_naming { TRACE_NAMES, TRACE_ANY_TEXT };

struct trace_builder *trace_builder_new(enum trace_naming naming);
/* Frees the builder. */
struct trace *trace_builder_finish(struct trace_builder *builder, GError **error);

void trace_builder_fail(struct trace_builder *builder, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* False after any mistake, and a count over the limit is one. */
bool trace_builder_allows(struct trace_builder *builder, size_t count, uint32_t limit,
                          const char *what);
/* The first mistake, or NULL. */
const GError *trace_builder_failed(const struct trace_builder *builder);

void trace_builder_set_origin(struct trace_builder *builder, const char *origin);

/* These number a name when they first meet it. A NULL body is a new one. */
uint32_t trace_builder_selector(struct trace_builder *builder, const char *name);
uint32_t trace_builder_site(struct trace_builder *builder, const char *name);
uint32_t trace_builder_body(struct trace_builder *builder, const char *name);

/* Makes a name of any text, with ~2, ~3 and so on if a class has had it. The builder owns it. */
const char *trace_builder_name_class(struct trace_builder *builder, const char *text);
uint32_t trace_builder_define_class(struct trace_builder *builder, const char *name,
                                    uint32_t superclass);
uint32_t trace_builder_find_class(struct trace_builder *builder, const char *name);
/* Sets a method or, with TRACE_FLUSH or TRACE_FREE, takes TRACE_NONE for a body. */
void trace_builder_change(struct trace_builder *builder, uint32_t side, uint32_t selector,
                          uint32_t body);

/* Either every class gets a key or none does, each before the next class gets one. So it is with
 * selectors. A class's second key is a change. */
void trace_builder_key_class(struct trace_builder *builder, uint32_t cls, uint64_t key);
void trace_builder_key_selector(struct trace_builder *builder, uint32_t selector, uint64_t key);

/* How many events there are so far. */
uint32_t trace_builder_position(const struct trace_builder *builder);
/* Adds an event. Returns its step's index, with which trace_builder_repeat adds another. */
uint32_t trace_builder_send(struct trace_builder *builder, struct trace_step step);
void trace_builder_repeat(struct trace_builder *builder, uint32_t step);

/* Any text as a name: itself, or else with %XX for what a name cannot hold. The caller frees it. */
char *trace_escape_name(const char *text);

/* A number of up to 64 bits, in decimal or with 0x, and nothing else. */
bool trace_parse_key(const char *text, uint64_t *key);
