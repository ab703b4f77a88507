/* Drawing the progress bar. It moves between steps only, so it never disturbs a timing. */
#include "cli/base/progress.h"

#include <glib.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { BAR_WIDTH = 20, USUAL_COLUMNS = 80 };

static struct {
    const char *stage;
    size_t steps, done;
    gint64 start;
} progress;

void progress_begin(const char *stage, size_t steps)
{
    progress.stage = stage;
    progress.steps = steps;
    progress.done = 0;
    progress.start = g_get_monotonic_time();
    if (steps && !isatty(STDERR_FILENO))
        fprintf(stderr, "%s...\n", stage);
}

void progress_step(const char *detail)
{
    progress_at(progress.done++, detail);
}

void progress_at(size_t done, const char *detail)
{
    done = MIN(done, progress.steps);
    if (!isatty(STDERR_FILENO))
        return;
    g_autoptr(GString) line = g_string_new(progress.stage);
    g_string_append(line, " [");
    for (size_t cell = 0; cell < BAR_WIDTH; cell++)
        g_string_append_c(line, cell < done * BAR_WIDTH / progress.steps ? '#' : '-');
    g_string_append_printf(line, "] %3zu%%", 100 * done / progress.steps);
    if (done) {
        const double spent = (double)(g_get_monotonic_time() - progress.start) / G_USEC_PER_SEC;
        const int left = (int)(spent * (double)(progress.steps - done) / (double)done);
        g_string_append_printf(line, "  %d:%02d left", left / 60, left % 60);
    }
    g_string_append_printf(line, "  %s", detail);

    struct winsize size = {0};
    ioctl(STDERR_FILENO, TIOCGWINSZ, &size);
    const glong room = (size.ws_col ? size.ws_col : USUAL_COLUMNS) - 1;
    g_autofree char *shown =
        g_utf8_substring(line->str, 0, MIN(room, g_utf8_strlen(line->str, -1)));
    fprintf(stderr, "\r%s\033[K", shown);
}

void progress_end(void)
{
    if (isatty(STDERR_FILENO))
        fputs("\r\033[K", stderr);
}
