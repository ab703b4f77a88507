/* From back ends' names to built workers. What each one offers comes from its own --describe. */
#include "cli/build/subjects.h"
#include "cli/base/child.h"
#include "cli/base/command.h"
#include "cli/base/format.h"

#include "bench/worker/protocol.h"
#include "cli/build/workspace.h"
#include "cli/model/results.h"

/* mk/gate.mk makes the shifted copies. */
const char *subject_shift(const struct subject *subject, uint32_t set)
{
    return subject->shifts ? format_text("build/shifted/%u/", set % subject->shifts) : "";
}

static const char *subject_target(const struct subject *subject, uint32_t set)
{
    const struct path *own = subject->id.path->plain;
    const char *path = subject->is_counted && own->counted_on ? own->counted_on : own->name;
    return format_text("%sbuild/%s" WORKER_FILE_FORMAT, subject_shift(subject, set),
                       subject->is_counted ? "counted/" : "", subject->backend->target, path,
                       subject->is_static && !subject->is_counted ? "static" : "shared");
}

const char *subject_worker(const struct subject *subject, uint32_t set)
{
    return format_text("%s/%s", subject->root, subject_target(subject, set));
}

void subjects_build(const GPtrArray *subjects)
{
    g_autoptr(GPtrArray) waiting = g_ptr_array_new();
    g_ptr_array_extend(waiting, (GPtrArray *)subjects, NULL, NULL);
    while (waiting->len) {
        const struct subject *first = waiting->pdata[0];
        g_autoptr(GPtrArray) goals = g_ptr_array_new();
        add_once(goals, first->is_counted ? "FLAVOR=counted" : "FLAVOR=");
        for (guint index = waiting->len; index-- > 0;) {
            const struct subject *subject = waiting->pdata[index];
            if (subject->is_counted != first->is_counted ||
                !g_str_equal(subject->root, first->root))
                continue;
            for (uint32_t set = 0; set < MAX(subject->shifts, 1); set++)
                add_once(goals, subject_target(subject, set));
            g_ptr_array_remove_index(waiting, index);
        }
        tree_build(first->root, as_words(goals));
    }
}

/* Every back end has this worker, which can say what others it has. */
static struct subject first_subject(const char *root, const struct backend *backend, bool is_static)
{
    return (struct subject){
        .id = {backend->name, g_str_equal(backend->target, FLOOR) ? DIRECT_PATH : LOOKUP_PATH},
        .root = root,
        .backend = backend,
        .is_static = is_static};
}

struct subject subject_for_programs(const struct backend *backend)
{
    if (backend->source || !peer_library(backend))
        workspace_build(WORDS(format_text("build/lib/%s/libobjc.so.4", backend->target)));
    else
        peer_prepare(workspace_root(), backend);
    return first_subject(workspace_root(), backend, false);
}

static const struct backend *floor_backend(void)
{
    static struct backend floor = {.target = FLOOR, .role = ROLE_FLOOR};
    floor.name = g_intern_string(FLOOR);
    return &floor;
}

static const json_t *describe(struct subject subject, bool is_built)
{
    static GData *kept;
    const char *program = subject_worker(&subject, 0);
    json_t *description = g_datalist_get_data(&kept, program);
    if (description)
        return description;

    if (!is_built)
        tree_build(subject.root, WORDS("FLAVOR=", subject_target(&subject, 0)));
    g_autofree char *output = NULL;
    const int status =
        child_run(&(struct child){.arguments = WORDS(program, "--describe"), .output = &output});
    description = json_loads(output, 0, NULL);
    if (status != 0 || !description)
        fail_with_finding("the worker of %s does not start: %s --describe ended with status %d",
                          subject.id.backend, program, status);
    const json_int_t protocol = json_integer_value(json_object_get(description, "protocol"));
    if (protocol != WORKER_PROTOCOL)
        fail("%s speaks protocol %d, and this sendlab speaks %d", program, (int)protocol,
             WORKER_PROTOCOL);
    g_datalist_set_data(&kept, program, description);
    return description;
}

const json_t *description_of(const char *root, const struct backend *backend)
{
    return json_object_get(describe(first_subject(root, backend, false), false), "subject");
}

const json_t *catalogue_of(const char *root)
{
    return describe(first_subject(root, floor_backend(), false), false);
}

const char *catalogue_worker(const char *root)
{
    const struct subject subject = first_subject(root, floor_backend(), false);
    return subject_worker(&subject, 0);
}

uint32_t best_cpu(const char *root)
{
    return (uint32_t)json_integer_value(
        json_object_get(json_object_get(catalogue_of(root), "machine"), "cpu"));
}

GArray *choices_new(void)
{
    return g_array_new(FALSE, FALSE, sizeof(struct choice));
}

void choices_put(GArray *choices, struct choice choice)
{
    FOR_EACH_ELEMENT (const struct choice, other, choices) {
        if (other->backend->name != choice.backend->name)
            continue;
        if (other->backend->target != choice.backend->target)
            fail("two back ends are named '%s'; rename one", other->backend->name);
        choice.backend = other->backend;
    }
    g_array_append_val(choices, choice);
}

bool choice_selects(const struct choice *choice, const struct subject *subject)
{
    return choice->backend->name == subject->backend->name &&
           (!choice->path || choice->path == subject->id.path->plain);
}

const struct subject *first_selected(const GPtrArray *subjects, const struct choice *choice)
{
    FOR_EACH (const struct subject, subject, subjects)
        if (choice_selects(choice, subject))
            return subject;
    return NULL;
}

static bool is_chosen(const struct subject *subject, const GArray *choices, const GPtrArray *paths)
{
    const bool is_on_paths =
        !paths || !paths->len || g_ptr_array_find((GPtrArray *)paths, subject->id.path, NULL);
    FOR_EACH_ELEMENT (const struct choice, choice, choices)
        if (choice_selects(choice, subject) && (choice->path || is_on_paths))
            return true;
    return subject->id.path == DIRECT_PATH;
}

static void add_copy(GPtrArray *subjects, struct subject subject)
{
    g_ptr_array_add(subjects, g_memdup2(&subject, sizeof subject));
}

static void add_paths(GPtrArray *subjects, struct subject subject, const GArray *choices,
                      const GPtrArray *paths)
{
    const json_t *facts = json_object_get(describe(subject, true), "subject");
    const json_t *own_paths = json_object_get(facts, "paths");
    const bool assembly = json_is_true(json_object_get(facts, "assembly"));
    const bool site_cache = json_array_size(own_paths) == 1;
    subject.summary =
        subject.backend->role == ROLE_BOUND ? BOUND_SUMMARY : json_text(facts, "summary");
    subject.patches = json_is_true(json_object_get(facts, "patches"));
    subject.library = json_object_get(facts, "library");
    FOR_EACH_JSON (name, own_paths) {
        const struct path *path = subject.id.path = path_named(json_string_value(name));
        /* A probe that is compiled into a site is C, unless it is a site cache's own. */
        subject.probe = !subject.backend->source                            ? ""
                        : assembly && (site_cache || !path->probes_at_site) ? "assembly"
                                                                            : "C";
        if (is_chosen(&subject, choices, paths))
            add_copy(subjects, subject);
    }
}

GPtrArray *subjects_choose(const char *root, const GArray *choices, const GPtrArray *paths,
                           bool is_static)
{
    g_autoptr(GPtrArray) backends = g_ptr_array_new();
    FOR_EACH_ELEMENT (const struct choice, choice, choices)
        add_once(backends, choice->backend);
    g_autoptr(GPtrArray) firsts = g_ptr_array_new_with_free_func(g_free);
    add_copy(firsts, first_subject(root, floor_backend(), is_static));
    FOR_EACH (const struct backend, backend, backends)
        if (backend->source || backend->role == ROLE_BOUND)
            add_copy(firsts, first_subject(root, backend, is_static));
    FOR_EACH (const struct backend, backend, backends)
        if (backend->role == ROLE_PEER) {
            peer_prepare(root, backend);
            add_copy(firsts, first_subject(root, backend, false));
        }
    subjects_build(firsts);

    GPtrArray *subjects = g_ptr_array_new();
    for (guint index = 0; index < firsts->len; index++)
        add_paths(subjects, *(const struct subject *)firsts->pdata[index], choices, paths);
    return subjects;
}
