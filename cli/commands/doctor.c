/* `sendlab doctor`: what this machine can measure, how well, and what would help. */
#include "cli/base/command.h"
#include "cli/doctor/checks.h"
#include "cli/measure/measure.h"

#include <stdio.h>

void diagnose(GArray *diagnoses, const char *topic, const char *cure, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *fact = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    const struct diagnosis diagnosis = {topic, g_intern_string(fact), g_intern_string(cure)};
    g_array_append_val(diagnoses, diagnosis);
}

const char *read_setting(const char *root, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *name = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *path = g_build_filename(root, name, NULL);
    g_autofree char *text = NULL;
    return g_file_get_contents(path, &text, NULL, NULL) ? g_intern_string(g_strstrip(text)) : "";
}

static void print_part(const char *heading, GArray *diagnoses)
{
    puts(heading);
    for (guint index = 0; index < diagnoses->len; index++) {
        const struct diagnosis *found = &g_array_index(diagnoses, struct diagnosis, index);
        printf("  %-3s %-11s %s\n", found->cure ? "!" : "ok", found->topic, found->fact);
        if (found->cure)
            printf("  %15s fix: %s\n", "", found->cure);
    }
    fflush(stdout);
    g_array_set_size(diagnoses, 0);
}

static int doctor(int argc, char **argv)
{
    next_option(argc, argv, NULL);
    if (optind < argc)
        fail_usage("unexpected argument '%s'", argv[optind]);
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
                .usage =
                    "\n\n"
                    "Marks each lack with '!' and says how to fix it. Times the floor against\n"
                    "itself for a few seconds. Changes no setting; a lack is not an error.\n");
