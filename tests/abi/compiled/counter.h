/* A class whose answer the tests change, and a plug-in's way to send to it. */
#pragma once

#include "../root.h"

@interface Counter : Root
- (long)value;
@end

@interface Heir : Counter
@end

long send_in_plugin(id receiver);
