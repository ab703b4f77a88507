/* A figure with its interval. */
#pragma once

#include <math.h>

/* NAN stands for what the samples cannot give. */
struct estimate {
    double value, low, high;
};

#define NO_ESTIMATE ((struct estimate){NAN, NAN, NAN})
