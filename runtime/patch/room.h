/* Memory at chosen addresses, which is never given back. All of this needs the lock. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

extern size_t page_size;

static inline uintptr_t page_of(uintptr_t address)
{
    return address & ~(page_size - 1);
}

/* Addresses from `low` to `high`, both included. */
struct window {
    uintptr_t low, high;
};

/* Room for code is to be written by code_replace. */
enum room { ROOM_FOR_CODE, ROOM_FOR_GUARDS };

/* Code has been seen to run there, so stubs should keep out of its way. */
void room_note_busy_code(uintptr_t address);

/* The start, inside the window, of `size` free bytes, or 0. They stay free until room_take. */
uintptr_t room_find(enum room room, struct window window, size_t size);
/* Takes the first `size` of the bytes found last. */
void room_take(enum room room, size_t size);

size_t room_bytes(void);

/* This one needs no lock. */
bool room_holds_code(uintptr_t address);
