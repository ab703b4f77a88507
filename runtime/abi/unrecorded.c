/* Questions about what GCC's ABI does not record: declared properties, and which variables a
 * garbage collector should scan. Its header declares them all, and there is never an answer. */
#include "runtime/abi/abi.h"
#include "runtime/base/fatal.h"
#include "runtime/base/sending.h"

Property class_getProperty(UNUSED Class cls, UNUSED const char *name)
{
    return NULL;
}

Property *class_copyPropertyList(UNUSED Class cls, unsigned int *count)
{
    return list_for_caller(0, sizeof(Property), count);
}

Property protocol_getProperty(UNUSED Protocol *protocol, UNUSED const char *name,
                              UNUSED BOOL required, UNUSED BOOL instance)
{
    return NULL;
}

Property *protocol_copyPropertyList(UNUSED Protocol *protocol, unsigned int *count)
{
    return list_for_caller(0, sizeof(Property), count);
}

const char *property_getName(UNUSED Property property)
{
    return NULL;
}

const char *property_getAttributes(UNUSED Property property)
{
    return NULL;
}

const char *class_getIvarLayout(UNUSED Class cls)
{
    return NULL;
}

const char *class_getWeakIvarLayout(UNUSED Class cls)
{
    return NULL;
}

void class_setIvarLayout(UNUSED Class cls, UNUSED const char *layout) {}

void class_setWeakIvarLayout(UNUSED Class cls, UNUSED const char *layout) {}

void class_ivar_set_gcinvisible(UNUSED Class cls, UNUSED const char *name, UNUSED BOOL invisible) {}
