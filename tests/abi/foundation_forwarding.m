/* Under Foundation's NSObject, a target is asked for before a signature or an invocation. */
#import <Foundation/Foundation.h>

#include "expect.h"

struct wide {
    long first, second, third, last;
};

@interface Deputy : NSObject
@end

@implementation Deputy
- (long)twice:(long)number
{
    return 2 * number;
}
- (struct wide)spread:(long)number
{
    return (struct wide){number, 0, 0, number + 3};
}
@end

@interface Chief : NSObject {
  @public
    id target;
}
@end

@implementation Chief
- (id)forwardingTargetForSelector:(SEL)selector
{
    log_event("T");
    return target;
}
- (NSMethodSignature *)methodSignatureForSelector:(SEL)selector
{
    log_event("S");
    return [Deputy instanceMethodSignatureForSelector:selector];
}
- (void)forwardInvocation:(NSInvocation *)invocation
{
    log_event("F");
    [invocation invokeWithTarget:[[Deputy new] autorelease]];
}
@end

int main(void)
{
    NSAutoreleasePool *pool = [NSAutoreleasePool new];
    Chief *chief = [[Chief new] autorelease];
    SEL untyped = sel_registerName("spread:");
    struct wide (*spread)(id, SEL, long) = (void *)[chief methodForSelector:untyped];
    EXPECT(logged(""));

    chief->target = [[Deputy new] autorelease];
    EXPECT([(Deputy *)chief twice:4] == 8 && logged("T"));
    EXPECT([(Deputy *)chief spread:4].last == 7 && logged("T"));
    EXPECT(spread(chief, untyped, 5).last == 8 && logged("T"));

    chief->target = nil;
    EXPECT([(Deputy *)chief twice:4] == 8 && logged("T S F"));
    /* GNUstep asks again when the selector has no types. */
    EXPECT(spread(chief, untyped, 5).last == 8 && logged("T S S F"));
    [pool release];
    return 0;
}
