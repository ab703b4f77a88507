/* Four threads take orders from one counter. Each order is built, written as a property list and as
 * an archive, read back, and added to a shared ledger. What is printed does not depend on which
 * thread took which order. */
#import <Foundation/Foundation.h>
#include <unistd.h>

#ifndef ORDERS
#define ORDERS 3000
#endif

enum { THREADS = 4, CUSTOMERS = 12 };

@interface Ledger : NSObject {
    NSMutableDictionary *totals;
    NSDictionary *latest;
    NSConditionLock *finished;
    int taken;
}
@property(retain) NSDictionary *latest;
- (void)fillOrders;
- (void)print;
@end

static NSDictionary *make_order(int number)
{
    NSMutableArray *lines = [NSMutableArray array];
    for (int line = 0; line <= number % 5; line++) {
        NSString *part = [NSString stringWithFormat:@"part-%d", (number * 7 + line) % 97];
        NSNumber *price = [NSNumber numberWithInt:100 + (number + line * 31) % 900];
        [lines addObject:[NSArray arrayWithObjects:[part uppercaseString], price, nil]];
    }
    NSString *customer = [NSString stringWithFormat:@"customer %02d", number % CUSTOMERS];
    return [NSDictionary dictionaryWithObjectsAndKeys:customer, @"customer", lines, @"lines", nil];
}

static NSDictionary *write_and_read(NSDictionary *order)
{
    NSData *text = [NSPropertyListSerialization dataWithPropertyList:order
                                                              format:NSPropertyListXMLFormat_v1_0
                                                             options:0
                                                               error:NULL];
    order = [NSPropertyListSerialization propertyListWithData:text
                                                      options:0
                                                       format:NULL
                                                        error:NULL];
    return [NSUnarchiver unarchiveObjectWithData:[NSArchiver archivedDataWithRootObject:order]];
}

@implementation Ledger
@synthesize latest;

- (void)dealloc
{
    [totals release];
    [latest release];
    [finished release];
    [super dealloc];
}

- (BOOL)fillOneOrder
{
    int number = 0;
    @synchronized(self) {
        number = taken++;
    }
    if (number >= ORDERS)
        return NO;

    NSAutoreleasePool *pool = [NSAutoreleasePool new];
    NSDictionary *order = write_and_read(make_order(number));
    self.latest = order;
    long sum = (long)[self.latest count];
    for (NSArray *line in [order objectForKey:@"lines"])
        sum += [[line lastObject] longValue];
    NSString *customer = [order objectForKey:@"customer"];
    @synchronized(totals) {
        sum += [[totals objectForKey:customer] longValue];
        [totals setObject:[NSNumber numberWithLong:sum] forKey:customer];
    }
    [pool release];
    return YES;
}

- (void)work:(id)unused
{
    (void)unused;
    while ([self fillOneOrder])
        continue;
    [finished lock];
    [finished unlockWithCondition:[finished condition] + 1];
}

- (void)fillOrders
{
    totals = [NSMutableDictionary new];
    finished = [[NSConditionLock alloc] initWithCondition:0];
    /* GNUstep can deadlock on any runtime when threads first use its classes together. */
    for (int i = 0; i < 5; i++)
        [self fillOneOrder];
    for (int i = 0; i < THREADS; i++)
        [NSThread detachNewThreadSelector:@selector(work:) toTarget:self withObject:nil];
    [finished lockWhenCondition:THREADS];
    [finished unlock];
}

- (void)print
{
    for (NSString *customer in [[totals allKeys] sortedArrayUsingSelector:@selector(compare:)])
        printf("%s: %ld\n", [customer UTF8String], [[totals objectForKey:customer] longValue]);
}
@end

int main(void)
{
    [NSAutoreleasePool new];
    Ledger *ledger = [Ledger new];
    [ledger fillOrders];
    [ledger print];
    /* Foundation's own exit would race with threads that are still ending. */
    fflush(stdout);
    _exit(0);
}
