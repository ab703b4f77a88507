/* One call site of each sort, for repeat.awk to copy from this file's assembly.
 *
 * The copy runs from a function's marker to its end, rare paths included. It leaves out the
 * prologue: enter.S makes one frame for all, and the replay's state stays in three callee-saved
 * registers. What remains is the send, as the compiler would emit it anywhere, and five or six
 * instructions that are the same for every subject. The functions themselves are never called. */
#include "bench/sites/site.h"
#include "bench/replay/pool.h"

#include <unistd.h>

#if defined(__x86_64__)
#define EVENTS_REGISTER "rbx"
#define STEP_REGISTER "r14"
#define CHECKSUM_REGISTER "r15"
#define OTHER_SAVED_REGISTERS "rbp", "r12", "r13"
#define JUMP_TO_SITE "jmp *%0"
#define SITE_OPERAND "m"
#elif defined(__aarch64__)
#define EVENTS_REGISTER "x19"
#define STEP_REGISTER "x20"
#define CHECKSUM_REGISTER "x21"
#define OTHER_SAVED_REGISTERS "x22", "x23", "x24", "x25", "x26", "x27", "x28"
#define JUMP_TO_SITE "br %0"
#define SITE_OPERAND "r"
#endif

const size_t replay_cell_bytes = SITE_CELL_BYTES;

#define TEXT_OF(number) #number
#define SET_SYMBOL(name, value) __asm__(".set " #name ", " TEXT_OF(value))
SET_SYMBOL(replay_group_sites, REPLAY_GROUP_SITES);
SET_SYMBOL(replay_group_gap, REPLAY_GROUP_GAP);
/* The branches of an inline probe are kept inside blocks of 32 bytes (mk/runtime.mk), and all
 * copies need the same padding for that. */
#if defined(SITE_INLINE) && defined(__x86_64__)
SET_SYMBOL(replay_site_alignment, 32);
#else
SET_SYMBOL(replay_site_alignment, 16);
#endif

#define STATE_IN_REGISTERS                                                                         \
    register const int32_t *held_events __asm__(EVENTS_REGISTER);                                  \
    register const struct replay_step *held_step __asm__(STEP_REGISTER);                           \
    register uint64_t held_checksum __asm__(CHECKSUM_REGISTER)

/* The call before the marker makes the compiler finish its prologue there. The section keeps GCC
 * from moving rare paths out of the function. The cell is defined after the marker, so each copy
 * has its own. */
#define SITE_TEMPLATE(name, copies, result)                                                        \
    extern site_cell name##_cell __asm__(".L" #name "_cell")                                       \
        __attribute__((visibility("hidden")));                                                     \
    __attribute__((used, hot, flatten, section(".text.replay_template"))) static void name##_site( \
        void)                                                                                      \
    {                                                                                              \
        STATE_IN_REGISTERS;                                                                        \
        getpid();                                                                                  \
        __asm__ volatile(".set replay_" #name "_copies, %c3\n"                                     \
                         "replay_" #name "_marker:\n"                                              \
                         ".pushsection .bss\n.balign %c4\n"                                        \
                         ".L" #name "_cell:\n.zero %c5\n.popsection"                               \
                         : "=r"(held_events), "=r"(held_step), "=r"(held_checksum)                 \
                         : "i"(copies), "i"(_Alignof(site_cell)), "i"(sizeof(site_cell))           \
                         : OTHER_SAVED_REGISTERS, "memory");                                       \
        const int32_t *const events = held_events;                                                 \
        const struct replay_step *const step = held_step;                                          \
        const uint64_t checksum = held_checksum;                                                   \
        const uint64_t folded = replay_fold(checksum, result);                                     \
        const struct replay_step *const next = (const void *)((const char *)step + *events);       \
        held_events = events + 1;                                                                  \
        held_step = next;                                                                          \
        held_checksum = folded;                                                                    \
        __asm__ volatile(JUMP_TO_SITE                                                              \
                         :                                                                         \
                         : SITE_OPERAND(next->site), "r"(held_events), "r"(held_step),             \
                           "r"(held_checksum)                                                      \
                         : "memory");                                                              \
        __builtin_unreachable();                                                                   \
    }

/* No more than the one load with which compiled code finds its superclass. */
#define START_OF(step) (*(Class *)(void *)(step)->receiver)

SITE_TEMPLATE(send, REPLAY_SEND_SITES,
              SITE_SEND(&send_cell, step->receiver, step->selector, step->known, 0))

SITE_TEMPLATE(super, REPLAY_SUPER_SITES,
              SITE_SEND_SUPER(&super_cell, step->receiver, START_OF(step), step->selector,
                              step->known, 0))

#ifdef SITE_DIRECT
#define RESPONDS(step) SITE_CALL((step)->known)((step)->receiver, (step)->selector, 0)
#else
#define RESPONDS(step) (uint64_t) class_respondsToSelector(START_OF(step), (step)->selector)
#endif

SITE_TEMPLATE(responds, REPLAY_RESPONDS_SITES, RESPONDS(step))
