/* On the inline path, warm sends, super sends and class references do not enter the library. It is
 * linked with --wrap for each way in. Its own names are those that back ends use. */
#define _GNU_SOURCE
#define IMPLEMENT_ROOT
#include "counter.h"

typedef int bool;
struct table {
    bool fill, entry;
};
static struct table hash = {1, 2};
enum { FIRST_SLOTS, IDENTITY };

static long entries;

#define COUNTED(name)                                                                              \
    void *__real_##name(void *, void *, void *, void *);                                           \
    void *__wrap_##name(void *first, void *second, void *third, void *fourth)                      \
    {                                                                                              \
        entries++;                                                                                 \
        return __real_##name(first, second, third, fourth);                                        \
    }
// NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names.
COUNTED(sendlab_whole_lookup)
COUNTED(sendlab_whole_lookup_super)
COUNTED(sendlab_required_class)
COUNTED(sendlab_optional_class)
// NOLINTEND(bugprone-reserved-identifier)

@implementation Counter
- (long)value
{
    return hash.entry;
}
@end

@implementation Heir
- (long)value
{
    return [super value] + IDENTITY;
}
@end

__attribute__((noinline)) static long send(Heir *heir)
{
    return [heir value] + ([Root class] != Nil);
}

int main(void)
{
    EXPECT(strchrnul("only with _GNU_SOURCE", '_')[1] == 'G');
    Heir *heir = class_createInstance(objc_getClass("Heir"), 0);
    EXPECT(send(heir) == 4);
    EXPECT(entries == 4);
    for (int round = 0; round < 100; round++)
        EXPECT(send(heir) == 4);
    EXPECT(entries == 4);
    return 0;
}
