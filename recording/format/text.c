/* The text form, through which other runtimes' traces come in: one line for each thing that
 * happened, as a keyword and its words. */
#include "recording/format/builder.h"
#include "recording/format/payload.h"

#include <inttypes.h>
#include <string.h>

#define FIRST_WORD "sendlab-trace"
#define BLANKS " \t"

enum { MAX_LINE_BYTES = 8192, MAX_WORDS = 3 };

enum keyword { ORIGIN = TRACE_KINDS, SELECTOR, CLASS, METHOD, KEY, FLUSH, FREE, END, KEYWORDS };

static const struct {
    const char *name, *usage;
    size_t least, most;
} keywords[KEYWORDS] = {
    [TRACE_SEND] = {"send", "SITE CLASS -SELECTOR", 3, 3},
    [TRACE_SUPER] = {"super", "SITE CLASS -SELECTOR", 3, 3},
    [TRACE_RESPONDS] = {"responds", "SITE CLASS -SELECTOR", 3, 3},
    [TRACE_NIL] = {"nil", "SITE -SELECTOR", 2, 2},
    [ORIGIN] = {"origin", "TEXT", 0, 0},
    [SELECTOR] = {"selector", "NAME [KEY]", 1, 2},
    [CLASS] = {"class", "NAME [SUPERCLASS]", 1, 2},
    [METHOD] = {"method", "CLASS -SELECTOR [BODY]", 2, 3},
    [KEY] = {"key", "CLASS KEY", 2, 2},
    [FLUSH] = {"flush", "CLASS -", 2, 2},
    [FREE] = {"free", "CLASS", 1, 1},
    [END] = {"end", "", 0, 0},
};

struct text_reader {
    struct trace_builder *builder;
    guint64 version;
    bool begun, ended;
};

static uint32_t read_signed_selector(struct trace_builder *builder, const char *word)
{
    g_assert(word); /* The statement's words have been counted. */
    if (*word != '-' && *word != '+')
        trace_builder_fail(builder, "start the selector with - (instance) or + (class)");
    return trace_builder_selector(builder, word + 1);
}

/* The side that `Class -...` or `Class +...` names. */
static uint32_t read_side(struct trace_builder *builder, char *const words[2])
{
    g_assert(words[1]);
    return trace_side(trace_builder_find_class(builder, words[0]), *words[1] == '+');
}

static uint64_t read_key(struct trace_builder *builder, const char *word)
{
    uint64_t key = 0;
    g_assert(word);
    if (!trace_parse_key(word, &key))
        trace_builder_fail(builder, "a key is a number of up to 64 bits, in decimal or with 0x");
    return key;
}

static void obey(struct text_reader *reader, uint32_t keyword, char *const words[MAX_WORDS])
{
    struct trace_builder *builder = reader->builder;
    struct trace_step step = {.kind = keyword};
    switch (keyword) {
    case SELECTOR:
        step.selector = trace_builder_selector(builder, words[0]);
        if (words[1])
            trace_builder_key_selector(builder, step.selector, read_key(builder, words[1]));
        break;
    case KEY:
        trace_builder_key_class(builder, trace_builder_find_class(builder, words[0]),
                                read_key(builder, words[1]));
        break;
    case FLUSH:
        if (g_strcmp0(words[1], "+") != 0 && g_strcmp0(words[1], "-") != 0)
            trace_builder_fail(builder, "end the line with - (instance) or + (class)");
        trace_builder_change(builder, read_side(builder, words), TRACE_FLUSH, TRACE_NONE);
        break;
    case FREE:
        trace_builder_change(builder,
                             trace_side(trace_builder_find_class(builder, words[0]), false),
                             TRACE_FREE, TRACE_NONE);
        break;
    case CLASS:
        trace_builder_define_class(
            builder, words[0], words[1] ? trace_builder_find_class(builder, words[1]) : TRACE_NONE);
        break;
    case METHOD:
        step.selector = read_signed_selector(builder, words[1]);
        step.side = read_side(builder, words);
        trace_builder_change(builder, step.side, step.selector,
                             trace_builder_body(builder, words[2]));
        break;
    case END:
        reader->ended = true;
        break;
    default:
        step.site = trace_builder_site(builder, words[0]);
        step.selector = read_signed_selector(builder, words[keywords[keyword].most - 1]);
        step.side = keyword == TRACE_NIL ? TRACE_NONE : read_side(builder, words + 1);
        trace_builder_send(builder, step);
    }
}

static void read_statement(struct text_reader *reader, const char *name, char *rest)
{
    uint32_t keyword = 0;
    while (keyword < KEYWORDS && g_ascii_strcasecmp(name, keywords[keyword].name) != 0)
        keyword++;
    if (keyword == KEYWORDS) {
        g_autofree char *shown = g_strescape(name, NULL);
        trace_builder_fail(reader->builder, "unknown keyword \"%.40s\"", shown);
        return;
    }
    if (keyword == ORIGIN) {
        trace_builder_set_origin(reader->builder, g_strstrip(g_strdelimit(rest, BLANKS, ' ')));
        return;
    }
    char *words[MAX_WORDS + 1] = {0};
    size_t count = 0;
    while (count <= MAX_WORDS && (words[count] = strtok_r(NULL, BLANKS, &rest)))
        count++;
    if (count < keywords[keyword].least || count > keywords[keyword].most)
        trace_builder_fail(reader->builder, "expected \"%s%s%s\"", keywords[keyword].name,
                           keywords[keyword].most ? " " : "", keywords[keyword].usage);
    else if (reader->version == 1 &&
             ((keyword >= KEY && keyword <= FREE) || (keyword == SELECTOR && words[1])))
        trace_builder_fail(reader->builder, "this line needs \"" FIRST_WORD " 2\" at the top");
    else
        obey(reader, keyword, words);
}

static void refuse_as_foreign(struct text_reader *reader)
{
    trace_builder_fail(reader->builder,
                       "not a trace: neither zstd nor UTF-8 text that starts \"" FIRST_WORD "\". "
                       "A table of calls needs `sendlab convert --from csv`");
}

static void read_heading(struct text_reader *reader, const char *first, char *rest)
{
    reader->begun = g_ascii_strcasecmp(first, FIRST_WORD) == 0;
    if (!reader->begun)
        refuse_as_foreign(reader);
    else if (!g_ascii_string_to_unsigned(g_strstrip(rest), 10, 1, TRACE_VERSION, &reader->version,
                                         NULL))
        trace_builder_fail(reader->builder, "this sendlab reads only versions 1 to %d",
                           TRACE_VERSION);
}

static void read_line(struct text_reader *reader, char *line)
{
    char *rest = NULL;
    const char *first = strtok_r(line, BLANKS, &rest);
    if (!first || *first == '#')
        return;
    if (reader->ended)
        trace_builder_fail(reader->builder, "more follows the \"end\" line");
    else if (reader->begun)
        read_statement(reader, first, rest);
    else
        read_heading(reader, first, rest);
}

/* Whether a last line with no line ending is only part of one. Nothing but `end` may lack it. */
static bool is_cut(const struct text_reader *reader, const char *line)
{
    g_autofree char *bare = g_strstrip(g_strdup(line));
    if (!reader->begun)
        return *bare && g_ascii_strncasecmp(bare, FIRST_WORD, strlen(bare)) == 0;
    return !reader->ended && g_ascii_strcasecmp(bare, keywords[END].name) != 0;
}

/* Reads the line at `text` and returns the start of the next. */
static const char *take_line(struct text_reader *reader, const char *text, const char *end)
{
    char line[MAX_LINE_BYTES + 1];
    size_t length = 0;
    while (text < end && *text && *text != '\n' && *text != '\r' && length < MAX_LINE_BYTES)
        line[length++] = *text++;
    line[length] = '\0';
    if (text == end && is_cut(reader, line))
        trace_builder_fail(reader->builder, "truncated: the file ends in the middle of this line");
    else if (text == end || *text == '\n' || *text == '\r')
        read_line(reader, line);
    else if (!reader->begun)
        refuse_as_foreign(reader);
    else if (*text)
        trace_builder_fail(reader->builder, "longer than the limit of %d bytes", MAX_LINE_BYTES);
    else
        trace_builder_fail(reader->builder, "corrupt: it holds a NUL byte");
    if (text < end && *text == '\r')
        text++;
    return text < end && *text == '\n' ? text + 1 : text;
}

struct trace *trace_read_text(const char *text, size_t size, GError **error)
{
    static const char byte_order_mark[3] = {'\xef', '\xbb', '\xbf'};
    const char *end = text + size;
    if (size >= sizeof byte_order_mark && !memcmp(text, byte_order_mark, sizeof byte_order_mark))
        text += sizeof byte_order_mark;

    struct text_reader reader = {.builder = trace_builder_new(TRACE_NAMES)};
    size_t line = 0;
    for (; text < end && !trace_builder_failed(reader.builder); line++)
        text = take_line(&reader, text, end);
    const bool line_at_fault = reader.begun && trace_builder_failed(reader.builder);
    if (!reader.begun)
        refuse_as_foreign(&reader);
    else if (!reader.ended)
        trace_builder_fail(reader.builder, "truncated: there is no \"end\" line");
    struct trace *trace = trace_builder_finish(reader.builder, error);
    if (line_at_fault)
        g_prefix_error(error, "line %zu: ", line);
    return trace;
}

static void write_method(const struct trace *trace, uint32_t side, uint32_t selector, FILE *stream)
{
    fprintf(stream, "%s %c%s", trace->class_names[trace_class_of(side)],
            trace_is_meta(side) ? '+' : '-', trace->selector_names[selector]);
}

static void write_key(const struct trace *trace, uint32_t cls, uint32_t index, FILE *stream)
{
    fprintf(stream, "key %s %" PRIu64 "\n", trace->class_names[cls], trace->class_keys[index]);
}

static void write_class(const struct trace *trace, uint32_t cls, FILE *stream)
{
    const uint32_t superclass = trace->superclasses[cls];
    fprintf(stream, "class %s%s%s\n", trace->class_names[cls], superclass == TRACE_NONE ? "" : " ",
            superclass == TRACE_NONE ? "" : trace->class_names[superclass]);
    if (trace->class_keys)
        write_key(trace, cls, cls, stream);
}

static void write_change(const struct trace *trace, const struct trace_change *change, FILE *stream)
{
    const uint32_t cls = trace_class_of(change->side);
    switch (change->selector) {
    case TRACE_NONE:
        write_class(trace, cls, stream);
        break;
    case TRACE_REKEY:
        write_key(trace, cls, change->body, stream);
        break;
    case TRACE_FLUSH:
        fprintf(stream, "flush %s %c\n", trace->class_names[cls],
                trace_is_meta(change->side) ? '+' : '-');
        break;
    case TRACE_FREE:
        fprintf(stream, "free %s\n", trace->class_names[cls]);
        break;
    default:
        fputs("method ", stream);
        write_method(trace, change->side, change->selector, stream);
        fprintf(stream, " %u\n", change->body);
    }
}

static void write_event(const struct trace *trace, const struct trace_step *step, FILE *stream)
{
    fprintf(stream, "%s %s ", keywords[step->kind].name, trace->site_names[step->site]);
    if (step->kind == TRACE_NIL)
        fprintf(stream, "-%s", trace->selector_names[step->selector]);
    else
        write_method(trace, step->side, step->selector, stream);
    fputc('\n', stream);
}

void trace_write_text(const struct trace *trace, FILE *stream)
{
    fprintf(stream, FIRST_WORD " %u\norigin %s\n", trace->version, trace->origin);
    for (uint32_t selector = 0; selector < trace->selector_count; selector++) {
        fprintf(stream, "selector %s", trace->selector_names[selector]);
        if (trace->selector_keys)
            fprintf(stream, " %" PRIu64, trace->selector_keys[selector]);
        fputc('\n', stream);
    }
    uint32_t change = 0;
    for (uint32_t position = 0; position <= trace->event_count; position++) {
        while (change < trace->change_count && trace->changes[change].position == position)
            write_change(trace, &trace->changes[change++], stream);
        if (position < trace->event_count)
            write_event(trace, &trace->steps[trace->events[position]], stream);
    }
    fputs("end\n", stream);
}
