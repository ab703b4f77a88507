/* A figure with its interval. */
#ifndef SENDLAB_CLI_BASE_ESTIMATE_H
#define SENDLAB_CLI_BASE_ESTIMATE_H

#include <math.h>

/* NAN stands for what the samples cannot give. */
struct estimate {
    double value, low, high;
};

#define NO_ESTIMATE ((struct estimate){NAN, NAN, NAN})

#endif
