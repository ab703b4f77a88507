/* `sendlab doctor`: what this machine can measure, how well, and what would help. */
#include "cli/base/options.h"
#include "cli/build/subjects.h"
#include "cli/build/workspace.h"
#include "cli/doctor/checks.h"

#include <stdio.h>

static void print_part(const char *heading, GArray *diagnoses)
{
    puts(heading);
    FOR_EACH_ELEMENT (const struct diagnosis, found, diagnoses) {
        printf("  %-3s %-11s %s\n", found->cure ? "!" : "ok", found->topic, found->fact);
        if (found->cure)
            printf("  %15s fix: %s\n", "", found->cure);
    }
    fflush(stdout);
    g_array_set_size(diagnoses, 0);
}

static int doctor(void)
{
    char **operands = read_flags(NULL, NULL);
    if (*operands)
        fail_usage("unexpected argument '%s'", operands[0]);
    const json_t *catalogue = catalogue_of(workspace_root());
    g_autoptr(GArray) diagnoses = g_array_new(FALSE, FALSE, sizeof(struct diagnosis));
    check_abilities(diagnoses, catalogue, "/");
    print_part("What can be measured", diagnoses);
    check_settings(diagnoses, catalogue, "/");
    print_part("\nWhat may disturb it", diagnoses);
    check_noise(diagnoses);
    print_part("\nNoise now", diagnoses);
    return STATUS_FINE;
}

SENDLAB_COMMAND(.name = "doctor", .summary = "Say what this machine can measure, and how well",
                .run = doctor,
                .details =
                    "Marks each lack with '!' and says how to fix it. Times the floor against\n"
                    "itself for a few seconds. Changes no setting; a lack is not an error.");
