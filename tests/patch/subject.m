/* Sends of every form, each from a site that is patched before its last rounds. */
#define IMPLEMENT_ROOT
#include "../abi/root.h"

#include <stdarg.h>
#include <string.h>

struct large {
    long words[4];
};

static long set_by_initialize;

@interface Shape : Root
- (long)sides;
- (long)add:(long)a to:(long)b and:(long)c and:(long)d and:(long)e and:(long)f;
- (double)scale:(double)factor;
- (long double)precise;
- (struct large)large:(long)last;
- (double)sum:(int)count, ...;
- (void)raiseIf:(long)condition;
+ (long)echo:(long)value;
@end

@implementation Shape
- (long)sides
{
    return 0;
}
- (long)add:(long)a to:(long)b and:(long)c and:(long)d and:(long)e and:(long)f
{
    return a + 2 * b + 3 * c + 4 * d + 5 * e + 6 * f;
}
- (double)scale:(double)factor
{
    return factor * (double)[self sides];
}
- (long double)precise
{
    return [self sides];
}
- (struct large)large:(long)last
{
    return (struct large){{[self sides], 0, 0, last}};
}
- (double)sum:(int)count, ...
{
    va_list terms;
    va_start(terms, count);
    double sum = 0;
    while (count-- > 0)
        sum += va_arg(terms, double);
    va_end(terms);
    return sum;
}
- (void)raiseIf:(long)condition
{
    if (condition)
        @throw self;
}
+ (long)echo:(long)value
{
    return value;
}
@end

@interface Triangle : Shape
@end
@implementation Triangle
- (long)sides
{
    return [super sides] + 3;
}
@end

@interface Unready : Shape
@end
@implementation Unready
+ (void)initialize
{
    set_by_initialize = 7;
    @throw [Shape new];
}
@end

static long five(id self, SEL selector)
{
    (void)self, (void)selector;
    return 5;
}

__attribute__((noinline)) static long catches(Shape *shape, long condition)
{
    @try {
        [shape raiseIf:condition];
    } @catch (Shape *thrown) {
        return 1;
    }
    return 0;
}

__attribute__((noinline)) static void use(Shape *shape, long sides, long round)
{
    EXPECT([shape sides] == sides);
    EXPECT([shape add:1 to:2 and:3 and:4 and:5 and:round] == (shape ? 55 + 6 * round : 0));
    EXPECT([shape scale:1.5] == 1.5 * (double)sides);
    EXPECT(([shape sum:2, 0.5, (double)round]) == (shape ? 0.5 + (double)round : 0));
    EXPECT(catches(shape, round % 2) == (shape && round % 2));
    EXPECT([Triangle echo:round] == round);
    if (shape) {
        EXPECT([shape precise] == sides);
        const struct large large = [shape large:round];
        EXPECT(large.words[0] == sides && large.words[3] == round);
    }
}

/* Without PIE, this makes the program's linkage table the way to memcpy for every library too. */
static void *(*volatile copier)(void *, const void *, size_t);

int main(void)
{
    copier = memcpy;
    Shape *const shape = [Shape new], *const triangle = [Triangle new];
    for (long round = 0; round < 40; round++) {
        if (round == 20)
            class_replaceMethod([Shape class], @selector(sides), (IMP)(void (*)(void))five, "l@:");
        use(triangle, round < 20 ? 3 : 8, round);
        use(shape, round < 20 ? 0 : 5, round);
        use(nil, 0, round);
    }
    EXPECT(catches(class_createInstance(objc_getClass("Unready"), 0), 0) && set_by_initialize == 7);
    return 0;
}
