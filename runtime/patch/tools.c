/* Makes stubs known to the unwinder and to perf.
 *
 * __register_frame would describe them, but it calls malloc, and from then on libgcc takes a lock
 * for every frame, on which a profiler's signal can deadlock. So its search is wrapped instead. */
#include "runtime/base/kernel.h"
#include "runtime/patch/site.h"
#include "runtime/selector/selector.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unwind.h>

struct frame_bases {
    void *text, *data, *function;
};
const void *find_compiled_frame(void *address,
                                struct frame_bases *bases) __asm__("_Unwind_Find_FDE");

/* Neither this nor a stub has a frame, so one description serves both. */
void uncounted_lookup(void) __attribute__((weak, visibility("hidden")));

static const void *find_frame(void *address, struct frame_bases *bases)
{
    const void *frame = find_compiled_frame(address, bases);
    if (!frame && room_holds_code((uintptr_t)address)) {
        frame = find_compiled_frame((void *)uncounted_lookup, bases);
        bases->function = address;
    }
    return frame;
}

bool tell_unwinder_of_stubs(void)
{
    sendlab_keep_loaded((void *)find_frame);
    struct image libgcc;
    return image_find((uintptr_t)_Unwind_GetRegionStart, &libgcc) &&
           image_redirect(&libgcc, "_Unwind_Find_FDE", (uintptr_t)find_frame);
}

/* A control character would end the line. */
static char *put_text(char *end, const char *text, size_t most)
{
    for (; *text && most; text++, most--)
        *end++ = (char)((uint8_t)*text < ' ' ? '?' : *text);
    return end;
}

static char *put_number(char *end, uintptr_t number, uintptr_t base, const char *suffix)
{
    uintptr_t unit = 1;
    while (number / unit >= base)
        unit *= base;
    for (; unit; unit /= base)
        *end++ = "0123456789abcdef"[number / unit % base];
    return put_text(end, suffix, SIZE_MAX);
}

void tell_perf_of_stub(const struct stub *stub, size_t size)
{
    char path[32] = "/tmp/perf-", line[320];
    put_number(path + sizeof "/tmp/perf-" - 1, (uintptr_t)KERNEL(getpid), 10, ".map");
    char *end = put_number(put_number(line, stub->address, 16, " "), size, 16, " objc_stub:");
    end = put_text(end, stub->count ? selector_name(stub->guards->key) : "", 256);
    *end++ = '\n';

    /* Anyone may have put something at that name, and another compiler may share the file. */
    const intptr_t file =
        KERNEL(openat, AT_FDCWD, path,
               O_WRONLY | O_CREAT | O_APPEND | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC, 0600);
    if (file < 0)
        return;
    struct stat found = {0};
    if (KERNEL(fstat, file, &found) == 0 && S_ISREG(found.st_mode) && found.st_nlink == 1 &&
        found.st_uid == KERNEL(geteuid))
        KERNEL(write, file, line, end - line);
    KERNEL(close, file);
}
