/* The writing end of the journal. */
#include "recording/recorders/objc/recorder.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static struct journal *journal;
static size_t capacity; /* In bytes. */

/* Points to true in the recorded process. The kernel clears it in a child, and does so before any
 * handler of pthread_atfork can send, and even if the fork runs none. */
static bool *ours;
static bool fork_counted;

/* True for the first. */
static bool count_process(void)
{
    return __atomic_fetch_add(&journal->processes, 1, __ATOMIC_RELAXED) == 0;
}

/* The descriptor is not kept, so the program may close or count its own. */
void journal_claim(void)
{
    const char *path = getenv(JOURNAL_VARIABLE);
    const int descriptor = path ? open(path, O_RDWR | O_CLOEXEC) : -1;
    if (descriptor < 0)
        return;
    /* The header comes first and alone, so that a lack of room for the rest can be reported. */
    capacity = (size_t)lseek(descriptor, 0, SEEK_END);
    void *header = mmap(NULL, sizeof *journal, PROT_READ | PROT_WRITE, MAP_SHARED, descriptor, 0);
    close(descriptor);
    if (header == MAP_FAILED)
        return;
    journal = header;
    const bool after_exec = journal->owner == (uint32_t)getpid();
    if (!after_exec && !count_process())
        return;
    journal->owner = (uint32_t)getpid();
    void *whole = mremap(header, sizeof *journal, capacity, MREMAP_MAYMOVE);
    if (whole != MAP_FAILED)
        journal = whole;
    bool *mark =
        mmap(NULL, sizeof *mark, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (whole == MAP_FAILED || mark == MAP_FAILED || madvise(mark, sizeof *mark, MADV_WIPEONFORK)) {
        journal_give_up();
        return;
    }
    *mark = true;
    ours = mark;
    madvise(whole, capacity, MADV_DONTDUMP);
    if (after_exec)
        journal_write((struct journal_record){.tag = JOURNAL_EXEC}, "");
}

bool journal_is_ours(void)
{
    return ours && *ours;
}

void journal_count_fork(void)
{
    if (ours && !*ours && !__atomic_load_n(&fork_counted, __ATOMIC_RELAXED) &&
        !__atomic_exchange_n(&fork_counted, true, __ATOMIC_RELAXED))
        count_process();
}

void journal_give_up(void)
{
    journal->trouble = JOURNAL_NO_MEMORY;
}

void journal_omit(enum journal_omission omission)
{
    __atomic_fetch_or(&journal->omissions, (uint16_t)omission, __ATOMIC_RELAXED);
}

static uint32_t *reserve(size_t words)
{
    if (sizeof *journal + (journal->length + words) * sizeof(uint32_t) > capacity)
        journal->trouble = JOURNAL_FULL;
    return journal->trouble ? NULL : &journal->words[journal->length];
}

static void commit(size_t words)
{
    __atomic_store_n(&journal->length, journal->length + (uint32_t)words, __ATOMIC_RELEASE);
}

void journal_write(struct journal_record record, const char *text)
{
    const size_t record_words = sizeof record / sizeof(uint32_t), text_bytes = strlen(text) + 1;
    record.text_words = (uint32_t)((text_bytes + sizeof(uint32_t) - 1) / sizeof(uint32_t));
    uint32_t *words = reserve(record_words + record.text_words);
    if (!words)
        return;
    memcpy(words, &record, sizeof record);
    memcpy(words + record_words, text, text_bytes);
    commit(record_words + record.text_words);
}

void journal_repeat(uint32_t step)
{
    uint32_t *word = reserve(1);
    if (!word)
        return;
    *word = step;
    commit(1);
}
