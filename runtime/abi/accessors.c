/* The bodies of synthesized accessors. An atomic one takes a lock chosen by the variable's address,
 * and sends no message while it holds it.
 *
 * A getter must retain its value before a setter releases it. So it lists the value as borrowed,
 * and a setter that finds the old value on that list leaves the release to the borrower. */
#include "runtime/abi/abi.h"
#include "runtime/base/sending.h"
#include "runtime/selector/selector.h"

#include <string.h>

enum { STRIPE_BITS = 5 };

/* On the getter's stack. */
struct loan {
    struct loan *next;
    struct stripe *stripe;
    id value;
    size_t releases_owed;
};

static struct stripe {
    _Alignas(64) struct lock lock;
    struct loan *loans;
} stripes[1 << STRIPE_BITS];

static struct stripe *stripe_for(const void *address)
{
    return &stripes[address_hash(address, STRIPE_BITS)];
}

/* False if the value is not on loan, and so is the caller's to release. */
static bool leave_to_borrower(struct stripe *stripe, id value, size_t releases)
{
    struct loan *loan = stripe->loans;
    while (loan && loan->value != value)
        loan = loan->next;
    if (loan)
        loan->releases_owed += releases;
    return loan != NULL;
}

static id copy_of(id object)
{
    SEL selector = SELECTOR("copyWithZone:");
    return ((id(*)(id, SEL, void *))objc_msg_lookup(object, selector))(object, selector, NULL);
}

static void end_loan(struct loan *loan)
{
    struct stripe *const stripe = loan->stripe;
    const bool entered = lock_enter(&stripe->lock);
    struct loan **link = &stripe->loans;
    while (*link && *link != loan)
        link = &(*link)->next;
    if (*link)
        *link = loan->next;
    size_t releases = loan->releases_owed;
    if (releases && leave_to_borrower(stripe, loan->value, releases))
        releases = 0;
    lock_leave(&stripe->lock, entered);
    for (; releases > 0; releases--)
        send_plain(loan->value, SELECTOR("release"));
}

static id retain_value(id const *ivar)
{
    struct stripe *const stripe = stripe_for(ivar);
    const bool entered = lock_enter(&stripe->lock);
    /* It ends even if -retain throws. */
    struct loan loan __attribute__((cleanup(end_loan))) = {stripe->loans, stripe, *ivar, 0};
    SENDLAB_STORE(stripe->loans, &loan);
    lock_leave(&stripe->lock, entered);
    return send_plain(loan.value, SELECTOR("retain"));
}

id objc_getProperty(id self, UNUSED SEL command, ptrdiff_t offset, BOOL atomic)
{
    if (!self)
        return nil;
    id *ivar = (id *)((char *)self + offset);
    return atomic ? send_plain(retain_value(ivar), SELECTOR("autorelease")) : *ivar;
}

void objc_setProperty(id self, UNUSED SEL command, ptrdiff_t offset, id value, BOOL atomic,
                      BOOL copy)
{
    if (!self)
        return;
    id *ivar = (id *)((char *)self + offset);
    id kept = copy ? copy_of(value) : send_plain(value, SELECTOR("retain"));
    struct stripe *const stripe = stripe_for(ivar);
    const bool entered = atomic && lock_enter(&stripe->lock);
    id previous = *ivar;
    *ivar = kept;
    const bool is_borrowed = atomic && leave_to_borrower(stripe, previous, 1);
    lock_leave(&stripe->lock, entered);
    if (!is_borrowed)
        send_plain(previous, SELECTOR("release"));
}

/* Either side may be the variable, so both are locked, in one order for every thread. */
void objc_copyStruct(void *to, const void *from, ptrdiff_t size, BOOL atomic, BOOL has_objects)
{
    (void)has_objects;
    struct stripe *const one = stripe_for(to);
    struct stripe *const other = stripe_for(from);
    struct stripe *const first = one < other ? one : other;
    struct stripe *const second = one < other ? other : one;
    const bool entered_first = atomic && lock_enter(&first->lock);
    const bool entered_second = atomic && lock_enter(&second->lock);
    memmove(to, from, (size_t)size);
    lock_leave(&second->lock, entered_second);
    lock_leave(&first->lock, entered_first);
}

__typeof__(objc_copyStruct) objc_getPropertyStruct __attribute__((alias("objc_copyStruct")));
__typeof__(objc_copyStruct) objc_setPropertyStruct __attribute__((alias("objc_copyStruct")));

void accessors_after_fork(void)
{
    memset(stripes, 0, sizeof stripes);
}
