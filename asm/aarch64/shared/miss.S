/* Where a messenger goes when it misses, and the method that forwards. */
#include "../entry.inc"
#include "../miss.inc"

miss_path miss_entry, messenger_miss
miss_path forward_entry, forwarding_miss
