/* Stands in for each function that a module or a user's workload calls and its runtime lacks, so
 * that only the workloads which call one go without rows. mk/bench.mk lists them all, and the
 * loader prefers the runtime's.
 */
__attribute__((visibility("default"))) void (*report_absence)(const char *function);

#define STAND_IN(function)                                                                         \
    void function(void);                                                                           \
    void function(void)                                                                            \
    {                                                                                              \
        report_absence(#function);                                                                 \
    }

#ifdef STAND_INS
STAND_INS
#endif
