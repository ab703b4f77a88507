/* What the checks share. */
#include "cli/doctor/checks.h"

void diagnose(GArray *diagnoses, const char *topic, const char *cure, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *fact = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    const struct diagnosis diagnosis = {topic, g_intern_string(fact), g_intern_string(cure)};
    g_array_append_val(diagnoses, diagnosis);
}

const char *read_setting(const char *root, const char *name)
{
    g_autofree char *path = g_build_filename(root, name, NULL);
    g_autofree char *text = NULL;
    return g_file_get_contents(path, &text, NULL, NULL) ? g_intern_string(g_strstrip(text)) : "";
}
