/* `digest targets STUDY` prints the targets as Markdown; `digest json STUDY` prints all that the
 * paper reads. A single run's folder will do for the first. */
#include "paper/digest/digest.h"

#include "cli/base/command.h"
#include "cli/model/folder.h"

#include <stdio.h>

/* Those that bear on the targets come first. */
static const char *const run_names[] = {"bench",  "shelf",   "changes",   "classes",
                                        "rehash", "pic",     "linkage",   "programs",
                                        "patch",  "tenfold", "languages", "pressure"};
enum { TARGET_RUNS = 3 };

static struct view *read_run(const char *study, const char *name)
{
    g_autofree char *folder = g_build_filename(study, name, NULL);
    if (!g_file_test(folder, G_FILE_TEST_EXISTS))
        fail(STATUS_BAD_INPUT, "%s is missing; `make study RUNS=%s` makes it", folder, name);
    return view_new(results_read(folder));
}

static GPtrArray *read_study(const char *study, size_t run_count)
{
    GPtrArray *views = g_ptr_array_new();
    for (size_t index = 0; index < run_count; index++) {
        struct view *view = read_run(study, run_names[index]);
        g_ptr_array_add(views, view);
        const char *cpu = results_text(view->results, "machine.cpu");
        const char *first = results_text(((struct view *)views->pdata[0])->results, "machine.cpu");
        if (cpu != first)
            fail(STATUS_BAD_INPUT, "%s mixes machines: machine.cpu is '%s' in %s and '%s' in %s",
                 study, first, run_names[0], cpu, run_names[index]);
    }
    return views;
}

static json_t *table_as_json(const struct table *table)
{
    json_t *cells = json_array();
    for (unsigned index = table->column_count; index < table->cells->len; index++) {
        const struct table_cell *cell = &g_array_index(table->cells, struct table_cell, index);
        json_array_append_new(
            cells, json_pack("{ss ss?}", "text", cell->text, "interval", cell->interval));
    }
    return json_pack("{ss si so}", "caption", table->caption, "columns", (int)table->column_count,
                     "cells", cells);
}

static void print_json(const char *study, GPtrArray *tables)
{
    g_autoptr(GPtrArray) views = read_study(study, G_N_ELEMENTS(run_names));
    json_t *runs = json_object();
    const size_t fewest = sign_test_minimum(USUAL_CONFIDENCE);
    for (unsigned index = 0; index < views->len; index++) {
        const struct view *view = views->pdata[index];
        if (json_number_value(results_field(view->results, "sets")) < (double)fewest)
            fail(STATUS_BAD_INPUT, "%s/%s has no intervals: the paper needs %zu sets or more",
                 study, run_names[index], fewest);
        json_object_set_new(runs, run_names[index], run_as_json(view));
    }
    g_ptr_array_set_size(views, TARGET_RUNS);
    g_autoptr(json_t) digest =
        json_pack("{so so}", "runs", runs, "targets", table_as_json(targets_table(tables, views)));
    json_dumpf(digest, stdout, JSON_COMPACT | JSON_REAL_PRECISION(8));
}

static void print_targets(const char *folder, GPtrArray *tables)
{
    g_autofree char *main_run = g_build_filename(folder, run_names[0], NULL);
    const bool is_study = g_file_test(main_run, G_FILE_TEST_IS_DIR);
    g_autoptr(GPtrArray) views = read_study(folder, is_study ? TARGET_RUNS : 0);
    if (!is_study)
        g_ptr_array_add(views, view_new(results_read(folder)));
    g_autoptr(GString) markdown = g_string_new(NULL);
    table_write_markdown(targets_table(tables, views), markdown);
    fputs(markdown->str, stdout);
}

int main(int argc, char **argv)
{
    g_autoptr(GPtrArray) tables = g_ptr_array_new_with_free_func(table_free);
    if (argc != 3 || !(g_str_equal(argv[1], "json") || g_str_equal(argv[1], "targets")))
        fail(STATUS_BAD_INPUT, "usage: digest json|targets FOLDER");
    if (!g_file_test(argv[2], G_FILE_TEST_IS_DIR))
        fail(STATUS_BAD_INPUT,
             "there is no folder %s; run `make study`, or name one with STUDY=", argv[2]);
    (g_str_equal(argv[1], "json") ? print_json : print_targets)(argv[2], tables);
    return fflush(stdout) == 0 ? STATUS_FINE : STATUS_BAD_INPUT;
}
