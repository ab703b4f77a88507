/* What programs written for GCC's runtime rely on, beyond its headers. */
#define IMPLEMENT_ROOT
#include "root.h"

#include <objc/message.h>

// NOLINTNEXTLINE(bugprone-reserved-identifier): SOPE declares it so too.
BOOL __objc_responds_to(id object, SEL selector);

@interface Scale : Root
- (long)weigh:(int)grams;
@end
@implementation Scale
+ (void)initialize
{
    log_event("initialize");
}
- (long)weigh:(int)grams
{
    return grams;
}
@end

@interface Relay : Root
@end
@implementation Relay
// clang-format off
- (void *)forward:(SEL)missing :(void *)arguments
// clang-format on
{
    log_event(sel_getName(missing));
    return NULL;
}
@end

@interface Complainer : Root
@end
@implementation Complainer
- (id)doesNotRecognize:(SEL)missing
{
    log_event("unknown");
    log_event(sel_getName(missing));
    return nil;
}
@end

int main(void)
{
    id scale = class_createInstance(objc_getClass("Scale"), 0);
    EXPECT(__objc_responds_to(scale, @selector(weigh:)) && logged("initialize"));
    EXPECT(!__objc_responds_to(scale, @selector(fly)));

    [(Scale *)[Relay new] weigh:1];
    [(Scale *)[Complainer new] weigh:1];
    EXPECT(logged("weigh: unknown weigh:"));

    const char *const compiled =
        method_getTypeEncoding(class_getInstanceMethod([Scale class], @selector(weigh:)));
    SEL by_hand = sel_registerTypedName("weigh:", "q12@0:4i8");
    EXPECT(by_hand == sel_registerTypedName("weigh:", compiled));
    EXPECT(strcmp(sel_getTypeEncoding(by_hand), compiled) == 0);
    EXPECT(by_hand != sel_registerTypedName("weigh:", "q12@0:4d8"));

    const IMP weigh = objc_msg_lookup(scale, by_hand);
    EXPECT(class_addMethod([Relay class], by_hand, weigh, "q@:i"));
    EXPECT(strcmp(method_getTypeEncoding(class_getInstanceMethod([Relay class], by_hand)),
                  "q@:i") == 0);
    return 0;
}
