/* @throw, and the personality routine that the system's unwinder consults about each frame: first
 * to search for a @catch, then again to run the cleanups on the way there.
 *
 * In this ABI a @catch receives the thrown object itself and never calls back, so the unwinder's
 * record is freed on entry. Other languages' exceptions run cleanups and are never caught. */
#include "runtime/abi/abi.h"
#include "runtime/abi/exception_table.h"
#include "runtime/base/fatal.h"
#include "runtime/class/class.h"

#include <objc/objc-exception.h>
#include <stdlib.h>

/* "GNUCOBJC": the vendor and the language. */
#define OBJC_LANGUAGE UINT64_C(0x474e55434f424a43)

struct thrown {
    struct _Unwind_Exception header;
    id object;
    int64_t clause_number; /* The @catch that the search chose. */
};

static int is_kind_of(Class catch_class, id exception)
{
    return !catch_class || object_is_kind_of(exception, catch_class);
}

static objc_exception_matcher current_matcher = is_kind_of;
static objc_uncaught_exception_handler uncaught_handler;

objc_exception_matcher objc_setExceptionMatcher(objc_exception_matcher matcher)
{
    return __atomic_exchange_n(&current_matcher, matcher ? matcher : is_kind_of, __ATOMIC_ACQ_REL);
}

objc_uncaught_exception_handler
objc_setUncaughtExceptionHandler(objc_uncaught_exception_handler handler)
{
    return __atomic_exchange_n(&uncaught_handler, handler, __ATOMIC_ACQ_REL);
}

static void free_thrown(_Unwind_Reason_Code reason, struct _Unwind_Exception *header)
{
    (void)reason;
    free(header);
}

void objc_exception_throw(id exception)
{
    struct thrown *thrown = checked_calloc(1, sizeof *thrown);
    thrown->header.exception_class = OBJC_LANGUAGE;
    thrown->header.exception_cleanup = free_thrown;
    thrown->object = exception;
    _Unwind_RaiseException(&thrown->header);

    free(thrown);
    const objc_uncaught_exception_handler handler = SENDLAB_LOAD(uncaught_handler);
    if (handler)
        handler(exception);
    runtime_fatal("sendlab: uncaught exception of class %s",
                  exception ? object_getClassName(exception) : "Nil");
}

static bool catches(const struct clause *clause, id object)
{
    if (clause->number <= 0)
        return false;
    Class cls = clause->class_name ? objc_lookup_class(clause->class_name) : Nil;
    return (cls || !clause->class_name) && SENDLAB_LOAD(current_matcher)(cls, object);
}

static _Unwind_Reason_Code search(struct call_site *site, struct thrown *thrown)
{
    for (struct clause clause; call_site_next_clause(site, &clause);) {
        if (catches(&clause, thrown->object)) {
            thrown->clause_number = clause.number;
            return _URC_HANDLER_FOUND;
        }
    }
    return _URC_CONTINUE_UNWIND;
}

static _Unwind_Reason_Code land(struct _Unwind_Context *context, const struct call_site *site,
                                const void *argument, int64_t clause_number)
{
    _Unwind_SetGR(context, __builtin_eh_return_data_regno(0), (uintptr_t)argument);
    _Unwind_SetGR(context, __builtin_eh_return_data_regno(1), (uintptr_t)clause_number);
    _Unwind_SetIP(context, site->landing_pad);
    return _URC_INSTALL_CONTEXT;
}

_Unwind_Reason_Code __gnu_objc_personality_v0(int version, _Unwind_Action actions,
                                              _Unwind_Exception_Class language,
                                              struct _Unwind_Exception *header,
                                              struct _Unwind_Context *context)
{
    if (version != 1)
        return _URC_FATAL_PHASE1_ERROR;
    struct call_site site;
    if (!call_site_find(context, &site))
        return _URC_CONTINUE_UNWIND;
    struct thrown *thrown = language == OBJC_LANGUAGE ? (struct thrown *)header : NULL;

    if (actions & _UA_SEARCH_PHASE)
        return thrown ? search(&site, thrown) : _URC_CONTINUE_UNWIND;

    if (thrown && (actions & _UA_HANDLER_FRAME)) {
        const _Unwind_Reason_Code result =
            land(context, &site, thrown->object, thrown->clause_number);
        free(thrown);
        return result;
    }
    for (struct clause clause; call_site_next_clause(&site, &clause);)
        if (clause.number == 0)
            return land(context, &site, header, 0);
    return _URC_CONTINUE_UNWIND;
}
