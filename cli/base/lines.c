/* zlib reads gzip and passes anything else through, and that may then be zstd. */
#include "cli/base/lines.h"

#include "cli/base/command.h"
#include "cli/base/output.h"

#include <errno.h>
#include <unistd.h>
#include <zlib.h>
#include <zstd.h>

enum { BLOCK_BYTES = 1 << 17 };

struct reader {
    const char *name;
    void (*visit)(const char *line, size_t length, size_t number, void *context);
    void *context;
    GString *pending; /* The start of a line. */
    size_t number;
};

const char *input_name(const char *path)
{
    return g_str_equal(path, "-") ? "standard input" : path;
}

static void take_line(struct reader *reader, const char *line, size_t length)
{
    reader->number++;
    if (!g_utf8_validate_len(line, length, NULL))
        fail("%s is not UTF-8 text, at line %zu; save it as UTF-8", reader->name, reader->number);
    const size_t mark = strncmp(line, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    reader->visit(line + mark, length - mark, reader->number, reader->context);
}

static void take_text(struct reader *reader, const char *text, size_t size)
{
    GString *pending = g_string_append_len(reader->pending, text, (gssize)size);
    const char *line = pending->str, *end = line + pending->len;
    for (;;) {
        const char *ending = line + strcspn(line, "\r\n");
        if (ending - line > MOST_LINE_BYTES)
            fail("%s, line %zu: longer than the limit of %d bytes", reader->name,
                 reader->number + 1, MOST_LINE_BYTES);
        /* A carriage return waits to see whether a line feed follows. */
        if (ending == end || (*ending == '\r' && ending + 1 == end))
            break;
        /* After a NUL, this line is refused. */
        const char *next = ending + (ending[0] == '\r' && ending[1] == '\n' ? 2 : 1);
        take_line(reader, line, (size_t)(next - line));
        line = next;
    }
    g_string_erase(pending, 0, line - pending->str);
}

static size_t read_block(const struct reader *reader, gzFile file, char *block)
{
    const int size = gzread(file, block, BLOCK_BYTES);
    int status = Z_OK;
    gzerror(file, &status);
    if (status != Z_OK)
        fail("%s: %s", reader->name,
             status == Z_ERRNO ? g_strerror(errno) : "its gzip data is truncated or corrupt");
    return (size_t)size;
}

static void read_zstd(struct reader *reader, gzFile file, char *block, size_t size)
{
    ZSTD_DCtx *context = ZSTD_createDCtx();
    g_autofree char *text = g_malloc(BLOCK_BYTES);
    size_t wanted = 0;
    for (; size; size = read_block(reader, file, block))
        /* zstd holds back a frame's last byte of input until all its text is out. */
        for (ZSTD_inBuffer input = {block, size, 0}; input.pos < input.size;) {
            ZSTD_outBuffer output = {text, BLOCK_BYTES, 0};
            wanted = ZSTD_decompressStream(context, &output, &input);
            if (ZSTD_isError(wanted))
                fail("%s: zstd: %s", reader->name, ZSTD_getErrorName(wanted));
            take_text(reader, text, output.pos);
        }
    if (wanted)
        fail("%s: its zstd data is truncated", reader->name);
    ZSTD_freeDCtx(context);
}

/* pzstd starts with a frame that is to be skipped. */
static bool is_zstd(const char *block, size_t size)
{
    uint32_t magic = 0;
    memcpy(&magic, block, MIN(size, sizeof magic));
    return magic == ZSTD_MAGICNUMBER ||
           (magic & ZSTD_MAGIC_SKIPPABLE_MASK) == ZSTD_MAGIC_SKIPPABLE_START;
}

void lines_read(const char *path,
                void (*visit)(const char *line, size_t length, size_t number, void *context),
                void *context)
{
    const bool is_standard = g_str_equal(path, "-");
    note_input(is_standard ? "/dev/stdin" : path);
    gzFile file = is_standard ? gzdopen(dup(STDIN_FILENO), "rb") : gzopen(path, "rbe");
    if (!file)
        fail("%s: %s", input_name(path), g_strerror(errno));
    g_autoptr(GString) pending = g_string_new(NULL);
    struct reader reader = {input_name(path), visit, context, pending, 0};
    g_autofree char *block = g_malloc(BLOCK_BYTES);
    size_t size = read_block(&reader, file, block);
    if (is_zstd(block, size))
        read_zstd(&reader, file, block, size);
    else
        for (; size; size = read_block(&reader, file, block))
            take_text(&reader, block, size);
    if (pending->len)
        take_line(&reader, pending->str, pending->len);
    gzclose(file);
}
