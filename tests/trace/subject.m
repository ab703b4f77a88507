/* A program for record_test.sh to record. Its argument picks a scene. */
#include <objc/message.h>
#include <objc/runtime.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

__attribute__((objc_root_class))
@interface Base {
    Class isa;
}
@end

@implementation Base
+ (id)make
{
    return class_createInstance(self, 0);
}
- (void)ping
{
}
- (void)inChild
{
}
@end

@interface Derived : Base
@end

@implementation Derived
- (void)ping
{
    [super ping];
}
@end

@interface Base (AddedLater)
- (void)pong;
@end

static const char *program;

static void ping(id object, int count)
{
    while (count--)
        [object ping];
}

static void sends(void)
{
    ping([Base make], 2);
    ping([Derived make], 1);
    ping(nil, 1);
    class_respondsToSelector(objc_getClass("Base"), @selector(pong));
}

static void pong(void) {}

static void changes(void)
{
    Class base = objc_getClass("Base");
    id object = [Base make];
    class_addMethod(base, @selector(pong), (IMP)pong, "v@:");
    [object pong];
    method_exchangeImplementations(class_getInstanceMethod(base, @selector(pong)),
                                   class_getInstanceMethod(base, @selector(ping)));
    [object pong];
    Class late = objc_allocateClassPair(base, "Late class", 0);
    objc_registerClassPair(late);
    [class_createInstance(late, 0) pong];
    class_replaceMethod(late, @selector(pong), (IMP)pong, "v@:");
}

static void child(void)
{
    [[Base make] inChild];
}

static void children(void)
{
    id object = [Base make];
    for (int executes = 0; executes < 2; executes++) {
        ping(object, 1);
        if (fork() == 0) {
            if (executes)
                execl(program, program, "child", NULL);
            child();
            exit(0);
        }
        wait(NULL);
    }
    ping(object, 1);
}

/* The first fork runs no handlers, and the second runs one that sends. */
static void odd_forks(void)
{
    pthread_atfork(NULL, NULL, child);
    if (syscall(SYS_clone, SIGCHLD, 0, 0, 0, 0) == 0 || fork() == 0) {
        child();
        _exit(0);
    }
    while (wait(NULL) > 0)
        continue;
    sends();
}

static void only_child(void)
{
    if (fork() == 0)
        child();
    wait(NULL);
}

static void *ping_often(void *object)
{
    ping(object, 20000);
    return NULL;
}

static void threads(void)
{
    pthread_t started[4];
    id base = [Base make], derived = [Derived make];
    for (int index = 0; index < 4; index++)
        pthread_create(&started[index], NULL, ping_often, index ? base : derived);
    for (int index = 0; index < 4; index++)
        pthread_join(started[index], NULL);
}

static void echo(void)
{
    sends();
    putchar(getchar());
    exit(7);
}

static void killed(void)
{
    sends();
    raise(SIGKILL);
}

static void becomes(void)
{
    ping([Base make], 1);
    execl(program, program, "sends", NULL);
}

/* The child lives until its input ends. */
static void lingers(void)
{
    sends();
    if (fork() == 0)
        getchar();
}

static void cut_off(void)
{
    closefrom(0);
    if (chdir("/") == 0 && (geteuid() != 0 || setuid(65534) == 0))
        sends();
}

int main(int count, char **arguments)
{
    static const struct {
        const char *name;
        void (*play)(void);
    } scenes[] = {{"sends", sends},       {"changes", changes},       {"child", child},
                  {"children", children}, {"threads", threads},       {"echo", echo},
                  {"killed", killed},     {"only-child", only_child}, {"becomes", becomes},
                  {"lingers", lingers},   {"cut-off", cut_off},       {"odd-forks", odd_forks}};
    program = arguments[0];
    for (size_t index = 0; count == 2 && index < sizeof scenes / sizeof *scenes; index++)
        if (!strcmp(arguments[1], scenes[index].name))
            scenes[index].play();
    return 0;
}
