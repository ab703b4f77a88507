/* Where a messenger goes when it misses, and the method that forwards. */
#include "../entry.inc"
#include "../miss.inc"

miss_path miss_entry, SAVED_RDI, %rsi, RESULT_IN_REGISTERS, messenger_miss
miss_path miss_entry_stret, SAVED_RSI, %rdx, RESULT_IN_MEMORY, messenger_miss
miss_path forward_entry, SAVED_RDI, %rsi, RESULT_IN_REGISTERS, forwarding_miss
