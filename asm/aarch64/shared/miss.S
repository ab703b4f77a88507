/* Where a messenger goes when it misses, and the method that forwards. */
#include "../entry.inc"
#include "../miss.inc"

miss_path miss_entry, messenger_miss

private_function forward_entry
    mov x9, xzr
    b miss_entry
end_function forward_entry

.hidden forward_entry_stret
alias forward_entry_stret, forward_entry
