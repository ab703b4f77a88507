/* Where stubs go. */
#include "runtime/patch/room.h"
#include "runtime/reclaim/reclaim.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cmocka.h>

enum { PAGES = 16, STUB_BYTES = 128, CONFUSED_DISTANCE = 1 << 24 };

void *memory_allocate(size_t size, enum memory_use use)
{
    (void)use;
    static char room[4096];
    static size_t used;
    used += size;
    return room + used - size;
}

static void heat(uintptr_t address, uintptr_t bytes)
{
    for (uintptr_t offset = 0; offset < bytes; offset += 256)
        room_note_busy_code(address + 3 * (uintptr_t)CONFUSED_DISTANCE + offset);
}

static void a_stub_avoids_the_low_bits_of_busy_code(void **state)
{
    (void)state;
    const uintptr_t page = (uintptr_t)getpagesize();
    void *const vacant = mmap(NULL, PAGES * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    assert_int_equal(munmap(vacant, PAGES * page), 0);
    const struct window window = {(uintptr_t)vacant, (uintptr_t)vacant + PAGES * page - 1};
    for (uintptr_t index = 0; index < PAGES; index++)
        if (index != 3 && index != 9)
            heat(window.low + index * page, page);
    const uintptr_t first = (room_find(ROOM_FOR_CODE, window, STUB_BYTES) - window.low) / page;
    assert_true(first == 3 || first == 9);
    room_take(ROOM_FOR_CODE, STUB_BYTES);
    assert_int_equal((room_find(ROOM_FOR_CODE, window, STUB_BYTES) - window.low) / page, first);

    heat(window.low + first * page, page);
    assert_int_equal((room_find(ROOM_FOR_CODE, window, STUB_BYTES) - window.low) / page,
                     12 - first);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_stub_avoids_the_low_bits_of_busy_code)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
