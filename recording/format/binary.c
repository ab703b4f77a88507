/* The binary form: a payload in one zstd frame, with the frame's checksum. */
#include "recording/format/payload.h"

#include <string.h>
#include <sys/mman.h>
#include <zstd.h>
#include <zstd_errors.h>

enum {
    /* Higher levels take ten times as long over a recording, to save a fifth. */
    COMPRESSION_LEVEL = 12,
    /* Past this size, that level would take longer than the rest of an import. */
    LONG_PAYLOAD_BYTES = 128 << 20,
    LONG_COMPRESSION_LEVEL = 6,
    /* RFC 8878, section 3.1.1.1.1. */
    FRAME_DESCRIPTOR = 4,
    HAS_CHECKSUM = 1 << 2,
};

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ZSTD_DCtx, ZSTD_freeDCtx)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ZSTD_CCtx, ZSTD_freeCCtx)

bool trace_looks_binary(const void *bytes, size_t size)
{
    const uint32_t magic = ZSTD_MAGICNUMBER;
    return memcmp(bytes, &magic, MIN(size, sizeof magic)) == 0;
}

static bool check_zstd(size_t result, GError **error)
{
    if (ZSTD_getErrorCode(result) == ZSTD_error_srcSize_wrong)
        return TRACE_REFUSE(error, "truncated: the file ends in the middle of the trace");
    return !ZSTD_isError(result) || TRACE_REFUSE(error, "corrupt: %s", ZSTD_getErrorName(result));
}

struct opening {
    struct trace_header header;
    struct trace_key_counts keys;
};

static bool read_opening(const void *bytes, size_t size, struct opening *opening, GError **error)
{
    g_autoptr(ZSTD_DCtx) context = ZSTD_createDCtx();
    ZSTD_inBuffer input = {bytes, size, 0};
    ZSTD_outBuffer output = {opening, sizeof *opening, 0};
    return check_zstd(ZSTD_decompressStream(context, &output, &input), error);
}

static bool check_frame(const uint8_t *bytes, size_t size, size_t *payload_size, GError **error)
{
    const size_t frame_size = ZSTD_findFrameCompressedSize(bytes, size);
    struct opening opening = {0};
    if (!check_zstd(frame_size, error) || !read_opening(bytes, size, &opening, error) ||
        !trace_payload_size(&opening.header, opening.keys, payload_size, error))
        return false;
    if (frame_size != size)
        return TRACE_REFUSE(error, "corrupt: %zu bytes follow the trace", size - frame_size);
    if (!(bytes[FRAME_DESCRIPTOR] & HAS_CHECKSUM))
        return TRACE_REFUSE(error, "corrupt: the zstd frame has no checksum");
    /* A block of at least 4 bytes holds at most ZSTD_BLOCKSIZE_MAX. */
    if (ZSTD_getFrameContentSize(bytes, size) != *payload_size ||
        *payload_size / ZSTD_BLOCKSIZE_MAX > size / 4)
        return TRACE_REFUSE(error, "corrupt: its header and its zstd frame disagree on its size");
    return true;
}

/* Page faults would take longer than decompression does. The advice is only that. */
static void prefer_huge_pages(char *block, size_t size)
{
    const size_t huge_page = 2 << 20;
    const size_t skipped = -(uintptr_t)block % huge_page;
    if (size > skipped + huge_page)
        madvise(block + skipped, (size - skipped) / huge_page * huge_page, MADV_HUGEPAGE);
}

struct trace *trace_read_binary(const void *bytes, size_t size, GError **error)
{
    size_t payload_size = 0;
    if (!check_frame(bytes, size, &payload_size, error))
        return NULL;
    g_autofree char *payload = g_try_malloc(payload_size);
    if (!payload) {
        g_set_error(error, TRACE_ERROR, 0, "no memory for its %zu bytes", payload_size);
        return NULL;
    }
    prefer_huge_pages(payload, payload_size);
    if (!check_zstd(ZSTD_decompress(payload, payload_size, bytes, size), error))
        return NULL;
    return trace_from_payload(g_bytes_new_take(g_steal_pointer(&payload), payload_size), error);
}

void trace_write_binary(const struct trace *trace, FILE *stream)
{
    g_autoptr(ZSTD_CCtx) context = ZSTD_createCCtx();
    ZSTD_CCtx_setParameter(context, ZSTD_c_compressionLevel,
                           g_bytes_get_size(trace->payload) > LONG_PAYLOAD_BYTES
                               ? LONG_COMPRESSION_LEVEL
                               : COMPRESSION_LEVEL);
    ZSTD_CCtx_setParameter(context, ZSTD_c_checksumFlag, 1);
    ZSTD_inBuffer input = {0};
    input.src = g_bytes_get_data(trace->payload, &input.size);
    g_autofree void *buffer = g_malloc(ZSTD_CStreamOutSize());
    for (size_t pending = 1; pending;) {
        ZSTD_outBuffer output = {buffer, ZSTD_CStreamOutSize(), 0};
        pending = ZSTD_compressStream2(context, &output, &input, ZSTD_e_end);
        if (ZSTD_isError(pending))
            g_error("zstd: %s", ZSTD_getErrorName(pending));
        fwrite(buffer, 1, output.pos, stream);
    }
}
