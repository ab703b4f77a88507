/* Where a messenger goes when it misses, and the methods that forward. */
#include "../entry.inc"
#include "../miss.inc"

miss_path miss_entry, SAVED_RDI, %rsi, RESULT_IN_REGISTERS, messenger_miss
miss_path miss_entry_stret, SAVED_RSI, %rdx, RESULT_IN_MEMORY, messenger_miss

private_function forward_entry
    xor %r10d, %r10d
    jmp miss_entry
end_function forward_entry

private_function forward_entry_stret
    xor %r10d, %r10d
    jmp miss_entry_stret
end_function forward_entry_stret
