/* Receivers, and ways to see whether a stub answers them. */
#include "tests/patch/support.h"

#include <sys/wait.h>

id worker(intptr_t number)
{
    Class cls = new_class(Nil, NULL);
    add_body(cls, "work", number);
    return new_instance(cls);
}

struct message work(id receiver)
{
    return message_to(receiver, sel_registerName("work"));
}

void warm(struct message message)
{
    WARM(deliver(message));
}

bool is_answered(struct message message)
{
    return IS_ANSWERED(deliver(message));
}

void assert_succeeds(pid_t child)
{
    int status = -1;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_int_equal(status, 0);
}
