/* Which instructions of their libraries two subjects run most differently. callgrind counts each
 * address, and objdump says what is there. Equal instructions of one function are added up, so
 * code that has merely moved cancels out. */
#include "cli/measure/sampler.h"

#include "cli/base/child.h"
#include "cli/base/format.h"
#include "cli/base/output.h"
#include "cli/measure/worker.h"

enum { MOST_NAMED = 8 };
static const double LEAST_DIFFERENCE = 0.01;

struct instruction {
    double weight; /* First, for compare_numbers. */
    const char *function, *text;
    double per_send[2];
};

/* The file of a profile, or NULL if there is none. */
static const char *take_profile(const struct subject *subject, struct workload_entry *workload,
                                uint64_t seed, double *per_send)
{
    const char *file = format_text("%s/profile", stage_folder(NULL));
    struct process_set *set = set_new(workload->facts.name, 0);
    struct worker *worker =
        worker_start(subject, &(struct opening){.workload = workload, .seed = seed},
                     set_add_measurement(set, subject->id));
    worker_send(worker, json_pack("{ss ss*}", "op", "simulate", "profile", file));
    g_autoptr(json_t) answer = worker_receive(worker);
    worker_stop(worker);
    set_free(set);
    *per_send = json_number(json_array_get(json_object_get(answer, "metrics"), 0), "value");
    return *per_send > 0 ? file : NULL;
}

/* Counts by address in the library of that name. Returns its path, or NULL if it did not run. */
static const char *read_profile(const char *file, const char *name, json_t *counts, double *total)
{
    g_autofree char *text = NULL;
    g_file_get_contents(file, &text, NULL, NULL);
    const char *library = NULL;
    bool is_in_library = false;
    for (char *rest = text, *line; (line = strsep(&rest, "\n"));) {
        if (g_str_has_prefix(line, "ob=")) {
            is_in_library = g_str_has_suffix(line, format_text("/%s", name));
            library = is_in_library ? g_intern_string(line + strlen("ob=")) : library;
        } else if (g_str_has_prefix(line, "calls=")) {
            strsep(&rest, "\n"); /* The cost of all that it called. */
        } else if (g_str_has_prefix(line, "0x") && strchr(line, ' ')) {
            const char *address = strsep(&line, " ") + strlen("0x");
            const double count = g_ascii_strtod(line, NULL);
            *total += count;
            if (is_in_library)
                json_object_set_new(
                    counts, address,
                    json_real(count + json_number_value(json_object_get(counts, address))));
        }
    }
    return library;
}

/* Without what depends on where things lie: comments, targets and distances. */
static const char *bare_text(const char *text)
{
    g_autoptr(GRegex) places =
        g_regex_new("\\s+(# |//).*|\\s+[0-9a-f]+ <.*|-?0x[0-9a-f]+(?=\\(%rip)|(?<=\\s)\\s+",
                    G_REGEX_RAW, 0, NULL);
    g_autofree char *bare = g_regex_replace_literal(places, text, -1, 0, "", 0, NULL);
    return on_one_line(g_strstrip(bare));
}

static struct instruction *entry_for(GArray *all, const char *function, const char *text)
{
    FOR_EACH_ELEMENT (struct instruction, each, all)
        if (each->function == function && each->text == text)
            return each;
    g_array_append_vals(all, &(struct instruction){.function = function, .text = text}, 1);
    return &g_array_index(all, struct instruction, all->len - 1);
}

static bool add_side(GArray *all, size_t side, const struct subject *subject,
                     struct workload_entry *workload, uint64_t seed)
{
    double per_send = 0, total = 0;
    g_autoptr(json_t) counts = json_object();
    const char *profile = take_profile(subject, workload, seed, &per_send);
    const char *library =
        profile ? read_profile(profile, json_text(subject->library, "file"), counts, &total) : NULL;
    g_autofree char *listing = NULL;
    if (!library || child_run(&(struct child){.arguments = WORDS("objdump", "--disassemble",
                                                                 "--no-show-raw-insn", library),
                                              .output = &listing}) != 0)
        return false;
    const char *function = "";
    for (char *rest = listing, *line; (line = strsep(&rest, "\n"));) {
        if (g_str_has_suffix(line, ">:") && strchr(line, '<')) {
            line = strchr(line, '<') + 1;
            function = bare_text(strsep(&line, "@>"));
            continue;
        }
        const double count = json_number(counts, g_strchug(strsep(&line, ":")));
        if (count > 0 && line)
            entry_for(all, function, bare_text(line))->per_send[side] += count * per_send / total;
    }
    return true;
}

json_t *differing_instructions(const struct subject *const subjects[2],
                               struct workload_entry *workload, uint64_t seed)
{
    g_autoptr(GArray) all = g_array_new(false, false, sizeof(struct instruction));
    for (size_t side = 0; side < 2; side++)
        if (subjects[side]->id.path->probes_at_site || subjects[side]->patches ||
            !add_side(all, side, subjects[side], workload, seed))
            return NULL;
    FOR_EACH_ELEMENT (struct instruction, each, all)
        each->weight = -fabs(each->per_send[0] - each->per_send[1]);
    g_array_sort(all, compare_numbers);
    json_t *list = json_array();
    FOR_EACH_ELEMENT (const struct instruction, each, all)
        if (-each->weight >= LEAST_DIFFERENCE && json_array_size(list) < MOST_NAMED)
            json_array_append_new(list, json_pack("{ss ss s[ff]}", "function", each->function,
                                                  "text", each->text, "per_send", each->per_send[0],
                                                  each->per_send[1]));
    return list;
}
