/* Threads are looked at one at a time. One asleep in a system call is left asleep, so that its call
 * is not interrupted and it may block signals; only a running one is sent a signal. */
#include "runtime/reclaim/thread_scan.h"

#include "runtime/base/globals.h"
#include "runtime/reclaim/procfs.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/single_threaded.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

enum {
    POLL_NANOSECONDS = 200 * 1000,
    POLLS_WHILE_BLOCKED = 250, /* Enough for a thread that is starting another, or exiting. */
    POLLS_FOR_AN_ANSWER = 5000,
    LISTINGS = 8,
    LARGEST_STACK = 64 * 1024 * 1024,
    MOST_EMULATOR_THREADS = 4,
};

static word_visitor *visitor;
static int memory_file;
static uintptr_t *mapping_ends;
static size_t mapping_count;

/* The thread that is to scan itself. Whoever resets it first, that thread or the asker, owns the
 * request, so a late signal does nothing. */
static pid_t asked_thread;
static sem_t answered;
static bool answer;

/* Through a file, so that a stack unmapped meanwhile is a short read and not a fault. */
static bool scan_stack(uintptr_t stack_pointer)
{
    static uintptr_t words[512];
    uintptr_t address = stack_pointer & ~(sizeof(uintptr_t) - 1);
    size_t mapping = 0;
    while (mapping < mapping_count && mapping_ends[mapping] <= address)
        mapping++;
    if (mapping == mapping_count)
        return false;
    const uintptr_t limit = address + LARGEST_STACK;
    const uintptr_t end = mapping_ends[mapping] < limit ? mapping_ends[mapping] : limit;
    while (address < end) {
        const size_t wanted = end - address < sizeof words ? end - address : sizeof words;
        const ssize_t length = pread(memory_file, words, wanted, (off_t)address);
        if (length <= 0)
            return false;
        visitor(words, (size_t)length / sizeof *words);
        address += (size_t)length;
    }
    return true;
}

static __attribute__((noinline)) bool scan_own_stack(void)
{
    /* From an alternate stack, the interrupted frames are out of sight. */
    stack_t alternate;
    if (sigaltstack(NULL, &alternate) != 0 || (alternate.ss_flags & SS_ONSTACK))
        return false;
    return scan_stack((uintptr_t)__builtin_frame_address(0));
}

static bool take_request(pid_t thread)
{
    return __atomic_compare_exchange_n(&asked_thread, &thread, 0, false, __ATOMIC_ACQ_REL,
                                       __ATOMIC_ACQUIRE);
}

/* The kernel has saved the interrupted registers on this stack. */
static void answer_signal(int signal_number)
{
    (void)signal_number;
    /* ThreadSanitizer calls handlers later, as plain functions, with registers still live. */
    __builtin_unwind_init();
    const int saved_errno = errno;
    if (take_request(gettid())) {
        int cancellation = 0;
        pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancellation);
        answer = scan_own_stack();
        sem_post(&answered);
        pthread_setcancelstate(cancellation, NULL);
    }
    errno = saved_errno;
}

static bool claim_signal(int signal_number)
{
    struct sigaction action;
    if (sigaction(signal_number, NULL, &action) != 0)
        return false;
    if (action.sa_handler != SIG_DFL)
        return action.sa_handler == answer_signal;
    action = (struct sigaction){.sa_handler = answer_signal, .sa_flags = SA_RESTART};
    sigfillset(&action.sa_mask);
    return sigaction(signal_number, &action, NULL) == 0;
}

/* A signal that the program does not handle at this moment, or 0. A stray SIGURG is harmless. */
static int choose_signal(void)
{
    if (claim_signal(SIGURG))
        return SIGURG;
    /* Emulators keep the topmost real-time signals. */
    for (int signal_number = SIGRTMAX - 4; signal_number >= SIGRTMIN; signal_number--)
        if (claim_signal(signal_number))
            return signal_number;
    return 0;
}

static bool answered_within_one_poll(void)
{
    struct timespec deadline;
    clock_gettime(CLOCK_REALTIME, &deadline);
    deadline.tv_nsec += POLL_NANOSECONDS;
    deadline.tv_sec += deadline.tv_nsec / 1000000000;
    deadline.tv_nsec %= 1000000000;
    return sem_timedwait(&answered, &deadline) == 0;
}

/* A thread can sleep in a signal handler that interrupted a probe. If it wakes during the scan, a
 * pointer may move from its stack to a register unseen, so it must be in the same call after. */
static bool scan_sleeper(pid_t thread)
{
    struct system_call before;
    struct system_call after;
    return procfs_read_system_call(thread, &before) && scan_stack(before.stack_pointer) &&
           procfs_read_system_call(thread, &after) && after.number == before.number &&
           after.stack_pointer == before.stack_pointer;
}

static bool scan_thread(pid_t thread, bool trust_sleepers)
{
    int32_t blocked_polls = 0;
    bool signalled = false;
    for (int32_t poll = 0; poll < POLLS_FOR_AN_ANSWER; poll++) {
        if (trust_sleepers && scan_sleeper(thread))
            return true;
        const int signal_number = choose_signal();
        if (!signal_number)
            return false;
        const enum signal_reception reception = procfs_signal_reception(thread, signal_number);
        if (reception == THREAD_GONE)
            return true;
        if (reception == SIGNAL_BLOCKED && !signalled && ++blocked_polls > POLLS_WHILE_BLOCKED)
            return false;

        __atomic_store_n(&asked_thread, thread, __ATOMIC_RELEASE);
        /* Again each time, since an earlier signal may have found no request. */
        if (reception == SIGNAL_DELIVERABLE && (!signalled || signal_number == SIGURG || poll < 50))
            signalled = tgkill(getpid(), thread, signal_number) == 0;
        if (answered_within_one_poll())
            return answer;
        if (!take_request(thread)) {
            while (sem_wait(&answered) != 0)
                continue;
            return answer;
        }
    }
    return false;
}

/* Under qemu-user or Valgrind the kernel describes the emulator, which may be asleep while its
 * guest is in a probe. The test is whether the kernel's account of this very read is right. */
static bool kernel_describes_us(void)
{
    struct system_call call;
    return procfs_read_system_call(gettid(), &call) && call.number == SYS_read &&
           (uintptr_t)__builtin_frame_address(0) - call.stack_pointer < (uintptr_t)64 * 1024;
}

/* Threads that the C library did not start are an emulator's, and never answer. */
static pid_t emulator_threads[MOST_EMULATOR_THREADS];
static size_t emulator_thread_count;

static void find_emulator_threads(void)
{
    pid_t *threads = NULL;
    const size_t count = procfs_list_threads(&threads);
    emulator_thread_count = 0;
    for (size_t i = 0; i < count && emulator_thread_count < MOST_EMULATOR_THREADS; i++)
        if (threads[i] != gettid())
            emulator_threads[emulator_thread_count++] = threads[i];
    free(threads);
}

__attribute__((constructor(102))) static void prepare(void)
{
    if (backend_reach == SENDLAB_ANY_BLOCK && __libc_single_threaded)
        find_emulator_threads();
    if (emulator_thread_count)
        pthread_atfork(NULL, NULL, find_emulator_threads);
}

static bool may_send_messages(pid_t thread)
{
    for (size_t i = 0; i < emulator_thread_count; i++)
        if (emulator_threads[i] == thread)
            return false;
    return thread != gettid();
}

/* A listing can skip a live thread when another exits, so two must agree. */
static size_t list_threads_reliably(pid_t **threads)
{
    size_t count = procfs_list_threads(threads);
    for (int32_t listing = 0; listing < LISTINGS && count; listing++) {
        pid_t *const earlier = *threads;
        const size_t earlier_count = count;
        count = procfs_list_threads(threads);
        const bool same =
            count == earlier_count && memcmp(earlier, *threads, count * sizeof(pid_t)) == 0;
        free(earlier);
        if (same)
            return count;
    }
    return 0;
}

bool thread_scan(word_visitor *visit)
{
    /* Every unlinking store is visible before any thread is judged. */
    __atomic_exchange_n(&asked_thread, 0, __ATOMIC_SEQ_CST);
    sem_init(&answered, 0, 0);
    pid_t *threads = NULL;
    const size_t count = list_threads_reliably(&threads);
    visitor = visit;
    mapping_count = procfs_list_mapping_ends(&mapping_ends);
    memory_file = open("/proc/thread-self/mem", O_RDONLY | O_CLOEXEC);
    const bool trust_sleepers = kernel_describes_us();

    bool complete = count > 0 && mapping_count > 0 && memory_file >= 0;
    for (size_t i = 0; complete && i < count; i++)
        if (may_send_messages(threads[i]))
            complete = scan_thread(threads[i], trust_sleepers);

    if (memory_file >= 0)
        close(memory_file);
    free(mapping_ends);
    free(threads);
    return complete;
}
