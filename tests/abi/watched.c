/* What watch_test.sh watches. Each argument is a scene, played in turn. */
#include "examples/example.h"

#include <pthread.h>
#include <sendlab/category.h>
#include <signal.h>
#include <string.h>
#include <sys/time.h>

enum { MANY = 100, THREADS = 4, SENDS = 20000 };

static Class animal, dog;
static id rex;
static SEL tricks[MANY];

static void nothing(METHOD) {}

static void other(METHOD)
{
    puts("other");
}

static BOOL resolve(METHOD, SEL selector)
{
    return selector == sel_registerName("late") && ADD_METHOD(dog, "late", "v@:", nothing);
}

static IMP foundations_hook(__attribute__((unused)) id receiver, __attribute__((unused)) SEL name)
{
    return CAST_FUNCTION(IMP, other);
}

static void do_trick(int number)
{
    CAST_FUNCTION(void (*)(id, SEL), objc_msgSend)(rex, tricks[number % MANY]);
}

static void *do_tricks(void *unused)
{
    for (int send = 0; send < SENDS; send++)
        do_trick(send * send % 7);
    return unused;
}

/* Among signals, and while this thread holds the lock of the stream that the lines go to. */
static void crowd(void)
{
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = do_trick, .sa_flags = SA_RESTART}, NULL);
    setitimer(ITIMER_REAL, &(struct itimerval){{0, 500}, {0, 500}}, NULL);
    pthread_t threads[THREADS];
    flockfile(stderr);
    for (int index = 0; index < THREADS; index++)
        pthread_create(&threads[index], NULL, do_tricks, NULL);
    for (int index = 0; index < THREADS; index++)
        pthread_join(threads[index], NULL);
    funlockfile(stderr);
    signal(SIGALRM, SIG_IGN);
}

#define SCENE(name) if (strcmp(scene, name) == 0)

static void play(const char *scene)
{
    const IMP imp = CAST_FUNCTION(IMP, other);
    SEL eat = sel_registerName("eat");
    SCENE("eat")
    SEND(void, rex, "eat");
    SCENE("swizzle")
    class_replaceMethod(animal, eat, imp, "v@:");
    SCENE("add")
    class_addMethod(dog, eat, imp, "v@:");
    SCENE("category")
    sendlab_attach_category(
        animal, &(struct sendlab_method){.selector = eat, .imp = imp, .types = "v@:"}, 1);
    SCENE("move")
    class_setSuperclass(dog, define_class("Robot", sendlab_root_class()));
    SCENE("dispose")
    objc_disposeClassPair(dog);
    SCENE("super")
    CAST_FUNCTION(void (*)(struct objc_super *, SEL), objc_msgSendSuper)
    (&(struct objc_super){rex, animal}, eat);
    SCENE("resolve")
    SEND(void, rex, "late");
    SCENE("forward")
    {
        __objc_msg_forward2 = foundations_hook;
        SEND(void, rex, "fly");
    }
    SCENE("many")
    for (int trick = 0; trick < MANY; trick++)
        do_trick(trick);
    SCENE("crowd")
    crowd();
    SCENE("stranger")
    {
        Class cow = define_class("Cow", animal);
        SEND(void, class_createInstance(cow, 0), "eat");
        class_addMethod(cow, eat, imp, "v@:");
    }
    SCENE("odd")
    SEND(id, define_class("%s\n\033 é", animal), "class");
}

int main(int count, char **scenes)
{
    animal = define_class("Animal", sendlab_root_class());
    dog = define_class("Dog", animal);
    ADD_METHOD(animal, "eat", "v@:", nothing);
    ADD_METHOD(object_getClass((id)dog), "resolveInstanceMethod:", "C@::", resolve);
    for (int trick = 0; trick < MANY; trick++) {
        char name[32];
        snprintf(name, sizeof name, "trick%d", trick);
        tricks[trick] = sel_registerName(name);
        ADD_METHOD(dog, name, "v@:", nothing);
    }
    rex = class_createInstance(dog, 0);
    for (int index = 1; index < count; index++)
        play(scenes[index]);
    return 0;
}
