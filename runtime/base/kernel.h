/* System calls without the C library, whose functions a program may replace with its own. These
 * leave errno alone, and none is a cancellation point. */
#pragma once

#include <stdint.h>
#include <sys/syscall.h>

/* KERNEL(name, arguments...). A failure gives its error number, negated. */
#define KERNEL(...) KERNEL_WITH_SIX(__VA_ARGS__, 0, 0, 0, 0, 0, 0, 0)
#define KERNEL_WITH_SIX(name, a, b, c, d, e, f, ...)                                               \
    call_kernel(SYS_##name, (intptr_t)(a), (intptr_t)(b), (intptr_t)(c), (intptr_t)(d),            \
                (intptr_t)(e), (intptr_t)(f))

static inline intptr_t call_kernel(intptr_t number, intptr_t a, intptr_t b, intptr_t c, intptr_t d,
                                   intptr_t e, intptr_t f)
{
#ifdef __x86_64__
    register intptr_t r10 __asm__("r10") = d, r8 __asm__("r8") = e, r9 __asm__("r9") = f;
    __asm__ volatile("syscall"
                     : "+a"(number)
                     : "D"(a), "S"(b), "d"(c), "r"(r10), "r"(r8), "r"(r9)
                     : "rcx", "r11", "memory");
    return number;
#else
    register intptr_t x8 __asm__("x8") = number, x0 __asm__("x0") = a, x1 __asm__("x1") = b,
                         x2 __asm__("x2") = c, x3 __asm__("x3") = d, x4 __asm__("x4") = e,
                         x5 __asm__("x5") = f;
    __asm__ volatile("svc #0"
                     : "+r"(x0)
                     : "r"(x8), "r"(x1), "r"(x2), "r"(x3), "r"(x4), "r"(x5)
                     : "memory");
    return x0;
#endif
}
