/* An open-addressing map that only grows. It stays off the heap, which the program may replace. */
#include "recording/recorders/objc/recorder.h"

#include <sys/mman.h>

enum { FIRST_CAPACITY = 1 << 16 };

static struct note *notes;
static size_t capacity, count;

static struct note *slot_for(struct note_key key)
{
    const uint64_t multiplier = 0x9e3779b97f4a7c15;
    uint64_t hash = (key.topic + (uintptr_t)key.subject) * multiplier;
    hash = (hash + (uintptr_t)key.site) * multiplier;
    hash = (hash + key.selector) * multiplier;
    for (size_t index = hash >> 32;; index++) {
        struct note *note = &notes[index & (capacity - 1)];
        if (!note->key.topic || (note->key.topic == key.topic && note->key.subject == key.subject &&
                                 note->key.site == key.site && note->key.selector == key.selector))
            return note;
    }
}

static bool grow(void)
{
    struct note *old = notes;
    const size_t old_capacity = capacity, new_capacity = capacity ? capacity * 2 : FIRST_CAPACITY;
    void *block = mmap(NULL, new_capacity * sizeof *notes, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (block == MAP_FAILED)
        return false;
    notes = block;
    capacity = new_capacity;
    for (size_t index = 0; index < old_capacity; index++)
        if (old[index].key.topic)
            *slot_for(old[index].key) = old[index];
    if (old)
        munmap(old, old_capacity * sizeof *old);
    return true;
}

struct note *note_find(struct note_key key)
{
    struct note *note = capacity ? slot_for(key) : NULL;
    return note && note->key.topic ? note : NULL;
}

struct note *note_make(struct note_key key)
{
    if (count >= capacity / 2 && !grow()) {
        static struct note discarded;
        journal_give_up();
        return &discarded;
    }
    struct note *note = slot_for(key);
    if (!note->key.topic) {
        note->key = key;
        count++;
    }
    return note;
}
