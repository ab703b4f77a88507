/* The program that docs/watching.md follows. */
#include <objc/Object.h>
#include <objc/runtime.h>

@interface Animal : Object
@end
@implementation Animal
+ (void)initialize
{
}
- (void)eat
{
}
@end

@interface Dog : Animal
@end
@implementation Dog
- (void)bark
{
}
- (void)growl
{
}
- (void)beg
{
    [super eat];
}
@end

int main(void)
{
    id dog = class_createInstance(objc_getClass("Dog"), 0);
    int meals = 1000000;
    while (meals--)
        [dog eat];
    [dog beg];
    [dog bark];
    method_exchangeImplementations(class_getInstanceMethod(object_getClass(dog), @selector(bark)),
                                   class_getInstanceMethod(object_getClass(dog), @selector(growl)));
    [dog bark];
    object_dispose(dog);
    return 0;
}
