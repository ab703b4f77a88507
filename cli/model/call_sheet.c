/* Hands the rows of a sheet to the library that makes a trace of them. */
#include "cli/model/call_sheet.h"

#include "cli/base/command.h"
#include "cli/base/lines.h"
#include "cli/base/sheet.h"
#include "cli/model/seen_lines.h"
#include "recording/format/builder.h"
#include "recording/import/calls.h"

enum { SITE, CLASS, SELECTOR, OWNER, SUPERCLASS, EVENT, CLASS_KEY, SELECTOR_KEY, COLUMNS };
static const char *const our_titles[COLUMNS + 1] = {
    "site", "class", "selector", "owner", "superclass", "event", "class_key", "selector_key"};
static const char *const events[CALL_EVENTS] = {"send", "missing", "change", "free"};

struct import {
    struct call_log *log;
    const char *titles[COLUMNS];
    struct seen_line *seen;
    struct call_receipt *receipt; /* Of the last line that was offered, or NULL. */
};

/* Returns `count` if the word is not there. */
static size_t find_word(const char *const *words, size_t count, const char *word)
{
    size_t index = 0;
    while (index < count && !sheet_is_title(word, words[index]))
        index++;
    return index;
}

/* Logs that were joined end to end have a header each. */
static bool repeats_header(const struct sheet *sheet, const struct import *import)
{
    for (size_t column = SITE; column <= SELECTOR; column++)
        if (find_word(import->titles, COLUMNS, sheet_text(sheet, column)) == COLUMNS)
            return false;
    for (size_t column = 0; column < COLUMNS; column++)
        if (*sheet_text(sheet, column) &&
            !sheet_is_title(sheet_text(sheet, column), import->titles[column]))
            sheet_refuse(sheet, "this header has its columns in another order than the first");
    return true;
}

static enum call_event read_event(const struct sheet *sheet)
{
    const char *text = sheet_text(sheet, EVENT);
    const size_t event = *text ? find_word(events, CALL_EVENTS, text) : CALL_SEND;
    if (event == CALL_EVENTS)
        sheet_refuse(sheet,
                     "the event '%s' is not send, missing, change or free. If the column "
                     "means something else, give --columns event=",
                     text);
    return (enum call_event)event;
}

static struct call_key read_key(const struct sheet *sheet, size_t column)
{
    const char *text = sheet_text(sheet, column);
    struct call_key key = {.is_given = *text};
    if (!key.is_given || trace_parse_key(text, &key.value))
        return key;
    if (g_regex_match_simple("^[0-9]([.,][0-9]+)?E[+]?[0-9]+$", text, G_REGEX_CASELESS, 0))
        sheet_refuse(sheet,
                     "the %s '%s' has been rounded, as a spreadsheet does; import the log "
                     "as the VM wrote it",
                     our_titles[column], text);
    sheet_refuse(sheet,
                 "the %s '%s' is not an unsigned number of up to 64 bits, in plain decimal "
                 "digits or with 0x",
                 our_titles[column], text);
}

static void read_call(struct sheet *sheet, void *context)
{
    const struct import *import = context;
    if (repeats_header(sheet, import))
        return;
    const struct call call = {read_event(sheet),          sheet_text(sheet, SITE),
                              sheet_text(sheet, CLASS),   sheet_text(sheet, SELECTOR),
                              sheet_text(sheet, OWNER),   sheet_text(sheet, SUPERCLASS),
                              read_key(sheet, CLASS_KEY), read_key(sheet, SELECTOR_KEY)};
    GError *error = NULL;
    struct call_receipt receipt;
    if (!call_log_add(import->log, &call, &receipt, &error))
        sheet_refuse(sheet, "%s", error->message);
    if (import->receipt && sheet_row_was_offered(sheet))
        *import->receipt = receipt;
}

static bool repeat_call(const char *line, size_t length, void *context)
{
    struct import *import = context;
    import->receipt = seen_lines_receipt(import->seen, line, length);
    return import->receipt && call_log_repeat(import->log, import->receipt);
}

/* Fills in the titles that the user gave. An empty one leaves its column unread. */
static void read_renamings(const GPtrArray *renamings, const char *titles[COLUMNS])
{
    for (guint index = 0; renamings && index < renamings->len; index++) {
        g_auto(GStrv) sides = g_strsplit(renamings->pdata[index], "=", 2);
        const size_t column =
            sides[0] && sides[1] ? find_word(our_titles, COLUMNS, g_strstrip(sides[0])) : COLUMNS;
        if (column == COLUMNS)
            fail("--columns: '%s' is not OURS=YOURS, where OURS is one of %s",
                 (const char *)renamings->pdata[index], g_strjoinv(", ", (char **)our_titles));
        if (titles[column])
            fail("--columns names the %s twice", our_titles[column]);
        titles[column] = g_intern_string(g_strstrip(sides[1]));
        if (!*titles[column] && column <= SELECTOR)
            fail("--columns: a log needs its %s", our_titles[column]);
    }
}

static bool is_taken(const char *const given[COLUMNS], const char *title)
{
    for (size_t column = 0; column < COLUMNS; column++)
        if (given[column] && sheet_is_title(given[column], title))
            return true;
    return false;
}

struct trace *call_sheet_read(const char *path, const GPtrArray *renamings)
{
    const char *given[COLUMNS] = {0};
    read_renamings(renamings, given);
    struct import import = {.log = call_log_new(), .seen = seen_lines_new()};
    g_auto(GStrv) columns = g_new0(char *, COLUMNS + 1);
    for (size_t column = 0; column < COLUMNS; column++) {
        const char *title = given[column] ? given[column] : our_titles[column];
        const bool is_optional = column > SELECTOR && !given[column];
        /* No cell is a lone tab, since cells are trimmed. */
        const bool is_unread = !*title || (is_optional && is_taken(given, title));
        import.titles[column] = is_unread ? "\t" : title;
        columns[column] =
            g_strconcat(import.titles[column], is_optional || is_unread ? "?" : "", NULL);
    }
    sheet_stream(path, (const char *const *)columns, read_call, repeat_call, &import);
    g_free(import.seen);

    GError *error = NULL;
    uint32_t unplaced = 0;
    struct trace *trace =
        call_log_finish(import.log, "Calls imported from a table", &unplaced, &error);
    if (!trace)
        fail("%s: %s", input_name(path), error->message);
    if (unplaced)
        notice("%s: one tree cannot hold %u of the links to owners and superclasses, so those "
               "classes get methods of their own",
               input_name(path), unplaced);
    return trace;
}
