/* The stages that a message with no method goes through, with Foundation's NSInvocation. */
#import <Foundation/Foundation.h>

@interface Accountant : NSObject
- (int)taxOn:(int)amount;
- (double)scale:(double)value by:(double)factor;
@end

@implementation Accountant
- (int)taxOn:(int)amount
{
    return amount / 5;
}
- (double)scale:(double)value by:(double)factor
{
    return value * factor;
}
@end

@interface Person : NSObject {
  @public
    Accountant *accountant;
}
@end

/* Declared, and never implemented. */
@interface Person (Promised)
- (int)age;
- (int)taxOn:(int)amount;
- (double)scale:(double)value by:(double)factor;
- (void)fly;
@end

static int age(id self, SEL selector)
{
    (void)self;
    (void)selector;
    return 42;
}

@implementation Person
+ (BOOL)resolveInstanceMethod:(SEL)selector
{
    if (!sel_isEqual(selector, @selector(age)))
        return [super resolveInstanceMethod:selector];
    puts("  the resolver adds the method");
    return class_addMethod(self, selector, (IMP)(void (*)(void))age, "i@:");
}

- (id)forwardingTargetForSelector:(SEL)selector
{
    return sel_isEqual(selector, @selector(taxOn:)) ? accountant : nil;
}

- (NSMethodSignature *)methodSignatureForSelector:(SEL)selector
{
    NSMethodSignature *own = [super methodSignatureForSelector:selector];
    return own ? own : [accountant methodSignatureForSelector:selector];
}

- (void)forwardInvocation:(NSInvocation *)invocation
{
    puts("  forwardInvocation: doubles the factor");
    double factor;
    [invocation getArgument:&factor atIndex:3];
    factor *= 2;
    [invocation setArgument:&factor atIndex:3];
    [invocation invokeWithTarget:accountant];
}
@end

int main(void)
{
    NSAutoreleasePool *pool = [NSAutoreleasePool new];
    Person *person = [[Person new] autorelease];
    person->accountant = [[Accountant new] autorelease];

    puts("1. Resolving");
    printf("  age: %d\n", [person age]);
    printf("  age again: %d\n", [person age]);
    puts("2. Another target");
    printf("  tax on 100: %d\n", [person taxOn:100]);
    puts("3. An invocation");
    printf("  1.5 scaled by 3: %g\n", [person scale:1.5 by:3]);
    puts("4. Nothing handles it");
    @try {
        [(Person *)person->accountant fly];
    } @catch (NSException *exception) {
        printf("  %s\n", [[exception name] UTF8String]);
    }
    [pool release];
    return 0;
}
