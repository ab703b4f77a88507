/* GOptionContext splits the command line and lays out --help; the values are checked here. */
#include "cli/base/options.h"

#include "cli/base/format.h"
#include "cli/base/lists.h"

#include <stdio.h>
#include <stdlib.h>

/* "--seed" for "seed=N"; interned. */
static const char *spelling_of(const struct flag *flag)
{
    return format_text("--%.*s", (int)strcspn(flag->name, "="), flag->name);
}

static const struct flag *flag_spelt(const GPtrArray *flags, const char *option)
{
    FOR_EACH (const struct flag, flag, flags)
        if (g_str_equal(spelling_of(flag), option))
            return flag;
    return NULL;
}

uint32_t parse_integer(const char *option, const char *text, uint32_t least, uint32_t most)
{
    guint64 value = 0;
    if (!g_ascii_string_to_unsigned(text, 10, least, most, &value, NULL))
        fail_usage("%s takes a whole number from %u to %u, not '%s'", option, least, most, text);
    return (uint32_t)value;
}

static double parse_real(const char *option, const char *text, double least, double most)
{
    char *end = NULL;
    const double value = g_ascii_strtod(text, &end);
    if (end == text || *end || !(value >= least && value <= most))
        fail_usage("%s takes a number from %g to %g, not '%s'", option, least, most, text);
    return value;
}

static const char *parse_word(const char *option, const char *text, const char *allowed)
{
    g_auto(GStrv) words = g_strsplit(allowed, "|", -1);
    if (words[1] && !g_strv_contains((const char *const *)words, text))
        fail_usage("%s takes %s, not '%s'", option, allowed, text);
    return g_intern_string(text);
}

/* GLib would take --quick=no for --quick. */
static void refuse_value(const char *option)
{
    for (const char *const *word = command_arguments(); *word && !g_str_equal(*word, "--"); word++)
        if (g_str_has_prefix(*word, format_text("%s=", option)))
            fail_usage("%s: this option takes no value", *word);
}

static gboolean take_flag(const char *option, const char *value, void *flags, GError **error)
{
    (void)error;
    const struct flag *flag = flag_spelt(flags, option);
    if (!flag->help)
        fail_usage("%s does not take %s", command_running()->name, option);
    if (flag->given)
        *flag->given = true;
    if (!value)
        refuse_value(option);
    else if (flag->text)
        *flag->text = parse_word(option, value, strchr(flag->name, '=') + 1);
    else if (flag->texts)
        g_ptr_array_add(flag->texts, (void *)g_intern_string(value));
    else if (flag->list)
        parse_list(option, value, flag->list);
    else if (flag->whole)
        *flag->whole = parse_integer(option, value, (uint32_t)flag->least, (uint32_t)flag->most);
    else
        *flag->real = parse_real(option, value, flag->least, flag->most);
    return TRUE;
}

/* A number outside the option's range stands for no default. */
static const char *help_with_default(const struct flag *flag)
{
    const char *usual = flag->text ? *flag->text : flag->usual;
    const double number = flag->whole ? *flag->whole : flag->real ? *flag->real : -1;
    if (number >= flag->least && number <= flag->most)
        usual = format_text("%g", number);
    return usual ? format_text("%s (%s)", flag->help, usual) : flag->help;
}

/* Every value is taken as a file's name is, so that it need not be UTF-8. */
static void add_flags(GOptionGroup *group, GPtrArray *added, const struct flag *flags)
{
    for (const struct flag *flag = flags; flag && flag->name; flag++) {
        if (flag_spelt(added, spelling_of(flag)))
            continue;
        add_once(added, flag);
        const char *equals = strchr(flag->name, '=');
        const GOptionEntry entries[2] = {
            {.long_name = spelling_of(flag) + strlen("--"),
             .flags = (equals ? G_OPTION_FLAG_FILENAME : G_OPTION_FLAG_NO_ARG) |
                      (flag->help ? 0 : G_OPTION_FLAG_HIDDEN),
             .arg = G_OPTION_ARG_CALLBACK,
             .arg_data = __extension__(void *) take_flag,
             .description = help_with_default(flag),
             .arg_description = equals ? equals + 1 : NULL}};
        g_option_group_add_entries(group, entries);
    }
}

/* GLib's own --help would print its ellipsis as a question mark, since no locale is set. */
static _Noreturn void print_help(GOptionContext *context, const struct command *command)
{
    g_option_context_set_summary(context, format_text("%s.", command->summary));
    g_option_context_set_description(context, command->details);
    GString *text = g_string_new(g_option_context_get_help(context, TRUE, NULL));
    g_string_replace(text, "…]", "]...", 1);
    puts(g_strchomp(text->str));
    exit(STATUS_FINE);
}

static _Noreturn void fail_to_parse(const GError *error, const GPtrArray *flags)
{
    const char *typed = strchr(error->message, '-');
    if (error->code != G_OPTION_ERROR_UNKNOWN_OPTION || !typed)
        fail_usage("%s", error->message);
    GPtrArray *known = g_ptr_array_new();
    FOR_EACH (const struct flag, flag, flags)
        if (flag->help)
            add_once(known, spelling_of(flag));
    add_once(known, "--help");
    fail_unknown("option", g_strndup(typed, strcspn(typed, "=")), as_words(known));
}

char **read_flags(const struct flag *own, const struct flag *shared)
{
    const struct command *command = command_running();
    g_autoptr(GPtrArray) flags = g_ptr_array_new();
    GOptionGroup *group = g_option_group_new(NULL, NULL, NULL, flags, NULL);
    add_flags(group, flags, own);
    add_flags(group, flags, shared);
    gboolean wants_help = FALSE;
    char **operands = NULL;
    const GOptionEntry last[] = {
        {"help", 'h', 0, G_OPTION_ARG_NONE, &wants_help, "print this text", NULL},
        {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &operands, NULL, NULL},
        G_OPTION_ENTRY_NULL};
    g_option_group_add_entries(group, last);

    g_set_prgname(format_text("sendlab %s", command->name));
    g_autoptr(GOptionContext) context = g_option_context_new(command->operands);
    g_option_context_set_main_group(context, group);
    g_option_context_set_help_enabled(context, FALSE);
    g_option_context_set_strict_posix(context, command->takes_program);
    g_auto(GStrv) words = g_strdupv((char **)command_arguments());
    GError *error = NULL;
    if (!g_option_context_parse_strv(context, &words, &error))
        fail_to_parse(error, flags);
    if (wants_help)
        print_help(context, command);
    FOR_EACH (const struct flag, flag, flags)
        if (flag->usual && !flag->list->len)
            parse_list(spelling_of(flag), flag->usual, flag->list);
    return operands ? operands : g_new0(char *, 1);
}
