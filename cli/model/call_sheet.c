/* Hands the rows of a sheet to the library that makes a trace of them. */
#include "cli/model/call_sheet.h"

#include "cli/base/command.h"
#include "cli/base/sheet.h"
#include "recording/import/calls.h"

enum { SITE, CLASS, SELECTOR, OWNER, SUPERCLASS };
static const char *const columns[] = {"site", "class", "selector", "owner?", "superclass?", NULL};

/* Logs that were joined end to end have a header each. */
static bool repeats_header(const struct sheet *sheet)
{
    for (size_t column = SITE; column <= SELECTOR; column++)
        if (g_ascii_strcasecmp(sheet_text(sheet, column), columns[column]) != 0)
            return false;
    return true;
}

static void read_call(struct sheet *sheet, void *log)
{
    const struct call call = {sheet_text(sheet, SITE), sheet_text(sheet, CLASS),
                              sheet_text(sheet, SELECTOR), sheet_text(sheet, OWNER),
                              sheet_text(sheet, SUPERCLASS)};
    GError *error = NULL;
    if (!repeats_header(sheet) && !call_log_add(log, call, &error))
        sheet_refuse(sheet, "%s", error->message);
}

struct trace *call_sheet_read(const char *path)
{
    struct call_log *log = call_log_new();
    sheet_read(path, columns, read_call, log);
    GError *error = NULL;
    struct trace *trace = call_log_finish(log, "Calls imported from a table", &error);
    if (!trace)
        fail(STATUS_BAD_INPUT, "%s: %s", path, error->message);
    return trace;
}
